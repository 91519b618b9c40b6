#include "Decimation.h"

#include "Team.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkImplicitFunction.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkTypeInt32Array.h>

#include <algorithm>

namespace kineflow {
namespace {

vtkSmartPointer<vtkDoubleArray> Evaluate(vtkImplicitFunction *function, const SolidInput &input) {
  auto values = vtkSmartPointer<vtkDoubleArray>::New();
  for (vtkDataSet *dataSet : input.DataSets())
    for (vtkIdType point = 0; point < dataSet->GetNumberOfPoints(); point++)
      values->InsertNextValue(function->FunctionValue(dataSet->GetPoint(point)));
  return values;
}

bool HoldsIds(vtkDataSetAttributes *attributes, int index) {
  const int role = attributes->IsArrayAnAttribute(index);
  return role == vtkDataSetAttributes::GLOBALIDS || role == vtkDataSetAttributes::PEDIGREEIDS;
}

vtkSmartPointer<vtkAbstractArray> Pick(vtkAbstractArray *array, const int64_t *sources,
                                       vtkIdType count) {
  vtkNew<vtkIdList> ids;
  ids->SetNumberOfIds(count);
  std::copy_n(sources, count, ids->begin());
  auto picked = NewArrayLike(array, array->GetDataType(), count);
  array->GetTuples(ids, picked);
  return picked;
}

void AddLike(vtkDataSetAttributes *from, int index, vtkAbstractArray *array,
             vtkDataSetAttributes *to) {
  const int added = to->AddArray(array), role = from->IsArrayAnAttribute(index);
  // Several tetrahedra may stem from one cell, so their ids are no longer global.
  if (role >= 0 && !(role == vtkDataSetAttributes::GLOBALIDS && vtkCellData::SafeDownCast(to)))
    to->SetActiveAttribute(added, role);
}

} // namespace

vtkSmartPointer<vtkPoints> NewPoints(const kf_point *places, vtkIdType count) {
  const auto coordinates = NewArray<vtkDoubleArray>(3, count);
  kf_copy(coordinates->GetPointer(0), places, sizeof *places * count);
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(coordinates);
  return points;
}

Decimation::Decimation(const SolidInput &input, DecimationSettings settings)
    : Settings(std::move(settings)) {
  const kf_input mesh = input.Get();
  kf_decimator *decimator = nullptr;
  Call(kf_decimator_create, &mesh, &this->Settings.Options, &decimator);
  this->Decimator.reset(decimator);
  this->Fingerprint = kf_fingerprint_of(&mesh, nullptr);
  if (this->Settings.Region)
    this->RegionValues = Evaluate(this->Settings.Region, input);
}

bool Decimation::HasMeshOf(const SolidInput &input) const {
  const kf_input mesh = input.Get();
  return kf_is_same_mesh(kf_fingerprint_of(&mesh, &this->Fingerprint), this->Fingerprint);
}

bool Decimation::IsLabel(vtkAbstractArray *array) const {
  const auto &names = this->Settings.LabelArrays;
  return array->GetName() && std::ranges::contains(names, array->GetName());
}

bool Decimation::IsBlended(vtkDataSetAttributes *attributes, int index) const {
  vtkAbstractArray *array = attributes->GetAbstractArray(index);
  return HoldsReals(array) && !this->IsLabel(array) && !HoldsIds(attributes, index);
}

int Decimation::FieldOf(vtkAbstractArray *pointArray) const {
  for (size_t i = 0; i < this->Fields.size() && pointArray->GetName(); i++)
    if (!this->Fields[i].OnCells && this->Fields[i].Name == pointArray->GetName())
      return static_cast<int>(i);
  return -1;
}

// Arrays may come and go between steps, so each step can add some.
void Decimation::ChooseFields(const SolidInput &input) {
  const auto &chosen = this->Settings.Arrays;
  for (const bool onCells : {false, true}) {
    if (onCells && chosen.empty() && !this->Fields.empty() && !this->Fields[0].OnCells)
      return;
    vtkDataSetAttributes *attributes = input.Attributes(onCells);
    for (int i = 0; i < attributes->GetNumberOfArrays(); i++) {
      const char *name = attributes->GetAbstractArray(i)->GetName();
      if (!name || std::ranges::any_of(this->Fields,
                                       [&](const ArrayName &field) { return field.Name == name; }))
        continue;
      const bool isChosen = std::ranges::contains(chosen, name);
      if (isChosen && !this->IsBlended(attributes, i))
        throw Failure("'" + std::string(name) +
                      "' holds labels, which have no error. Leave it out of Arrays.");
      if (isChosen ||
          (chosen.empty() && this->IsBlended(attributes, i) && this->Settings.WeightArray != name))
        this->Fields.push_back({name, onCells});
    }
  }
}

std::vector<kf_labels> Decimation::LendLabels(const SolidInput &input, LentArrays &lent) const {
  for (const std::string &name : this->Settings.LabelArrays)
    if (!input.Attributes(false)->HasArray(name.c_str()) &&
        !input.Attributes(true)->HasArray(name.c_str()))
      throw Failure("The input has no array named '" + name + "', which is among LabelArrays.");
  std::vector<kf_labels> labels;
  vtkDataSetAttributes *attributes = input.Attributes(true);
  for (int i = 0; this->Settings.KeepMaterialBorders && i < attributes->GetNumberOfArrays(); i++) {
    vtkDataArray *array = attributes->GetArray(i);
    if (array && (this->IsLabel(array) || !(HoldsReals(array) || HoldsIds(attributes, i))))
      labels.push_back({lent.Lend(array), !this->IsLabel(array)});
  }
  return labels;
}

void Decimation::Show(const SolidInput &input) {
  this->ChooseFields(input);
  LentArrays lent;
  std::vector<kf_named_field> fields;
  fields.reserve(this->Fields.size());
  for (const auto &[name, onCells] : this->Fields)
    fields.push_back(
        {name.c_str(), {lent.Lend(input.Attributes(onCells)->GetArray(name.c_str())), onCells}});
  const std::vector<kf_labels> labels = this->LendLabels(input, lent);
  const std::string &weightName = this->Settings.WeightArray;
  vtkDataArray *weights =
      weightName.empty() ? nullptr : input.Attributes(false)->GetArray(weightName.c_str());
  if (!weights && !weightName.empty())
    throw Failure("The input has no point array named '" + weightName + "' for WeightArray.");
  const kf_decimation_step step = {fields.data(),
                                   labels.data(),
                                   static_cast<int>(fields.size()),
                                   static_cast<int>(labels.size()),
                                   lent.Lend(weights),
                                   lent.Lend(this->RegionValues),
                                   this->Settings.RegionWeight};
  Call(kf_decimator_show, this->Decimator.get(), &step);
}

void Decimation::ShareRanges(Decimation *own) {
  struct Range {
    uint64_t Name;
    int Component;
    double Extremes[2];
  };
  std::vector<uint64_t> names;
  std::vector<Range> ranges;
  for (int field = 0; own && field < static_cast<int>(own->Fields.size()); field++) {
    const auto &[name, onCells] = own->Fields[field];
    names.push_back(kf_hash(onCells, name.data(), name.size()));
    for (Range range = {names.back(), 0, {}};
         kf_decimator_extremes(own->Decimator.get(), field, range.Component, range.Extremes);
         range.Component++)
      ranges.push_back(range);
  }
  for (const Range &range : team::Concatenate(ranges))
    for (int field = 0; own && field < static_cast<int>(names.size()); field++)
      if (names[field] == range.Name)
        kf_decimator_widen(own->Decimator.get(), field, range.Component, range.Extremes);
}

void Decimation::Finish(kf_progress progress) {
  for (const std::string &name : this->Settings.Arrays)
    if (std::ranges::none_of(this->Fields,
                             [&](const ArrayName &field) { return field.Name == name; }))
      throw Failure("The input has no array named '" + name + "'.");
  kf_coarse *coarse = nullptr;
  Call(kf_decimator_finish, this->Decimator.get(), progress, &coarse);
  this->Result.reset(coarse);
  this->Decimator.reset();
  this->RegionValues = nullptr;
  const auto corners = NewArray<vtkTypeInt32Array>(1, vtkIdType{4} * coarse->tet_count);
  kf_copy(corners->GetPointer(0), coarse->tets, sizeof(int32_t[4]) * coarse->tet_count);
  this->Mesh->SetPoints(NewPoints(coarse->points, coarse->point_count));
  SetUniformCells(VTK_TETRA, 4, corners, this->Mesh);
}

void Decimation::Fill(const SolidInput &input, vtkUnstructuredGrid *output) const {
  const kf_coarse &coarse = this->Coarse();
  output->CopyStructure(this->Mesh);
  vtkDataSetAttributes *points = input.Attributes(false), *cells = input.Attributes(true);
  for (int i = 0; i < points->GetNumberOfArrays(); i++) {
    vtkAbstractArray *array = points->GetAbstractArray(i);
    const bool isBlended = this->IsBlended(points, i);
    const auto carried = isBlended ? NewArrayLike(array, array->GetDataType(), coarse.point_count)
                                   : Pick(array, coarse.source_points, coarse.point_count);
    if (LentArrays lent; isBlended)
      Call(kf_carry_values, &coarse, lent.Lend(points->GetArray(i)), this->FieldOf(array),
           carried->GetVoidPointer(0));
    AddLike(points, i, carried, output->GetPointData());
  }
  for (int i = 0; i < cells->GetNumberOfArrays(); i++)
    AddLike(cells, i, Pick(cells->GetAbstractArray(i), coarse.source_cells, coarse.tet_count),
            output->GetCellData());
}

} // namespace kineflow
