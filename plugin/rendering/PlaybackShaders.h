#ifndef Kineflow_PlaybackShaders_h
#define Kineflow_PlaybackShaders_h

#include "GraphicsBuffer.h"

namespace kineflow {

struct PlaybackFeatures {
  bool Moves = false, TurnsNormals = false, DeletesCells = false;
  // Of the animated array that gives the colour. It has no components if there is none.
  int Components = 0;
  int ShownComponent = 0; // -1 for the length
  bool OnCells = false, IsDirect = false, InterpolatesScalars = true, IsNeverNegative = false;
};

// Edits VTK's templates, before its own edits.
void AddPlaybackCode(const Shaders &shaders, const PlaybackFeatures &features);

} // namespace kineflow

#endif
