#ifndef Kineflow_JoinedArrays_h
#define Kineflow_JoinedArrays_h

#include <vtkDataSetAttributes.h>
#include <vtkSmartPointer.h>

#include <vector>

class vtkDataSet;

namespace kineflow {

// The point or cell arrays of blocks, end to end. Where a block lacks one, it has NaN, 0 or empty
// text. Throws if they do not fit each other or their blocks.
vtkSmartPointer<vtkDataSetAttributes> JoinArrays(const std::vector<vtkDataSet *> &dataSets,
                                                 int association);

bool HoldsReals(vtkAbstractArray *array);

// With the name and components of another, in plain memory.
vtkSmartPointer<vtkAbstractArray> NewArrayLike(vtkAbstractArray *like, int type, vtkIdType tuples);

} // namespace kineflow

#endif
