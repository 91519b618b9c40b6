#include "PlaybackAct.h"

#include <vtkDataSetAttributes.h>
#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkFloatArray.h>

#include <algorithm>
#include <numeric>

namespace kineflow {
namespace {

std::vector<double> ValuesOf(vtkPolyData *data, const std::string &name) {
  vtkDataArray *array = data->GetFieldData()->GetArray(name.c_str());
  if (!array)
    return {};
  std::vector<double> values(array->GetNumberOfTuples());
  for (size_t i = 0; i < values.size(); i++)
    values[i] = array->GetComponent(static_cast<vtkIdType>(i), 0);
  return values;
}

vtkDataArray *ArrayOf(vtkPolyData *data, int association, const std::string &name) {
  return association == playback::Coordinates
             ? (data->GetPoints() ? data->GetPoints()->GetData() : nullptr)
             : data->GetAttributes(association)->GetArray(name.c_str());
}

int CountUpTo(const std::vector<double> &values, double value) {
  return static_cast<int>(std::ranges::upper_bound(values, value) - values.begin());
}

} // namespace

PlaybackAct::PlaybackAct(vtkPolyData *surface)
    : Data(surface), StepTimes(ValuesOf(surface, playback::StepTimes)),
      KeyTimes(ValuesOf(surface, playback::KeyTimes)), Counting(this->KeyTimes.size()) {
  std::ranges::iota(this->Counting, 0);
  if (ValuesOf(surface, playback::Knots) == std::vector<double>{KF_UNIFORM_KNOTS})
    this->Knots = KF_UNIFORM_KNOTS;
  if (const auto origin = ValuesOf(surface, playback::Origin); origin.size() == 3)
    std::copy_n(origin.begin(), 3, this->OriginValues);
}

Moment PlaybackAct::At(double time) const {
  if (this->KeyCount() < 2 || this->StepTimes.empty())
    return {};
  const int step =
      kf_step_at(this->StepTimes.data(), static_cast<int>(this->StepTimes.size()), &time);
  const int key = std::clamp(CountUpTo(this->KeyTimes, time) - 1, 0, this->KeyCount() - 2);
  const kf_key_run run = {this->KeyTimes.data(), this->Counting.data(), 0, this->KeyCount() - 1,
                          this->Knots};
  const kf_blend_weights weights = kf_blend_weights_at(&run, key, time);
  return {step,
          key,
          {static_cast<float>(weights.rise), static_cast<float>(weights.slopes[0]),
           static_cast<float>(weights.slopes[1]), static_cast<float>(weights.run_on)}};
}

ControlArray PlaybackAct::Controls(int association, const std::string &name) const {
  vtkFieldData *field = this->Data->GetFieldData();
  auto *controls =
      vtkFloatArray::SafeDownCast(field->GetArray(playback::Controls(association, name).c_str()));
  auto *ranges =
      vtkDoubleArray::SafeDownCast(field->GetArray(playback::Ranges(association, name).c_str()));
  vtkDataArray *first = ArrayOf(this->Data, association, name);
  // A filter on the way may have changed the surface and kept the field data.
  if (!controls || !ranges || !first || this->KeyCount() < 2 || first->GetNumberOfTuples() == 0 ||
      ranges->GetNumberOfValues() != vtkIdType{2} * first->GetNumberOfComponents())
    return {};
  const auto held = std::div(controls->GetNumberOfValues(), 2 * first->GetNumberOfValues());
  if (held.rem != 0 || held.quot == 0 || (held.quot != this->KeyCount() && !this->IsStreamed()))
    return {};
  ControlArray array = {controls->GetPointer(0), first->GetNumberOfComponents(),
                        first->GetNumberOfTuples(), ranges->GetPointer(0),
                        static_cast<int>(held.quot)};
  if (const auto offset = ValuesOf(this->Data, playback::Offset(association, name));
      !offset.empty())
    array.Offset = offset[0];
  if (!this->IsStreamed())
    return array;
  const double offsets[3] = {array.Offset};
  const std::string sources = playback::Sources(association, name);
  if (!(array.Stream = this->Streams[sources].lock()))
    this->Streams[sources] = array.Stream = std::make_shared<ControlStream>(
        field, sources, this->KeyTimes,
        association == playback::Coordinates ? this->Origin()
        : array.Components == 1              ? offsets
                                             : nullptr,
        kf_stream_plan{{}, nullptr, 0, array.Components, array.Tuples, array.Values});
  return array;
}

bool PlaybackAct::IsStreamed() const {
  return this->Data->GetFieldData()->HasArray(playback::Records);
}

vtkDataArray *PlaybackAct::Lives() const {
  vtkDataArray *lives = this->Data->GetFieldData()->GetArray(playback::Lives);
  return lives && lives->GetNumberOfComponents() == 2 &&
                 lives->GetNumberOfTuples() == this->Data->GetNumberOfCells()
             ? lives
             : nullptr;
}

int PlaybackAct::VersionAt(int association, const std::string &name, int step) const {
  return CountUpTo(ValuesOf(this->Data, playback::VersionSteps(association, name)), step) - 1;
}

vtkSmartPointer<vtkDataArray> PlaybackAct::Version(int association, const std::string &name,
                                                   int version) const {
  vtkDataArray *first = ArrayOf(this->Data, association, name);
  vtkDataArray *versions =
      this->Data->GetFieldData()->GetArray(playback::Versions(association, name).c_str());
  if (version < 0 || !first || !versions ||
      versions->GetNumberOfValues() < (version + 1) * first->GetNumberOfValues())
    return first;
  auto values = vtk::TakeSmartPointer(first->NewInstance());
  values->DeepCopy(first);
  values->InsertTuples(0, first->GetNumberOfTuples(), version * first->GetNumberOfTuples(),
                       versions);
  return values;
}

} // namespace kineflow
