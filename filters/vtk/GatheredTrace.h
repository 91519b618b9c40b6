#ifndef Kineflow_GatheredTrace_h
#define Kineflow_GatheredTrace_h

#include "LentArrays.h"

#include <vtkDataSet.h>

namespace kineflow {

// The points and point arrays of a tracer's output, from all ranks, lent to the core.
class GatheredTrace {
public:
  // `name` is what messages call it.
  GatheredTrace(vtkDataObject *own, const std::string &name);

  vtkPointData *Arrays() const { return this->Whole->GetPointData(); }
  kf_trace_rows Rows() const { return this->Lent; }

private:
  vtkSmartPointer<vtkDataSet> Whole;
  LentArrays Held;
  kf_trace_rows Lent;
};

} // namespace kineflow

#endif
