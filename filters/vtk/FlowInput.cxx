#include "FlowInput.h"

#include "VelocityChoice.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkIdTypeArray.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>

namespace kineflow {
namespace {

vtkDataSetAttributes *AttributesOf(vtkDataSet *dataSet, bool onCells) {
  return dataSet->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

std::vector<vtkDataSet *> DataSetsWithCells(vtkDataObject *data) {
  auto dataSets = DataSetsIn(data);
  dataSets.erase(std::remove_if(dataSets.begin(), dataSets.end(),
                                [](vtkDataSet *set) { return set->GetNumberOfCells() == 0; }),
                 dataSets.end());
  if (dataSets.empty())
    throw Failure("The input has no cells.");
  return dataSets;
}

} // namespace

ArrayName ObviousVelocity(vtkDataObject *data) {
  ArrayName best;
  int highest = -1;
  for (vtkDataSet *dataSet : DataSetsWithCells(data)) {
    for (const bool onCells : {false, true}) {
      vtkDataSetAttributes *attributes = AttributesOf(dataSet, onCells);
      for (int i = 0; i < attributes->GetNumberOfArrays(); i++) {
        vtkDataArray *array = attributes->GetArray(i);
        const int components = array && array->GetName() ? array->GetNumberOfComponents() : 0;
        if (components != 2 && components != 3)
          continue;
        const int likelihood = VelocityLikelihood(array->GetName(), components, !onCells);
        if (likelihood > highest) {
          highest = likelihood;
          best = {array->GetName(), onCells};
        }
      }
    }
  }
  if (highest < 0)
    throw Failure("The input has no vector array to take as the velocity.");
  return best;
}

FlowInput::FlowInput(vtkDataObject *data, const ArrayName &velocity,
                     const std::vector<std::string> &sampled) {
  for (vtkDataSet *dataSet : DataSetsWithCells(data)) {
    vtkDataArray *values = AttributesOf(dataSet, velocity.OnCells)->GetArray(velocity.Name.c_str());
    if (!values)
      continue;
    kf_block block = this->LendCells(dataSet);
    block.points = this->Arrays.LendPoints(dataSet);
    block.velocity = {this->Arrays.Lend(values), velocity.OnCells};
    auto &attributes = this->Sampled.emplace_back();
    for (const std::string &name : sampled)
      attributes.push_back(this->LendAttribute(dataSet, name));
    block.sampled = attributes.data();
    this->Blocks.push_back(block);
  }
  if (this->Blocks.empty())
    throw Failure("The input has no " + std::string(velocity.OnCells ? "cell" : "point") +
                  " array named '" + velocity.Name + "'.");
  this->Input = {this->Blocks.data(), static_cast<int>(this->Blocks.size()),
                 static_cast<int>(sampled.size())};
}

kf_block FlowInput::LendCells(vtkDataSet *dataSet) {
  auto *grid = vtkUnstructuredGrid::SafeDownCast(dataSet);
  if (!grid)
    throw Failure(std::string("The input has a ") + dataSet->GetClassName() +
                  ", but only unstructured grids can be traced.");
  kf_block block = {};
  vtkCellArray *cells = grid->GetCells();
  vtkUnsignedCharArray *types = grid->GetCellTypesArray();
  block.offsets = this->Arrays.Lend(cells->GetOffsetsArray());
  block.connectivity = this->Arrays.Lend(cells->GetConnectivityArray());
  block.cell_types = types->GetPointer(0);
  block.cell_count = types->GetNumberOfValues();
  block.faces = this->Arrays.Lend(grid->GetFaces());
  block.face_offsets = this->Arrays.Lend(grid->GetFaceLocations());
  const std::initializer_list<vtkObject *> parts = {
      cells, cells->GetOffsetsArray(), cells->GetConnectivityArray(), types, grid->GetFaces()};
  for (vtkObject *part : parts)
    block.cells_stamp = block.cells_stamp * 1000003 + (part ? part->GetMTime() : 0);
  return block;
}

kf_attribute FlowInput::LendAttribute(vtkDataSet *dataSet, const std::string &name) {
  const bool onCells = !dataSet->GetPointData()->GetArray(name.c_str());
  return {this->Arrays.Lend(AttributesOf(dataSet, onCells)->GetArray(name.c_str())), onCells};
}

} // namespace kineflow
