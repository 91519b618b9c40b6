#ifndef Kineflow_VisitedCells_h
#define Kineflow_VisitedCells_h

#include "FlowCache.h"

namespace kineflow {

// Sums the visits of several tracers at one time, and picks those cells from the input.
class VisitedCells {
public:
  void Add(const kf_visit_table &table);
  void Extract(FlowCache &flow, vtkUnstructuredGrid *output);

private:
  int Step = 0;
  std::vector<double> Counts; // by label
};

} // namespace kineflow

#endif
