#include "ParticleOutput.h"

#include "LentArrays.h"

#include <vtkAppendPolyData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkIntArray.h>
#include <vtkObjectFactory.h>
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

// L2_NORM_FINITE_RANGE stays unset, because VTK hands it on to arrays with other values.
void NoteRangesOf(vtkDataArray *array, const kf_extremes &extremes) {
  if (!extremes.are_known)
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

bool HasRanges(vtkDataArray *array) {
  return array->GetInformation()->Has(vtkDataArray::PER_COMPONENT());
}

// vtkPoints would scan for its bounds, though its array knows them.
class RangedPoints : public vtkPoints {
public:
  static RangedPoints *New() { VTK_STANDARD_NEW_BODY(RangedPoints); }

  void ComputeBounds() override {
    if (!HasRanges(this->Data))
      return this->vtkPoints::ComputeBounds();
    for (int axis = 0; axis < 3; axis++)
      this->Data->GetRange(this->Bounds + 2 * static_cast<size_t>(axis), axis);
  }
};

const char *NameOf(kf_basic basic, const FlowArrays &flow) {
  static const char *const names[KF_BASIC_COUNT] = {
      "Points", "Velocity", "ParticleAge", "ParticleId", "InjectedPointId", "InjectionStepId"};
  return basic == KF_VELOCITIES && !flow.Velocity.Name.empty() ? flow.Velocity.Name.c_str()
                                                               : names[basic];
}

template <typename Array>
vtkSmartPointer<Array> ShareBasic(const kf_particle_table &table, kf_basic basic,
                                  const FlowArrays &flow) {
  const kf_basics basics = kf_basics_of(&table);
  const kf_array values = kf_basic_array(&basics, basic, table.count);
  auto array = vtkSmartPointer<Array>::New();
  array->SetName(NameOf(basic, flow));
  array->SetNumberOfComponents(values.components);
  ShareValues(values.data, values.tuples * values.components, array);
  NoteRangesOf(array, table.extremes[basic]);
  return array;
}

void AddTable(kf_particle_table &table, const FlowArrays &flow, vtkPolyData *output) {
  const vtkIdType count = table.count;
  vtkNew<RangedPoints> points;
  points->SetData(ShareBasic<vtkDoubleArray>(table, KF_POSITIONS, flow));
  output->SetPoints(points);
  vtkPointData *arrays = output->GetPointData();
  arrays->SetVectors(ShareBasic<vtkFloatArray>(table, KF_VELOCITIES, flow));
  for (const kf_basic basic : {KF_IDS, KF_SEEDS, KF_RELEASES})
    arrays->AddArray(ShareBasic<vtkIntArray>(table, basic, flow));
  arrays->AddArray(ShareBasic<vtkDoubleArray>(table, KF_AGES, flow));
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
  ids->Modified();
  arrays->GetArray("InjectionStepId")->Modified();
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
  vtkPointData *arrays = output->GetPointData();
  for (int i = -1; i < arrays->GetNumberOfArrays(); i++)
    if (vtkDataArray *array = i < 0 ? output->GetPoints()->GetData() : arrays->GetArray(i);
        !HasRanges(array))
      NoteRangesOf(array, kf_find_extremes(LentArrays().Lend(array)));
}

vtkDataArray *ParticleOutput::Basic(vtkPolyData *output, kf_basic basic, const FlowArrays &flow) {
  return basic == KF_POSITIONS ? output->GetPoints()->GetData()
                               : output->GetPointData()->GetArray(NameOf(basic, flow));
}

} // namespace kineflow
