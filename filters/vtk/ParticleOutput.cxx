#include "ParticleOutput.h"

#include "LentArrays.h"

#include <vtkAppendPolyData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>

#include <numeric>
#include <utility>

namespace kineflow {
namespace {

template <typename Array, typename Value>
vtkSmartPointer<Array> Adopt(Value *&values, vtkIdType tuples, int components, const char *name) {
  auto array = vtkSmartPointer<Array>::New();
  array->SetName(name);
  array->SetNumberOfComponents(components);
  array->SetVoidArray(const_cast<void *>(static_cast<const void *>(std::exchange(values, nullptr))),
                      tuples * components, 0, vtkAbstractArray::VTK_DATA_ARRAY_FREE);
  return array;
}

vtkSmartPointer<vtkTypeInt32Array> Counting(vtkIdType count) {
  auto array = vtkSmartPointer<vtkTypeInt32Array>::New();
  array->SetNumberOfValues(count);
  std::iota(array->GetPointer(0), array->GetPointer(0) + count, 0);
  return array;
}

// L2_NORM_FINITE_RANGE stays unset, because VTK hands it on to arrays with other values.
void NoteRangesOf(vtkDataArray *array) {
  LentArrays arrays;
  kf_extremes extremes;
  if (!kf_find_extremes(arrays.Lend(array), &extremes))
    return;
  vtkNew<vtkInformationVector> components;
  components->SetNumberOfInformationObjects(array->GetNumberOfComponents());
  for (int c = 0; c < array->GetNumberOfComponents(); c++)
    components->GetInformationObject(c)->Set(vtkDataArray::COMPONENT_RANGE(),
                                             extremes.of_component[c], 2);
  array->GetInformation()->Set(vtkDataArray::PER_COMPONENT(), components);
  array->GetInformation()->Set(vtkDataArray::PER_FINITE_COMPONENT(), components);
  if (array->GetNumberOfComponents() > 1)
    array->GetInformation()->Set(vtkDataArray::L2_NORM_RANGE(), extremes.of_length, 2);
}

} // namespace

vtkCellArray *ParticleOutput::VerticesFor(vtkIdType count) {
  if (!this->Vertices || this->Vertices->GetNumberOfCells() != count) {
    auto vertices = vtkSmartPointer<vtkCellArray>::New();
    vertices->SetData(Counting(count + 1), Counting(count));
    this->Vertices = vertices;
  }
  return this->Vertices;
}

void ParticleOutput::Fill(kf_particle_table &table, const std::string &velocityName,
                          vtkPolyData *output) {
  const vtkIdType count = table.count;
  vtkNew<vtkPoints> points;
  points->SetData(Adopt<vtkDoubleArray>(table.positions, count, 3, "Points"));
  output->SetPoints(points);
  output->SetVerts(this->VerticesFor(count));
  vtkPointData *arrays = output->GetPointData();
  arrays->AddArray(Adopt<vtkFloatArray>(table.velocities, count, 3, velocityName.c_str()));
  arrays->SetActiveVectors(velocityName.c_str());
  arrays->AddArray(Adopt<vtkIntArray>(table.ids, count, 1, "ParticleId"));
  arrays->AddArray(Adopt<vtkIntArray>(table.seeds, count, 1, "InjectedPointId"));
  arrays->AddArray(Adopt<vtkIntArray>(table.releases, count, 1, "InjectionStepId"));
  arrays->AddArray(Adopt<vtkDoubleArray>(table.ages, count, 1, "ParticleAge"));
  if (table.has_ends) {
    arrays->AddArray(Adopt<vtkDoubleArray>(table.end_times, count, 1, "EndTime"));
    arrays->AddArray(Adopt<vtkIntArray>(table.end_reasons, count, 1, "EndReason"));
  }
}

void ParticleOutput::NumberAsBurst(int burst, int earlierParticles, vtkPolyData *output) {
  vtkPointData *arrays = output->GetPointData();
  auto *ids = vtkIntArray::SafeDownCast(arrays->GetArray("ParticleId"));
  for (vtkIdType row = 0; row < ids->GetNumberOfValues(); row++)
    ids->SetValue(row, -1 - earlierParticles - ids->GetValue(row));
  arrays->GetArray("InjectionStepId")->Fill(-1 - burst);
}

void ParticleOutput::Append(const std::vector<vtkSmartPointer<vtkPolyData>> &parts,
                            vtkPolyData *output) {
  vtkNew<vtkPolyData> first;
  first->ShallowCopy(output);
  vtkNew<vtkAppendPolyData> append;
  append->AddInputData(first);
  for (vtkPolyData *part : parts)
    if (part->GetNumberOfPoints() > 0)
      append->AddInputData(part);
  if (append->GetNumberOfInputConnections(0) == 1)
    return;
  append->Update();
  output->CopyStructure(append->GetOutput());
  output->GetPointData()->ShallowCopy(append->GetOutput()->GetPointData());
}

void ParticleOutput::NoteRanges(vtkPolyData *output) {
  NoteRangesOf(output->GetPoints()->GetData());
  for (int i = 0; i < output->GetPointData()->GetNumberOfArrays(); i++)
    NoteRangesOf(output->GetPointData()->GetArray(i));
}

void ParticleOutput::AddSampled(kf_array &values, const std::string &name, vtkPolyData *output) {
  vtkPointData *arrays = output->GetPointData();
  if (!values.data || arrays->HasArray(name.c_str()))
    return;
  if (kf_holds_integers(values))
    arrays->AddArray(
        Adopt<vtkTypeInt64Array>(values.data, values.tuples, values.components, name.c_str()));
  else
    arrays->AddArray(
        Adopt<vtkDoubleArray>(values.data, values.tuples, values.components, name.c_str()));
}

} // namespace kineflow
