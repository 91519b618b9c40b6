#include "PlaybackModel.h"

#include "ActHistory.h"
#include "PlaybackFormat.h"
#include "Team.h"

#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <climits>

namespace kineflow {
namespace {

constexpr int Associations[] = {vtkDataObject::POINT, vtkDataObject::CELL};

constexpr vtkIdType LongArray = 10000;

// One array of the surface that may be blended.
struct Curve {
  int Association;
  vtkDataArray *First;
  vtkSmartPointer<vtkFloatArray> Controls;
  bool Changes;

  std::string Name() const {
    return this->Association == playback::Coordinates ? "" : this->First->GetName();
  }
};

class ActBuilder {
public:
  ActBuilder(kf_spline *spline, int firstKey, int lastStep, kf_progress progress);
  void AddControls(double &budget, kf_progress progress);
  void AddRecords(const ModelFile &file, double &budget);

  // A few tuples that span the ranges of the whole act, for ParaView's colour maps and camera.
  vtkSmartPointer<vtkUnstructuredGrid> Extremes();

  vtkPolyData *Act() const { return this->Surface->Mesh; }
  int LastKey() const { return this->History.Keys.last; }

private:
  void CopyArrays(int association);
  void AddTimes();
  void ListCurves(int keyCount, double &budget);
  void StartControls(int keyCount);
  void AimRequests(int key, int keyCount);
  void AddSources();
  void AddExtremes(const Curve &curve, vtkDataArray *extremes);

  kf_spline *Spline;
  ActHistory History;
  std::vector<vtkSmartPointer<vtkDataObject>> Leaves;
  std::vector<vtkDataSet *> Blocks; // null for other leaves
  std::unique_ptr<ExposedSurface> Surface;
  std::vector<Curve> Curves;
  std::vector<kf_control_request> Requests;
  std::vector<size_t> CurveOf; // by request
  double Origin[3] = {};
};

ActBuilder::ActBuilder(kf_spline *spline, int firstKey, int lastStep, kf_progress progress)
    : Spline(spline), History(spline, firstKey, lastStep, progress) {
  int channel = 0;
  for (const Part &part : PartsOf(*this->History.Base->skeleton)) {
    vtkDataObject *leaf =
        this->Leaves.emplace_back(vtk::TakeSmartPointer(part.Structure->NewInstance()));
    Assemble(part, *this->History.Base, channel, leaf);
    this->Blocks.push_back(vtkDataSet::SafeDownCast(leaf));
  }
  this->Surface = std::make_unique<ExposedSurface>(this->Blocks, this->History.Deaths);
  if (this->Act()->GetNumberOfPoints() > 0)
    this->Act()->GetCenter(this->Origin);
  for (const int association : Associations)
    this->CopyArrays(association);
  this->AddTimes();
}

// A block that lacks an array gets NaN, or 0 if the array holds colours.
void ActBuilder::CopyArrays(int association) {
  vtkDataSetAttributes *joined = this->Act()->GetAttributes(association);
  for (size_t b = 0; b < this->Blocks.size(); b++) {
    vtkDataSetAttributes *own =
        this->Blocks[b] ? this->Blocks[b]->GetAttributes(association) : nullptr;
    for (int i = 0; own && i < own->GetNumberOfArrays(); i++) {
      vtkDataArray *array = own->GetArray(i);
      if (!array || !array->GetName() || array == own->GetGhostArray() ||
          array->GetNumberOfTuples() != this->Blocks[b]->GetNumberOfElements(association))
        continue;
      if (!joined->HasArray(array->GetName())) {
        const bool isColor = array->GetDataType() == VTK_UNSIGNED_CHAR;
        const auto fresh = vtk::TakeSmartPointer(
            vtkDataArray::CreateDataArray(isColor ? VTK_UNSIGNED_CHAR : VTK_DOUBLE));
        fresh->SetName(array->GetName());
        fresh->SetNumberOfComponents(array->GetNumberOfComponents());
        fresh->CopyComponentNames(array);
        fresh->SetNumberOfTuples(this->Act()->GetNumberOfElements(association));
        fresh->Fill(isColor ? 0 : NAN);
        joined->AddArray(fresh);
        if (const int role = own->IsArrayAnAttribute(i);
            role >= 0 && role <= vtkDataSetAttributes::TCOORDS)
          joined->SetActiveAttribute(array->GetName(), role);
      }
      const TupleList &tuples = this->Surface->Tuples[b][association];
      if (vtkDataArray *to = joined->GetArray(array->GetName());
          to->GetNumberOfComponents() == array->GetNumberOfComponents())
        to->InsertTuples(tuples.To, tuples.From, array);
    }
  }
  for (int i = 0; i < joined->GetNumberOfArrays(); i++)
    this->History.AddVersions(*this->Surface, association, joined->GetArray(i));
}

void ActBuilder::AddTimes() {
  const kf_key_run &keys = this->History.Keys;
  vtkFieldData *field = this->Act()->GetFieldData();
  std::vector<double> keyTimes;
  for (int key = keys.first; key <= keys.last; key++)
    keyTimes.push_back(keys.times[keys.steps[key]]);
  AddValues(field, playback::KeyTimes, keyTimes.data(), keys.last + 1 - keys.first);
  AddValues(field, playback::StepTimes, keys.times + keys.steps[keys.first],
            keys.steps[keys.last] + 1 - keys.steps[keys.first]);
  AddValues(field, playback::Knots, &keys.knots, 1);
  AddValues(field, playback::Origin, this->Origin, 3);
  const auto &lives = this->Surface->Lives;
  if (std::all_of(lives.begin(), lives.end(),
                  [](const auto &life) { return life[0] == 0 && life[1] == INT_MAX; }))
    return;
  const auto array =
      NewArray<vtkIntArray>(2, static_cast<vtkIdType>(lives.size()), playback::Lives);
  for (size_t cell = 0; cell < lives.size(); cell++)
    array->SetTypedTuple(static_cast<vtkIdType>(cell), lives[cell].data());
  field->AddArray(array);
}

void ActBuilder::ListCurves(int keyCount, double &budget) {
  const kf_skeleton *base = this->History.Base->skeleton;
  for (int c = 0; c<base->channel_count &&this->History.Keys.last> this->History.Keys.first; c++) {
    const kf_channel &channel = base->channels[c];
    const bool isPoints = channel.site == KF_COORDINATES;
    const int association =
        channel.site == KF_ON_CELLS ? vtkDataObject::CELL : vtkDataObject::POINT;
    vtkDataArray *first = isPoints
                              ? this->Act()->GetPoints()->GetData()
                              : this->Act()->GetAttributes(association)->GetArray(channel.name);
    if (channel.site == KF_OF_GRID || !first ||
        first->GetNumberOfComponents() != channel.components)
      continue;
    this->CurveOf.push_back(std::find_if(this->Curves.begin(), this->Curves.end(),
                                         [&](const Curve &curve) { return curve.First == first; }) -
                            this->Curves.begin());
    if (this->CurveOf.back() == this->Curves.size()) {
      this->Curves.push_back(
          {isPoints ? int{playback::Coordinates} : association, first, nullptr, false});
      budget -= 2.0 * sizeof(float) * keyCount * static_cast<double>(first->GetNumberOfValues());
    }
    const TupleList &tuples = this->Surface->Tuples[channel.piece][association];
    this->Requests.push_back({c, reinterpret_cast<const int64_t *>(tuples.From->GetPointer(0)),
                              reinterpret_cast<const int64_t *>(tuples.To->GetPointer(0)),
                              tuples.From->GetNumberOfIds(), isPoints ? this->Origin : nullptr,
                              nullptr, false});
  }
}

void ActBuilder::StartControls(int keyCount) {
  for (Curve &curve : this->Curves) {
    // Blocks that no request covers keep their first values.
    const int components = curve.First->GetNumberOfComponents();
    const vtkIdType tuples = curve.First->GetNumberOfTuples(), size = tuples * 2 * components;
    curve.Controls = NewArray<vtkFloatArray>(1, size * keyCount);
    float *controls = curve.Controls->GetPointer(0);
    for (vtkIdType i = 0; i < size; i++) {
      const int c = static_cast<int>(i % (vtkIdType{2} * components));
      controls[i] = c >= components
                        ? 0
                        : static_cast<float>(
                              curve.First->GetComponent(i / 2 / components, c) -
                              (curve.Association == playback::Coordinates ? this->Origin[c] : 0));
    }
    for (int key = 1; key < keyCount; key++)
      kf_copy(controls + key * size, controls, size * sizeof(float));
  }
}

void ActBuilder::AimRequests(int key, int keyCount) {
  for (size_t i = 0; i < this->Requests.size(); i++) {
    vtkFloatArray *controls = this->Curves[this->CurveOf[i]].Controls;
    this->Requests[i].controls =
        controls->GetPointer(controls->GetNumberOfValues() / keyCount * key);
  }
}

void ActBuilder::AddControls(double &budget, kf_progress progress) {
  const kf_key_run &keys = this->History.Keys;
  const int keyCount = keys.last + 1 - keys.first;
  this->ListCurves(keyCount, budget);
  if (budget < 0)
    throw Failure("The surface at all " + std::to_string(keyCount) +
                  " key frames does not fit in memory. Put a Kineflow Key Frame Reducer before the "
                  "interpolator, or raise its tolerance.");
  this->StartControls(keyCount);
  bool moves = !this->Requests.empty();
  Call(kf_holds_for_any, kf_series_team(kf_spline_series(this->Spline)), &moves);
  for (int key = keys.first; key <= keys.last && moves; key++) {
    Call(kf_report, progress, static_cast<double>(key) / (kf_spline_keys(this->Spline)->last + 1));
    this->AimRequests(key - keys.first, keyCount);
    Call(kf_gather_controls, this->Spline, &keys, key, this->History.Base->skeleton,
         this->Requests.data(), static_cast<int>(this->Requests.size()));
  }
  for (size_t i = 0; i < this->Requests.size(); i++)
    this->Curves[this->CurveOf[i]].Changes |= this->Requests[i].changes;
}

void ActBuilder::AddSources() {
  vtkFieldData *field = this->Act()->GetFieldData();
  for (size_t i = 0; i < this->Requests.size(); i++) {
    const Curve &curve = this->Curves[this->CurveOf[i]];
    const std::string name = playback::Sources(curve.Association, curve.Name());
    if (!field->HasArray(name.c_str()))
      field->AddArray(NewArray<vtkTypeInt64Array>(1, 0, name.c_str()));
    auto *sources = vtkTypeInt64Array::SafeDownCast(field->GetArray(name.c_str()));
    const kf_control_request &request = this->Requests[i];
    auto *to = sources->WritePointer(sources->GetNumberOfValues(), 2 + 2 * request.count);
    *to++ = request.channel;
    *to++ = request.count;
    std::copy_n(request.to, request.count, std::copy_n(request.from, request.count, to));
  }
}

void ActBuilder::AddRecords(const ModelFile &file, double &budget) {
  const kf_key_run &keys = this->History.Keys;
  const kf_skeleton *base = this->History.Base->skeleton;
  const ModelFile::Act &act = file.ActAt(keys.first);
  Expect(act.First == keys.first && act.Shape.step_count == keys.last + 1 - keys.first &&
             act.Shape.channel_count == base->channel_count,
         "its acts do not fit its meshes");
  const auto count = static_cast<int>(act.Landmarks.size());
  this->ListCurves(count, budget);
  if (this->Requests.empty())
    return;
  file.AddRecords(act, budget, this->Act()->GetFieldData());
  this->AddSources();
  this->StartControls(count);
  for (int i = 0; i < count; i++) {
    this->AimRequests(i, count);
    Call(kf_gather_step, file.Get(), act.First + act.Landmarks[i], base, this->Requests.data(),
         static_cast<int>(this->Requests.size()));
  }
  for (size_t i = 0; i < this->Requests.size(); i++)
    this->Curves[this->CurveOf[i]].Changes |= act.Moves[this->Requests[i].channel];
}

void ActBuilder::AddExtremes(const Curve &curve, vtkDataArray *extremes) {
  const int components = curve.First->GetNumberOfComponents();
  const bool isPoints = curve.Association == playback::Coordinates;
  const float *controls = curve.Controls->GetPointer(0);
  const auto found = std::make_unique<int64_t[][2]>(components + 1);
  kf_find_extreme_controls(controls, curve.Controls->GetNumberOfValues() / 2 / components,
                           components, found.get());
  std::vector<double> ranges;
  for (int row = 0; row < 2 * (components + 1); row++) {
    for (int c = 0; c < components; c++)
      extremes->SetComponent(row, c,
                             controls[2 * found[row / 2][row % 2] * components + c] +
                                 (isPoints ? this->Origin[c] : 0));
    if (row < 2 * components)
      ranges.push_back(extremes->GetComponent(row, row / 2));
  }
  const std::string name = curve.Name();
  AddValues(this->Act()->GetFieldData(), playback::Ranges(curve.Association, name), ranges.data(),
            2 * components);
  curve.Controls->SetName(playback::Controls(curve.Association, name).c_str());
  this->Act()->GetFieldData()->AddArray(curve.Controls);
}

vtkSmartPointer<vtkUnstructuredGrid> ActBuilder::Extremes() {
  auto grid = vtkSmartPointer<vtkUnstructuredGrid>::New();
  if (this->Act()->GetNumberOfCells() == 0)
    return grid;
  int rows = 1;
  for (const Curve &curve : this->Curves)
    rows = std::max(rows, 2 * (curve.First->GetNumberOfComponents() + 1));
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  grid->SetPoints(points);
  grid->Allocate(rows);
  for (int row = 0; row < rows; row++) {
    points->InsertNextPoint(this->Act()->GetPoint(0));
    grid->InsertNextCell(VTK_EMPTY_CELL, 0, nullptr);
  }
  for (const int association : Associations) {
    grid->GetAttributes(association)->CopyAllocate(this->Act()->GetAttributes(association), rows);
    for (int row = 0; row < rows; row++)
      grid->GetAttributes(association)
          ->CopyData(this->Act()->GetAttributes(association), vtkIdType{0}, row);
  }
  for (const Curve &curve : this->Curves)
    if (curve.Changes)
      this->AddExtremes(
          curve, curve.Association == playback::Coordinates
                     ? points->GetData()
                     : grid->GetAttributes(curve.Association)->GetArray(curve.First->GetName()));
  return grid;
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
  for (int key = 0; key <= kf_spline_keys(spline)->last;) {
    // A file's act also ends where another piece's mesh changes.
    const int lastStep = file ? key + file->ActAt(key).Shape.step_count - 1 : INT_MAX;
    ActBuilder builder(spline, key, lastStep, kf_stage_of(progress, 0, 0.3));
    if (file)
      builder.AddRecords(*file, budget);
    else
      builder.AddControls(budget, kf_stage_of(progress, 0.3, 1));
    model->SetBlock(model->GetNumberOfBlocks(), builder.Act());
    model->SetBlock(model->GetNumberOfBlocks(), builder.Extremes());
    GiveWidestRanges(builder.Act()->GetFieldData());
    key = builder.LastKey() + 1;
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
