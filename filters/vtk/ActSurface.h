// One act's polydata, with the arrays of its first key and all that is not blended.
#ifndef Kineflow_ActSurface_h
#define Kineflow_ActSurface_h

#include "ActHistory.h"

namespace kineflow {

class ActSurface {
public:
  ActSurface(kf_spline *spline, int firstStep, int lastStep, kf_progress progress);

  vtkPolyData *Mesh() const { return this->Exposed->Mesh; }
  const TupleList &TuplesOf(int block, int association) const {
    return this->Exposed->Tuples[block][association];
  }

  const ActHistory History;
  std::vector<vtkDataSet *> Blocks; // null for other leaves
  std::array<double, 3> Origin = {};

private:
  void CopyArrays(int association);
  void AddTimes() const;

  std::vector<vtkSmartPointer<vtkDataObject>> Leaves;
  std::unique_ptr<ExposedSurface> Exposed;
};

} // namespace kineflow

#endif
