#include "ActCurves.h"

#include "PlaybackFormat.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkTypeInt64Array.h>

#include <algorithm>
#include <numeric>

namespace kineflow {
namespace {

static_assert(sizeof(vtkIdType) == sizeof(int64_t),
              "Lists of ids are lent to the core as they are.");

int AssociationOf(const kf_channel &channel) {
  return channel.site == KF_ON_CELLS ? vtkDataObject::CELL : vtkDataObject::POINT;
}

// Blocks that no request covers keep their first values.
void StartControls(Curve &curve, int keyCount) {
  const int components = curve.First->GetNumberOfComponents();
  const vtkIdType size = 2 * curve.First->GetNumberOfValues();
  curve.Controls = NewArray<vtkFloatArray>(1, size * keyCount);
  float *controls = curve.Controls->GetPointer(0);
  LentArrays arrays;
  kf_resting_controls(arrays.Lend(curve.First), components <= 3 ? curve.Offset.data() : nullptr,
                      controls);
  for (int key = 1; key < keyCount; key++)
    kf_copy(controls + key * size, controls, size * sizeof(float));
}

} // namespace

std::string Curve::Name() const {
  return this->Association == playback::Coordinates ? "" : this->First->GetName();
}

std::vector<double> Curve::Extremes() const {
  const int components = this->First->GetNumberOfComponents();
  const float *controls = this->Controls->GetPointer(0);
  const auto found = std::make_unique<int64_t[][2]>(components + 1);
  kf_find_extreme_controls(controls, this->Controls->GetNumberOfValues() / 2 / components,
                           components, found.get());
  std::vector<double> tuples;
  for (int row = 0; row < 2 * (components + 1); row++)
    for (int c = 0; c < components; c++)
      tuples.push_back(controls[2 * found[row / 2][row % 2] * components + c] + this->OffsetOf(c));
  return tuples;
}

ActCurves::ActCurves(const ActSurface &surface, kf_spline *spline, const ModelFile *file,
                     double &budget, kf_progress progress)
    : Surface(surface) {
  if (file && this->CanStream(file->ActAt(surface.History.FirstStep)))
    this->AddRecords(*file, budget);
  else
    this->AddControls(spline, budget, progress);
}

bool ActCurves::CanStream(const ModelFile::Act &act) const {
  const ActHistory &history = this->Surface.History;
  const kf_skeleton &base = *history.Base->skeleton;
  if (act.First != history.FirstStep || act.First + act.Shape.step_count != history.NextStep)
    return false;
  Expect(act.Shape.channel_count == base.channel_count, "its acts do not fit its meshes");
  for (int c = 0; c < base.channel_count; c++)
    if (base.channels[c].site == KF_OF_GRID && act.Moves[c])
      return false;
  return true;
}

// Null if the surface has no such array.
Curve *ActCurves::CurveFor(const kf_channel &channel) {
  vtkPolyData *mesh = this->Surface.Mesh();
  const bool isPoints = channel.site == KF_COORDINATES || channel.site == KF_OF_GRID;
  vtkDataArray *first = isPoints
                            ? mesh->GetPoints()->GetData()
                            : mesh->GetAttributes(AssociationOf(channel))->GetArray(channel.name);
  if (!first || (!isPoints && first->GetNumberOfComponents() != channel.components))
    return nullptr;
  for (Curve &curve : this->Curves)
    if (curve.First == first)
      return &curve;
  return &this->Curves.emplace_back(isPoints
                                        ? Curve{playback::Coordinates, first, this->Surface.Origin}
                                        : Curve{AssociationOf(channel), first});
}

void ActCurves::AddGridMeasure(int channel, Curve *points, const kf_control_request &ofPoints) {
  const kf_snapshot &base = *this->Surface.History.Base;
  const kf_channel &own = base.skeleton->channels[channel];
  vtkDataSet *block = this->Surface.Blocks[own.piece];
  GridMeasure &measure = this->Measures.emplace_back();
  measure.Points = ofPoints;
  measure.Layout.measure = static_cast<kf_grid_measure>(std::ranges::find(GridMeasures, own.name) -
                                                        GridMeasures.begin());
  block->GetInformation()->Get(vtkDataObject::DATA_EXTENT(), measure.Layout.extent);
  if (auto *image = vtkImageData::SafeDownCast(block))
    std::copy_n(image->GetDirectionMatrix()->GetData(), 9, measure.Layout.direction);
  for (int c = 0; c < std::min(own.components, 3); c++)
    measure.Offset[c] = kf_value_in(base.channels[channel].values, own.is_double, c);
  measure.Tuples.resize(own.tuples);
  std::ranges::iota(measure.Tuples, 0);
  measure.Now.resize(2 * kf_value_count(&own));
  this->Requests.push_back({channel, measure.Tuples.data(), measure.Tuples.data(), own.tuples,
                            measure.Offset.data(), measure.Now.data(), false});
  this->Targets.emplace_back(points, &measure);
}

void ActCurves::ListRequests(bool withGrids) {
  const ActHistory &history = this->Surface.History;
  const kf_skeleton &base = *history.Base->skeleton;
  if (history.Keys.last == history.Keys.first || this->Surface.Mesh()->GetNumberOfCells() == 0)
    return;
  for (int c = 0; c < base.channel_count; c++) {
    const kf_channel &channel = base.channels[c];
    const bool isOfGrid = channel.site == KF_OF_GRID;
    Curve *curve =
        isOfGrid && (!withGrids || channel.components > 3) ? nullptr : this->CurveFor(channel);
    if (!curve)
      continue;
    const TupleList &tuples = this->Surface.TuplesOf(channel.piece, AssociationOf(channel));
    const kf_control_request request = {c,
                                        reinterpret_cast<int64_t *>(tuples.From->GetPointer(0)),
                                        reinterpret_cast<int64_t *>(tuples.To->GetPointer(0)),
                                        tuples.From->GetNumberOfIds(),
                                        channel.components <= 3 ? curve->Offset.data() : nullptr,
                                        nullptr,
                                        false};
    curve->IsDouble |= channel.is_double;
    if (isOfGrid) {
      this->AddGridMeasure(c, curve, request);
    } else {
      this->Requests.push_back(request);
      this->Targets.emplace_back(curve, nullptr);
    }
  }
}

void ActCurves::Reserve(int keyCount, double &budget) const {
  for (const Curve &curve : this->Curves)
    budget -=
        2.0 * sizeof(float) * keyCount * static_cast<double>(curve.First->GetNumberOfValues());
}

void ActCurves::Gather(int keyCount, const std::function<void(int)> &gatherKey) {
  for (Curve &curve : this->Curves)
    StartControls(curve, keyCount);
  for (int key = 0; key < keyCount; key++) {
    for (size_t i = 0; i < this->Requests.size(); i++) {
      const auto &[curve, measure] = this->Targets[i];
      (measure ? measure->Points : this->Requests[i]).controls =
          curve->Controls->GetPointer(2 * curve->First->GetNumberOfValues() * key);
    }
    gatherKey(key);
    for (size_t i = 0; i < this->Requests.size(); i++) {
      const auto &[curve, measure] = this->Targets[i];
      curve->Changes |= this->Requests[i].changes;
      if (measure && key == 0)
        measure->First = measure->Now;
      if (measure && this->Requests[i].changes)
        kf_move_with_grid(&measure->Layout, measure->First.data(), measure->Now.data(),
                          &measure->Points);
    }
  }
}

// Returns whether any array must be gathered again.
bool ActCurves::ChooseOffsets() {
  bool isAnyNarrow = false;
  for (Curve &curve : this->Curves) {
    if (!curve.Changes || !curve.IsDouble || curve.First->GetNumberOfComponents() != 1)
      continue;
    const std::vector<double> range = curve.Extremes();
    if (playback::IsNarrow(range.data())) {
      curve.Offset[0] = range[0];
      isAnyNarrow = true;
    }
  }
  return isAnyNarrow;
}

void ActCurves::AddControls(kf_spline *spline, double &budget, kf_progress progress) {
  const ActHistory &history = this->Surface.History;
  const int first = history.Keys.first, keyCount = history.Keys.last + 1 - first;
  this->ListRequests(true);
  this->Reserve(keyCount, budget);
  if (budget < 0)
    throw Failure("The surface at all " + std::to_string(keyCount) +
                  " key frames does not fit in memory. Put a Kineflow Key Frame Reducer before the "
                  "interpolator, or raise its tolerance.");
  const auto gatherIfAny = [&](bool isNeeded) {
    Call(kf_holds_for_any, kf_series_team(kf_spline_series(spline)), &isNeeded);
    if (!isNeeded)
      return;
    this->Gather(keyCount, [&](int key) {
      Call(kf_report, progress, (first + key) / (kf_spline_keys(spline)->last + 1.0));
      Call(kf_gather_controls, spline, &history.Keys, first + key, history.Base->skeleton,
           this->Requests.data(), static_cast<int>(this->Requests.size()));
    });
  };
  gatherIfAny(!this->Requests.empty());
  gatherIfAny(this->ChooseOffsets());
}

void ActCurves::AddSources() const {
  vtkFieldData *field = this->Surface.Mesh()->GetFieldData();
  for (size_t i = 0; i < this->Requests.size(); i++) {
    const Curve &curve = *this->Targets[i].first;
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

void ActCurves::AddRecords(const ModelFile &file, double &budget) {
  const ActHistory &history = this->Surface.History;
  const ModelFile::Act &act = file.ActAt(history.FirstStep);
  const auto count = static_cast<int>(act.Landmarks.size());
  this->ListRequests(false);
  if (this->Requests.empty())
    return;
  this->Reserve(count, budget);
  file.AddRecords(act, budget, this->Surface.Mesh()->GetFieldData());
  this->AddSources();
  for (kf_control_request &request : this->Requests)
    request.changes = act.Moves[request.channel];
  const auto gatherLandmark = [&](int i) {
    Call(kf_gather_step, file.Get(), act.First + act.Landmarks[i], history.Base->skeleton,
         this->Requests.data(), static_cast<int>(this->Requests.size()));
  };
  this->Gather(count, gatherLandmark);
  if (this->ChooseOffsets())
    this->Gather(count, gatherLandmark);
}

} // namespace kineflow
