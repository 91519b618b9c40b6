#ifndef Kineflow_FlowInput_h
#define Kineflow_FlowInput_h

#include "LentArrays.h"

#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <deque>
#include <string>

namespace kineflow {

struct ArrayName {
  std::string Name;
  bool OnCells = false;
};

// Throws if the data has no array that could be a velocity.
ArrayName ObviousVelocity(vtkDataObject *data);

// Labels count through the datasets of all ranks.
vtkIdType FirstLabelOf(vtkDataObject *data);

// One time step of a dataset or composite, lent to the core. Blocks without the velocity, such as
// solid parts, are left out. The labels number the cells through all datasets, and are sampled
// last.
class FlowInput {
public:
  FlowInput(vtkDataObject *data, const ArrayName &velocity, const std::vector<std::string> &sampled,
            bool labelsCells = false);
  // The meshes alone, one block each.
  explicit FlowInput(const std::vector<vtkDataSet *> &dataSets);
  const kf_input *Get() const { return &this->Input; }

private:
  kf_block LendCells(vtkDataSet *dataSet);
  kf_block LendCells(vtkUnstructuredGrid *grid);
  const uint8_t *LendGhosts(vtkDataSet *dataSet, const kf_block &block);
  kf_attribute LendAttribute(vtkDataSet *dataSet, const std::string &name);

  LentArrays Arrays;
  std::vector<vtkSmartPointer<vtkUnstructuredGrid>> Copies;
  std::vector<vtkSmartPointer<vtkUnsignedCharArray>> CellTypes;
  std::deque<std::vector<uint8_t>> Ghosts;
  std::deque<std::vector<kf_attribute>> Sampled;
  std::vector<kf_block> Blocks;
  kf_input Input;
};

} // namespace kineflow

#endif
