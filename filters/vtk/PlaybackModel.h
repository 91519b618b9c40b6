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

// Of all MPI ranks' pieces. Each rank gets the same blocks, null but for its own, so that ParaView
// does not append one piece's surface to another's. Returns the bytes of all.
double JoinPlaybackModels(const std::vector<vtkMultiBlockDataSet *> &own,
                          vtkMultiBlockDataSet *output);

} // namespace kineflow

#endif
