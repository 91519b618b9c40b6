// Says what a decimation reached, and how far its fields are from the input's.
#ifndef Kineflow_DecimationReport_h
#define Kineflow_DecimationReport_h

#include "Decimation.h"

class vtkPolyData;

namespace kineflow {

// Of all MPI ranks' pieces together. Every rank makes one, from null if it has no cells.
struct Tally {
  explicit Tally(const Decimation *own);

  int64_t Tets = 0, InputTets = 0, TangledTets = 0, Obstacles[KF_OBSTACLE_COUNT] = {};
  bool HasReachedTarget = true;
};

// As in "Removed 50.0 % of 44832 tetrahedra. The target was reached."
std::string InWords(const Tally &tally);

// Adds the figures of all pieces to the output's field data, and returns the errors in words. Every
// rank calls it. `decimation` and `pointErrors` may be null.
std::string Report(const Tally &tally, const Decimation *decimation, const SolidInput &input,
                   vtkUnstructuredGrid *output, vtkPolyData *pointErrors);

} // namespace kineflow

#endif
