// Playback's part of the C core.
#ifndef Kineflow_PlaybackCore_h
#define Kineflow_PlaybackCore_h

#include "Core.h"

extern "C" {
#include "playback/deformation.h"
#include "playback/grid_motion.h"
#include "playback/lives.h"
}

#endif
