#ifndef Kineflow_PlaybackModel_h
#define Kineflow_PlaybackModel_h

#include "Core.h"

#include <vtkMultiBlockDataSet.h>
#include <vtkSmartPointer.h>

namespace kineflow {

// In the layout of PlaybackFormat.h. Fails if its control points would take over `budget` bytes.
vtkSmartPointer<vtkMultiBlockDataSet> MakePlaybackModel(kf_spline *spline, double budget,
                                                        kf_progress progress);

} // namespace kineflow

#endif
