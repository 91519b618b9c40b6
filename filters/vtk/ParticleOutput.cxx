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
#include <vtkTypeInt64Array.h>

namespace kineflow {
namespace {

std::string NameOf(const kf_particle_table &table, int column, const FlowArrays &flow) {
  static const char *const names[] = {"",           "Speed",         "Vorticity", "ShearRate",
                                      "PathLength", "ResidenceTime", "Integral",  "Maximum"};
  const kf_column &own = table.columns[column];
  const int subject = own.kind >= KF_INTEGRAL ? own.subject : column;
  const kf_quantity_kind kind = table.columns[subject].kind;
  return (kind == KF_SAMPLED ? flow.Sampled[subject] : names[kind]) +
         (subject == column ? "" : names[own.kind]);
}

void AddColumns(kf_particle_table &table, const FlowArrays &flow, vtkPointData *arrays) {
  for (int i = 0; i < table.column_count; i++) {
    const std::string name = NameOf(table, i, flow);
    kf_array &values = table.columns[i].values;
    if (!values.data || arrays->HasArray(name.c_str()))
      continue;
    if (kf_holds_integers(values))
      arrays->AddArray(
          Adopt<vtkTypeInt64Array>(values.data, values.tuples, values.components, name.c_str()));
    else
      arrays->AddArray(
          Adopt<vtkDoubleArray>(values.data, values.tuples, values.components, name.c_str()));
  }
}

void AddTable(kf_particle_table &table, const FlowArrays &flow, vtkPolyData *output) {
  const vtkIdType count = table.count;
  const char *velocity = flow.Velocity.Name.empty() ? "Velocity" : flow.Velocity.Name.c_str();
  vtkNew<vtkPoints> points;
  points->SetData(Adopt<vtkDoubleArray>(table.positions, count, 3, "Points"));
  output->SetPoints(points);
  vtkPointData *arrays = output->GetPointData();
  arrays->AddArray(Adopt<vtkFloatArray>(table.velocities, count, 3, velocity));
  arrays->SetActiveVectors(velocity);
  arrays->AddArray(Adopt<vtkIntArray>(table.ids, count, 1, "ParticleId"));
  arrays->AddArray(Adopt<vtkIntArray>(table.seeds, count, 1, "InjectedPointId"));
  arrays->AddArray(Adopt<vtkIntArray>(table.releases, count, 1, "InjectionStepId"));
  arrays->AddArray(Adopt<vtkDoubleArray>(table.ages, count, 1, "ParticleAge"));
  if (table.coordinates)
    arrays->AddArray(Adopt<vtkDoubleArray>(table.coordinates, count, 1, "SeedCoordinate"));
  AddColumns(table, flow, arrays);
}

vtkSmartPointer<vtkCellArray> AdoptCells(kf_cell_table &table) {
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  if (table.count == 0)
    return cells;
  const vtkIdType size = table.offsets[table.count];
  cells->SetData(Adopt<vtkTypeInt32Array>(table.offsets, table.count + 1, 1, nullptr),
                 table.rows ? Adopt<vtkTypeInt32Array>(table.rows, size, 1, nullptr)
                            : Counting(size));
  return cells;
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

void ParticleOutput::FillTrace(kf_frame &frame, kf_trace_type type, const FlowArrays &flow,
                               vtkPolyData *output) {
  kf_particle_table &table = frame.alive;
  AddTable(table, flow, output);
  if (kf_draws_paths(type))
    output->GetPointData()->AddArray(Adopt<vtkDoubleArray>(
        table.times, table.count, 1, type == KF_PATHLINES ? "SimulationTime" : "IntegrationTime"));
  if (type == KF_PARTICLES)
    output->SetVerts(this->VerticesFor(table.count));
  else if (type == KF_STREAK_SURFACE)
    output->SetPolys(AdoptCells(frame.cells));
  else
    output->SetLines(AdoptCells(frame.cells));
}

void ParticleOutput::FillEnded(kf_particle_table &table, const FlowArrays &flow,
                               vtkPolyData *output) {
  AddTable(table, flow, output);
  output->SetVerts(this->VerticesFor(table.count));
  output->GetPointData()->AddArray(Adopt<vtkDoubleArray>(table.times, table.count, 1, "EndTime"));
  output->GetPointData()->AddArray(
      Adopt<vtkIntArray>(table.end_reasons, table.count, 1, "EndReason"));
}

void ParticleOutput::Renumber(int firstId, int sign, int release, vtkPolyData *output) {
  vtkPointData *arrays = output->GetPointData();
  auto *ids = vtkIntArray::SafeDownCast(arrays->GetArray("ParticleId"));
  for (vtkIdType row = 0; row < ids->GetNumberOfValues(); row++)
    ids->SetValue(row, firstId + sign * ids->GetValue(row));
  arrays->GetArray("InjectionStepId")->Fill(release);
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

} // namespace kineflow
