#include "PlaybackModel.h"

#include "ActCurves.h"
#include "PlaybackFormat.h"
#include "Team.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkUnstructuredGrid.h>

#include <climits>

namespace kineflow {
namespace {

constexpr int Associations[] = {vtkDataObject::POINT, vtkDataObject::CELL};
constexpr vtkIdType LongArray = 10000;

// Copies of the act's first point and first cell.
vtkSmartPointer<vtkUnstructuredGrid> RowsLike(vtkPolyData *act, int rows) {
  auto grid = vtkSmartPointer<vtkUnstructuredGrid>::New();
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  grid->SetPoints(points);
  grid->Allocate(rows);
  for (int row = 0; row < rows; row++) {
    points->InsertNextPoint(act->GetPoint(0));
    grid->InsertNextCell(VTK_EMPTY_CELL, 0, nullptr);
  }
  for (const int association : Associations) {
    grid->GetAttributes(association)->CopyAllocate(act->GetAttributes(association), rows);
    for (int row = 0; row < rows; row++)
      grid->GetAttributes(association)
          ->CopyData(act->GetAttributes(association), vtkIdType{0}, row);
  }
  return grid;
}

void AddCurve(const Curve &curve, vtkFieldData *field, vtkDataArray *extremes) {
  const int components = curve.First->GetNumberOfComponents();
  const std::vector<double> tuples = curve.Extremes();
  std::vector<double> ranges;
  for (vtkIdType row = 0; row < vtkIdType{2} * (components + 1); row++) {
    extremes->SetTuple(row, &tuples[row * components]);
    if (row / 2 < components)
      ranges.push_back(tuples[row * components + row / 2]);
  }
  const std::string name = curve.Name();
  AddValues(field, playback::Ranges(curve.Association, name), ranges.data(), 2 * components);
  if (components == 1)
    AddValues(field, playback::Offset(curve.Association, name), curve.Offset.data(), 1);
  curve.Controls->SetName(playback::Controls(curve.Association, name).c_str());
  field->AddArray(curve.Controls);
}

void SpanVersions(vtkFieldData *field, int association, vtkDataArray *extremes) {
  vtkDataArray *versions =
      field->GetArray(playback::Versions(association, extremes->GetName()).c_str());
  for (int c = 0; versions && c < versions->GetNumberOfComponents(); c++) {
    double range[2];
    versions->GetFiniteRange(range, c);
    for (int end = 0; end < 2 && range[0] <= range[1]; end++)
      extremes->SetComponent(end, c, range[end]);
  }
}

// Adds the curves that change to the act. Returns a few tuples that span its ranges at all times,
// for ParaView's colour maps and camera.
vtkSmartPointer<vtkUnstructuredGrid> Finish(vtkPolyData *act, const std::deque<Curve> &curves) {
  if (act->GetNumberOfCells() == 0)
    return vtkSmartPointer<vtkUnstructuredGrid>::New();
  int rows = 2;
  for (const Curve &curve : curves)
    rows = std::max(rows, 2 * (curve.First->GetNumberOfComponents() + 1));
  auto extremes = RowsLike(act, rows);
  for (const int association : Associations)
    for (int i = 0; i < extremes->GetAttributes(association)->GetNumberOfArrays(); i++)
      SpanVersions(act->GetFieldData(), association,
                   extremes->GetAttributes(association)->GetArray(i));
  for (const Curve &curve : curves)
    if (curve.Changes)
      AddCurve(curve, act->GetFieldData(),
               curve.Association == playback::Coordinates
                   ? extremes->GetPoints()->GetData()
                   : extremes->GetAttributes(curve.Association)->GetArray(curve.First->GetName()));
  return extremes;
}

// ParaView would scan these twice for ranges that nothing shows, which takes longer than making
// them.
void GiveWidestRanges(vtkFieldData *field) {
  for (int i = 0; i < field->GetNumberOfArrays(); i++) {
    vtkDataArray *array = field->GetArray(i);
    if (!array || array->GetNumberOfComponents() != 1 || array->GetNumberOfValues() < LongArray)
      continue;
    const double range[2] = {array->GetDataTypeMin(), array->GetDataTypeMax()};
    vtkNew<vtkInformationVector> components;
    components->SetNumberOfInformationObjects(1);
    components->GetInformationObject(0)->Set(vtkDataArray::COMPONENT_RANGE(), range, 2);
    for (auto *key : {vtkDataArray::PER_COMPONENT(), vtkDataArray::PER_FINITE_COMPONENT()})
      array->GetInformation()->Set(key, components);
  }
}

} // namespace

vtkSmartPointer<vtkMultiBlockDataSet> MakePlaybackModel(kf_spline *spline, const ModelFile *file,
                                                        double budget, kf_progress progress) {
  auto model = vtkSmartPointer<vtkMultiBlockDataSet>::New();
  const kf_key_run &keys = *kf_spline_keys(spline);
  for (int step = 0; step <= keys.steps[keys.last];) {
    // A file's act also ends where another piece's mesh changes.
    const int lastStep =
        file ? file->ActAt(step).First + file->ActAt(step).Shape.step_count - 1 : INT_MAX;
    const ActSurface surface(spline, step, lastStep, kf_stage_of(progress, 0, 0.3));
    const ActCurves curves(surface, spline, file, budget, kf_stage_of(progress, 0.3, 1));
    model->SetBlock(model->GetNumberOfBlocks(), surface.Mesh());
    model->SetBlock(model->GetNumberOfBlocks(), Finish(surface.Mesh(), curves.List()));
    GiveWidestRanges(surface.Mesh()->GetFieldData());
    step = surface.History.NextStep;
  }
  return model;
}

double JoinPlaybackModels(const std::vector<vtkMultiBlockDataSet *> &own,
                          vtkMultiBlockDataSet *output) {
  double count = 0, bytes = 0;
  for (vtkMultiBlockDataSet *model : own) {
    count += model->GetNumberOfBlocks();
    bytes += 1024.0 * static_cast<double>(model->GetActualMemorySize());
  }
  output->SetNumberOfBlocks(static_cast<unsigned>(team::Sum(count)));
  auto place = static_cast<unsigned>(team::SumBefore(count));
  for (vtkMultiBlockDataSet *model : own)
    for (unsigned block = 0; block < model->GetNumberOfBlocks(); block++)
      output->SetBlock(place++, model->GetBlock(block));
  return team::Sum(bytes);
}

} // namespace kineflow
