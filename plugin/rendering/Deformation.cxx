#include "Deformation.h"

#include <vtkPointData.h>

namespace kineflow {
namespace {

ControlArray DisplacementIn(const PlaybackAct &act, const std::string &name) {
  const ControlArray controls = act.Controls(vtkDataObject::POINT, name);
  return controls.Components == 3 ? controls : ControlArray();
}

kf_deformation_key HeldKey(const ControlArray &motion, const ControlArray &added, int index) {
  return {index < motion.HeldKeys ? motion.Held(index) : nullptr,
          index < added.HeldKeys ? added.Held(index) : nullptr};
}

vtkSmartPointer<vtkPoints> Displaced(vtkPoints *points, vtkDataArray *displacement, double scale) {
  const auto places = NewArray<vtkDoubleArray>(3, points->GetNumberOfPoints());
  LentArrays arrays;
  kf_displace(arrays.Lend(points->GetData()), arrays.Lend(displacement), scale,
              places->GetPointer(0));
  auto displaced = vtkSmartPointer<vtkPoints>::New();
  displaced->SetData(places);
  return displaced;
}

} // namespace

double AppliedShareOf(const std::string &array,
                      const std::vector<std::shared_ptr<const PlaybackAct>> &acts) {
  double sums[2] = {};
  for (const auto &act : acts) {
    const ControlArray motion = act->Controls(playback::Coordinates, "");
    const ControlArray added = DisplacementIn(*act, array);
    for (int key = 1; key < added.HeldKeys; key++)
      kf_compare_motion(HeldKey(motion, added, 0), HeldKey(motion, added, key), added.Tuples, sums);
  }
  return sums[1] > 0 ? sums[0] / sums[1] : 0;
}

Deformation::Deformation(const PlaybackAct &act, const Displacement &displacement)
    : Points(act.Surface()->GetPoints()), Motion(act.Controls(playback::Coordinates, "")),
      Added(DisplacementIn(act, displacement.Array)) {
  if (!this->Points)
    return;
  vtkDataArray *first = act.Surface()->GetPointData()->GetArray(displacement.Array.c_str());
  const bool isDisplaced = first && first->GetNumberOfComponents() == 3 &&
                           first->GetNumberOfTuples() == this->Points->GetNumberOfPoints();
  const double addedScale = displacement.Scale - displacement.AppliedShare;
  this->IsAsGiven = !isDisplaced && displacement.Scale == 1;
  if (isDisplaced && !this->Added)
    this->Points = Displaced(this->Points, first, addedScale);
  this->Plan = {this->Arrays.Lend(this->Points->GetData()),
                {act.Origin()[0], act.Origin()[1], act.Origin()[2]},
                HeldKey(this->Motion, this->Added, 0),
                isDisplaced ? 1 : displacement.Scale,
                addedScale};
}

void Deformation::FillControls(int key, std::vector<float> &controls) const {
  controls.resize(6 * this->Plan.rest.tuples);
  kf_deform(&this->Plan,
            {this->Motion ? this->Motion.AtKey(key) : nullptr,
             this->Added ? this->Added.AtKey(key) : nullptr},
            controls.data());
}

vtkBoundingBox Deformation::Bounds() const {
  if (this->Plan.rest.tuples == 0)
    return {};
  if (!this->Moves())
    return {this->Points->GetBounds()};
  if (this->IsAsGiven)
    return {this->Motion.Ranges};
  vtkBoundingBox box;
  std::vector<float> controls(6 * this->Plan.rest.tuples);
  for (int key = 0; key < std::max(this->Motion.HeldKeys, this->Added.HeldKeys); key++) {
    kf_deform(&this->Plan, HeldKey(this->Motion, this->Added, key), controls.data());
    int64_t extremes[4][2];
    kf_find_extreme_controls(controls.data(), this->Plan.rest.tuples, 3, extremes);
    double bounds[6];
    for (int i = 0; i < 6; i++)
      bounds[i] = controls[6 * extremes[i / 2][i % 2] + i / 2] + this->Plan.origin[i / 2];
    box.AddBounds(bounds);
  }
  return box;
}

} // namespace kineflow
