#ifndef Kineflow_SolidInput_h
#define Kineflow_SolidInput_h

#include "FlowInput.h"
#include "JoinedArrays.h"

namespace kineflow {

// The blocks of one time step that have solid cells, with their arrays joined end to end.
class SolidInput {
public:
  explicit SolidInput(vtkDataObject *data);

  bool IsEmpty() const { return this->Blocks.empty(); }
  kf_input Get() const {
    return {this->Blocks.data(), static_cast<int>(this->Blocks.size()), 0, nullptr};
  }
  const std::vector<vtkDataSet *> &DataSets() const { return this->Solids; }

  vtkDataSetAttributes *Attributes(bool onCells) const { return this->Joined[onCells]; }

private:
  std::vector<vtkDataSet *> Solids;
  FlowInput Meshes;
  std::vector<kf_block> Blocks;
  vtkSmartPointer<vtkDataSetAttributes> Joined[2];
};

} // namespace kineflow

#endif
