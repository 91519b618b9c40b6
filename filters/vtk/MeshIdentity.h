// Tells by their content whether two datasets have the same cells.
#ifndef Kineflow_MeshIdentity_h
#define Kineflow_MeshIdentity_h

#include <cstdint>
#include <vector>

class vtkCellArray;
class vtkDataObject;

namespace kineflow {

// Empty if the cells are not listed.
std::vector<vtkCellArray *> CellListsOf(vtkDataObject *data);

// For one place in a composite. Arrays that have not been touched are not read again.
class MeshIdentity {
public:
  uint64_t Of(vtkDataObject *data);

private:
  uint64_t Stamp = 0, Hash = 0;
};

} // namespace kineflow

#endif
