#include "SolidInput.h"

extern "C" {
#include "mesh/solid.h"
}

#include <algorithm>

namespace kineflow {
namespace {

std::vector<vtkDataSet *> WithCells(const std::vector<vtkDataSet *> &dataSets) {
  std::vector<vtkDataSet *> result;
  std::ranges::copy_if(dataSets, std::back_inserter(result),
                       [](vtkDataSet *dataSet) { return dataSet->GetNumberOfCells() > 0; });
  return result;
}

} // namespace

SolidInput::SolidInput(vtkDataObject *data) : Meshes(WithCells(DataSetsIn(data))) {
  const kf_block *block = this->Meshes.Get()->blocks;
  for (vtkDataSet *dataSet : WithCells(DataSetsIn(data))) {
    if (kf_dimension_of_block(block) == 3) {
      this->Solids.push_back(dataSet);
      this->Blocks.push_back(*block);
    }
    block++;
  }
  this->Joined[0] = JoinArrays(this->Solids, vtkDataObject::POINT);
  this->Joined[1] = JoinArrays(this->Solids, vtkDataObject::CELL);
}

} // namespace kineflow
