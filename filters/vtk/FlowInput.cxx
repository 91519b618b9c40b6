#include "FlowInput.h"

#include "Blanking.h"
#include "GridArrays.h"
#include "Team.h"
#include "VelocityChoice.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <utility>

namespace kineflow {
namespace {

vtkDataSetAttributes *AttributesOf(vtkDataSet *dataSet, bool onCells) {
  return dataSet->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

std::vector<vtkDataSet *> DataSetsWithCells(vtkDataObject *data) {
  auto dataSets = DataSetsIn(data);
  std::erase_if(dataSets, [](vtkDataSet *set) { return set->GetNumberOfCells() == 0; });
  if (team::Sum(static_cast<double>(dataSets.size())) == 0)
    throw Failure("The input has no cells.");
  return dataSets;
}

vtkSmartPointer<vtkUnstructuredGrid> CopyCells(vtkDataSet *dataSet) {
  auto grid = vtkSmartPointer<vtkUnstructuredGrid>::New();
  grid->Allocate(dataSet->GetNumberOfCells());
  vtkNew<vtkIdList> points;
  for (vtkIdType cell = 0; cell < dataSet->GetNumberOfCells(); cell++) {
    dataSet->GetCellPoints(cell, points);
    grid->InsertNextCell(dataSet->GetCellType(cell), points);
  }
  return grid;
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
  const std::vector<int> offers = team::Concatenate<int>({2 * highest + best.OnCells});
  const auto winner = std::ranges::max_element(offers);
  best = {team::Gather(best.Name)[winner - offers.begin()], *winner % 2 == 1};
  if (*winner < 0)
    throw Failure("The input has no vector array to take as the velocity.");
  return best;
}

vtkIdType FirstLabelOf(vtkDataObject *data) {
  double cells = 0;
  for (vtkDataSet *dataSet : DataSetsIn(data))
    cells += static_cast<double>(dataSet->GetNumberOfCells());
  return static_cast<vtkIdType>(team::SumBefore(cells));
}

FlowInput::FlowInput(vtkDataObject *data, const ArrayName &velocity,
                     const std::vector<std::string> &sampled, bool labelsCells) {
  vtkIdType cells = labelsCells ? FirstLabelOf(data) : 0;
  for (vtkDataSet *dataSet : DataSetsWithCells(data)) {
    const vtkIdType firstCell = std::exchange(cells, cells + dataSet->GetNumberOfCells());
    vtkDataArray *values = AttributesOf(dataSet, velocity.OnCells)->GetArray(velocity.Name.c_str());
    if (!values)
      continue;
    kf_block block = this->LendCells(dataSet);
    block.points = this->Arrays.LendPoints(dataSet);
    block.velocity = {this->Arrays.Lend(values), velocity.OnCells};
    auto &attributes = this->Sampled.emplace_back();
    for (const std::string &name : sampled)
      attributes.push_back(this->LendAttribute(dataSet, name));
    if (labelsCells)
      attributes.push_back({this->Arrays.Lend(Counting(block.cell_count, firstCell)), true});
    block.sampled = attributes.data();
    this->Blocks.push_back(block);
  }
  if (team::Sum(static_cast<double>(this->Blocks.size())) == 0)
    throw Failure("The input has no " + std::string(velocity.OnCells ? "cell" : "point") +
                  " array named '" + velocity.Name + "'.");
  this->Input = {this->Blocks.data(), static_cast<int>(this->Blocks.size()),
                 static_cast<int>(sampled.size()) + labelsCells, nullptr};
}

FlowInput::FlowInput(const std::vector<vtkDataSet *> &dataSets) {
  for (vtkDataSet *dataSet : dataSets)
    this->Blocks.emplace_back(this->LendCells(dataSet)).points = this->Arrays.LendPoints(dataSet);
  this->Input = {this->Blocks.data(), static_cast<int>(this->Blocks.size()), 0, nullptr};
}

kf_block FlowInput::LendCells(vtkUnstructuredGrid *grid) {
  kf_block block = {};
  vtkCellArray *cells = grid->GetCells();
  const FaceStreams streams = FaceStreamsOf(grid);
  block.offsets = this->Arrays.Lend(cells->GetOffsetsArray());
  block.connectivity = this->Arrays.Lend(cells->GetConnectivityArray());
  block.cell_types = this->CellTypes.emplace_back(CellTypesOf(grid))->GetPointer(0);
  block.faces = this->Arrays.Lend(streams.Faces);
  block.face_offsets = this->Arrays.Lend(streams.Offsets);
  std::vector<vtkObject *> parts = {cells, cells->GetOffsetsArray(), cells->GetConnectivityArray(),
                                    StoredCellTypes(grid), grid->GetCellGhostArray()};
  for (vtkDataArray *faces : StoredFaces(grid))
    parts.push_back(faces);
  for (vtkObject *part : parts)
    block.cells_stamp = block.cells_stamp * 1000003 + (part ? part->GetMTime() : 0);
  return block;
}

kf_block FlowInput::LendCells(vtkDataSet *dataSet) {
  kf_block block = {};
  if (auto *grid = vtkUnstructuredGrid::SafeDownCast(dataSet)) {
    block = this->LendCells(grid);
  } else if (auto *image = vtkImageData::SafeDownCast(dataSet)) {
    image->GetDimensions(block.dimensions);
  } else if (auto *rectilinear = vtkRectilinearGrid::SafeDownCast(dataSet)) {
    rectilinear->GetDimensions(block.dimensions);
  } else if (auto *curvilinear = vtkStructuredGrid::SafeDownCast(dataSet)) {
    curvilinear->GetDimensions(block.dimensions);
  } else if (auto *surface = vtkPolyData::SafeDownCast(dataSet);
             surface && surface->GetNumberOfPolys() == surface->GetNumberOfCells()) {
    block.offsets = this->Arrays.Lend(surface->GetPolys()->GetOffsetsArray());
    block.connectivity = this->Arrays.Lend(surface->GetPolys()->GetConnectivityArray());
  } else {
    block = this->LendCells(this->Copies.emplace_back(CopyCells(dataSet)).Get());
  }
  block.cell_count = dataSet->GetNumberOfCells();
  block.ghosts = this->LendGhosts(dataSet, block);
  return block;
}

const uint8_t *FlowInput::LendGhosts(vtkDataSet *dataSet, const kf_block &block) {
  const auto flagsIn = [](vtkUnsignedCharArray *ghosts, vtkIdType count) {
    return ghosts && ghosts->GetNumberOfValues() >= count ? ghosts->GetPointer(0) : nullptr;
  };
  const vtkIdType points = dataSet->GetNumberOfPoints();
  const uint8_t *own = flagsIn(dataSet->GetCellGhostArray(), block.cell_count);
  const uint8_t *ofPoints = flagsIn(dataSet->GetPointGhostArray(), points);
  const auto &blanked =
      this->Ghosts.emplace_back(BlankCells(dataSet, own, ofPoints, points, block.cell_count));
  return blanked.empty() ? own : blanked.data();
}

kf_attribute FlowInput::LendAttribute(vtkDataSet *dataSet, const std::string &name) {
  const bool onCells = !dataSet->GetPointData()->GetArray(name.c_str());
  return {this->Arrays.Lend(AttributesOf(dataSet, onCells)->GetArray(name.c_str())), onCells};
}

} // namespace kineflow
