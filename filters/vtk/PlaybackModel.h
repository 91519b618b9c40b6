#ifndef Kineflow_PlaybackModel_h
#define Kineflow_PlaybackModel_h

#include "ModelFile.h"

#include <vtkMultiBlockDataSet.h>
#include <vtkSmartPointer.h>

namespace kineflow {

// In the layout of PlaybackFormat.h. Fails if its control points would take over `budget` bytes.
// `file` is the one that the spline runs through, or null.
vtkSmartPointer<vtkMultiBlockDataSet> MakePlaybackModel(kf_spline *spline, const ModelFile *file,
                                                        double budget, kf_progress progress);

} // namespace kineflow

#endif
