#include "Dissection.h"

#include "JoinedArrays.h"
#include "PlaybackCore.h"

#include <vtkDataObjectTree.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkRectilinearGrid.h>
#include <vtkVariant.h>

#include <cstring>
#include <map>

namespace kineflow {
namespace {

using Role = vtkDataSetAttributes;

void AddColumn(vtkAbstractArray *array, int association, std::optional<kf_site> site, Part &part,
               LentChannels &channels) {
  if (!HoldsReals(array) || array->GetNumberOfValues() == 0)
    site.reset();
  uint64_t hash = Mix(Mix(array->GetDataType(), association), array->GetNumberOfComponents());
  hash = HashText(Mix(hash, array->GetNumberOfTuples()), array->GetName());
  if (site)
    channels.Values.push_back(channels.Arrays.Lend(vtkDataArray::SafeDownCast(array)).data);
  part.Columns.push_back({array, association, site, site ? hash : HashValues(hash, array)});
}

vtkSmartPointer<vtkDataArray> Triple(const double values[3]) {
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  array->SetNumberOfComponents(3);
  array->InsertNextTuple(values);
  return array;
}

void AddGeometry(vtkDataSet *dataSet, Part &part, LentChannels &channels) {
  const auto addOfGrid = [&](vtkDataArray *original, kf_grid_measure measure) {
    const auto array = vtk::TakeSmartPointer(original->NewInstance());
    array->DeepCopy(original);
    array->SetName(std::string(GridMeasures[measure]).c_str());
    AddColumn(array, Geometry, KF_OF_GRID, part, channels);
  };
  if (auto *pointSet = vtkPointSet::SafeDownCast(dataSet); pointSet && pointSet->GetPoints()) {
    AddColumn(pointSet->GetPoints()->GetData(), Geometry, KF_COORDINATES, part, channels);
  } else if (auto *image = vtkImageData::SafeDownCast(dataSet)) {
    addOfGrid(Triple(image->GetOrigin()), KF_GRID_ORIGIN);
    addOfGrid(Triple(image->GetSpacing()), KF_GRID_SPACING);
  } else if (auto *grid = vtkRectilinearGrid::SafeDownCast(dataSet)) {
    addOfGrid(grid->GetXCoordinates(), KF_GRID_X);
    addOfGrid(grid->GetYCoordinates(), KF_GRID_Y);
    addOfGrid(grid->GetZCoordinates(), KF_GRID_Z);
  }
}

void SetGeometry(vtkDataArray *array, size_t index, vtkDataObject *output) {
  if (auto *pointSet = vtkPointSet::SafeDownCast(output)) {
    vtkNew<vtkPoints> points;
    points->SetData(array);
    pointSet->SetPoints(points);
  } else if (auto *image = vtkImageData::SafeDownCast(output)) {
    index == 0 ? image->SetOrigin(array->GetTuple(0)) : image->SetSpacing(array->GetTuple(0));
  } else if (auto *grid = vtkRectilinearGrid::SafeDownCast(output)) {
    index == 0   ? grid->SetXCoordinates(array)
    : index == 1 ? grid->SetYCoordinates(array)
                 : grid->SetZCoordinates(array);
  }
}

void AddAttributes(vtkDataSet *dataSet, int association, Part &part, LentChannels &channels) {
  vtkDataSetAttributes *attributes = dataSet->GetAttributes(association);
  auto &roles = part.Roles[association];
  attributes->GetAttributeIndices(roles.data());
  const bool onPoints = association == vtkDataObject::POINT;
  const int ids = roles[Role::GLOBALIDS] >= 0 ? roles[Role::GLOBALIDS] : roles[Role::PEDIGREEIDS];
  if (onPoints && ids >= 0)
    part.IdColumn = static_cast<int>(part.Columns.size()) + ids;
  for (int i = 0; i < attributes->GetNumberOfArrays(); i++) {
    vtkAbstractArray *array = attributes->GetAbstractArray(i);
    std::optional<kf_site> site;
    if (i != roles[Role::GLOBALIDS] && i != roles[Role::PEDIGREEIDS] &&
        array->GetNumberOfTuples() == dataSet->GetNumberOfElements(association))
      site = onPoints ? KF_ON_POINTS : KF_ON_CELLS;
    AddColumn(array, association, site, part, channels);
  }
}

// By place, starting with the data's own.
std::map<unsigned, vtkFieldData *> FieldsOf(vtkDataObject *data) {
  std::map<unsigned, vtkFieldData *> fields = {{0, data->GetFieldData()}};
  auto *tree = vtkDataObjectTree::SafeDownCast(data);
  if (!tree)
    return fields;
  const auto nodes = vtk::TakeSmartPointer(tree->NewTreeIterator());
  nodes->VisitOnlyLeavesOff();
  for (nodes->InitTraversal(); !nodes->IsDoneWithTraversal(); nodes->GoToNextItem())
    if (auto *branch = vtkDataObjectTree::SafeDownCast(nodes->GetCurrentDataObject()))
      fields[nodes->GetCurrentFlatIndex()] = branch->GetFieldData();
  return fields;
}

void Empty(vtkFieldData *arrays) {
  if (arrays->GetNumberOfArrays() > 0)
    arrays->Initialize();
}

vtkSmartPointer<vtkAbstractArray> Share(vtkAbstractArray *like, const kf_channel &channel,
                                        void *values) {
  const auto array = vtk::TakeSmartPointer(
      vtkDataArray::CreateDataArray(channel.is_double ? VTK_DOUBLE : VTK_FLOAT));
  array->SetName(like->GetName());
  array->SetNumberOfComponents(channel.components);
  array->CopyComponentNames(like);
  ShareValues(values, kf_value_count(&channel), array);
  return array;
}

} // namespace

uint64_t Mix(uint64_t hash, uint64_t value) { return kf_hash(hash, &value, sizeof value); }

uint64_t HashText(uint64_t hash, const char *text) {
  return kf_hash(hash, text, text ? std::strlen(text) : 0);
}

uint64_t HashValues(uint64_t hash, vtkAbstractArray *array) {
  const vtkIdType count = array->GetNumberOfValues();
  if (array->IsNumeric() && array->HasStandardMemoryLayout() && array->GetDataType() != VTK_BIT)
    return kf_hash(hash, array->GetVoidPointer(0), count * array->GetDataTypeSize());
  if (array->GetDataType() == VTK_BIT) { // whose values make no variants
    vtkNew<vtkDoubleArray> numbers;
    numbers->DeepCopy(array);
    return HashValues(hash, numbers);
  }
  for (vtkIdType i = 0; i < count; i++)
    hash = HashText(
        hash, array->GetVariantValue(i).ToString(vtkVariant::SCIENTIFIC_FORMATTING, 17).c_str());
  return hash;
}

const char *ChannelName(const Column &column) {
  const char *name = column.Site == KF_COORDINATES ? "Points" : column.Array->GetName();
  return name ? name : "";
}

Part Dissect(vtkDataObject *data, LentChannels &channels) {
  Part part;
  part.Structure = data;
  if (auto *dataSet = vtkDataSet::SafeDownCast(data)) {
    part.PointCount = dataSet->GetNumberOfPoints();
    part.CellCount = dataSet->GetNumberOfCells();
    AddGeometry(dataSet, part, channels);
    AddAttributes(dataSet, vtkDataObject::POINT, part, channels);
    AddAttributes(dataSet, vtkDataObject::CELL, part, channels);
  }
  for (const auto &[branch, field] : FieldsOf(data)) {
    for (int i = 0; field && i < field->GetNumberOfArrays(); i++) {
      AddColumn(field->GetAbstractArray(i), vtkDataObject::FIELD, std::nullopt, part, channels);
      part.Columns.back().Branch = branch;
    }
  }
  return part;
}

void Assemble(const Part &part, const kf_snapshot &snapshot, int &channel, vtkDataObject *output) {
  auto *dataSet = vtkDataSet::SafeDownCast(output);
  if (dataSet) {
    dataSet->CopyStructure(vtkDataSet::SafeDownCast(part.Structure));
    for (const int association : {vtkDataObject::POINT, vtkDataObject::CELL})
      Empty(dataSet->GetAttributes(association));
  } else if (auto *composite = vtkCompositeDataSet::SafeDownCast(output)) {
    composite->CopyStructure(vtkCompositeDataSet::SafeDownCast(part.Structure));
  } else {
    output->ShallowCopy(part.Structure);
  }
  const auto fields = FieldsOf(output);
  for (const auto &field : fields)
    Empty(field.second); // the executive passes on the input's
  for (size_t i = 0; i < part.Columns.size(); i++) {
    const Column &column = part.Columns[i];
    auto array = column.Array;
    if (column.Site) {
      array = Share(array, snapshot.skeleton->channels[channel], snapshot.channels[channel].values);
      channel++;
    }
    if (column.Association == Geometry)
      SetGeometry(vtkDataArray::SafeDownCast(array), i, output);
    else if (column.Association == vtkDataObject::FIELD)
      fields.at(column.Branch)->AddArray(array);
    else
      output->GetAttributesAsFieldData(column.Association)->AddArray(array);
  }
  for (int association = 0; dataSet && association < 2; association++)
    for (int role = 0; role < Role::NUM_ATTRIBUTES; role++)
      if (part.Roles[association][role] >= 0)
        dataSet->GetAttributes(association)
            ->SetActiveAttribute(part.Roles[association][role], role);
}

} // namespace kineflow
