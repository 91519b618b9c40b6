#include "vtkKineflowFlowAlgorithm.h"

#include "FlowCache.h"
#include "TeamExecutive.h"

#include <vtkInformation.h>

#include <algorithm>
#include <cstring>

using namespace kineflow;

namespace {

// The count may exceed the room, which the core then reports.
kf_box_list BoxList(const std::vector<double> &bounds) {
  kf_box_list boxes = {{}, static_cast<int>(bounds.size() / 6)};
  for (size_t i = 0; i < bounds.size() && i / 6 < KF_MAX_BOXES; i++)
    boxes.bounds[i / 6][i % 6] = bounds[i];
  return boxes;
}

} // namespace

vtkKineflowFlowAlgorithm::vtkKineflowFlowAlgorithm() {
  const kf_trace_options defaults = kf_default_trace_options();
  this->Integrator = defaults.integrator;
  this->Adaptive = defaults.adaptive;
  this->StepSize = defaults.step_size;
  this->Tolerance = defaults.tolerance;
  this->NumberOfPeriods = defaults.period_count;
}

void vtkKineflowFlowAlgorithm::AddWallBox(const double bounds[6]) {
  this->WallBoxes.insert(this->WallBoxes.end(), bounds, bounds + 6);
  this->Modified();
}

void vtkKineflowFlowAlgorithm::ClearWallBoxes() {
  this->WallBoxes.clear();
  this->Modified();
}

void vtkKineflowFlowAlgorithm::AddOpeningBox(const double bounds[6]) {
  this->OpeningBoxes.insert(this->OpeningBoxes.end(), bounds, bounds + 6);
  this->Modified();
}

void vtkKineflowFlowAlgorithm::ClearOpeningBoxes() {
  this->OpeningBoxes.clear();
  this->Modified();
}

FlowSettings vtkKineflowFlowAlgorithm::CommonSettings() {
  kf_trace_options options = kf_default_trace_options();
  options.integrator = static_cast<kf_integrator>(this->Integrator);
  options.adaptive = this->Adaptive;
  options.step_size = this->StepSize;
  options.tolerance = this->Tolerance;
  options.period = this->Period;
  options.period_count = this->NumberOfPeriods;
  kf_boundary_options &boundaries = options.boundaries;
  boundaries.kind = static_cast<kf_boundary_kind>(this->Boundaries);
  boundaries.walls = BoxList(this->WallBoxes);
  boundaries.openings = BoxList(this->OpeningBoxes);
  boundaries.angle = this->PeriodicAngle;
  std::memcpy(boundaries.translations, this->PeriodicTranslations, sizeof boundaries.translations);
  std::copy_n(this->PeriodicAxis, 3, boundaries.axis);
  std::copy_n(this->PeriodicCenter, 3, boundaries.centre);

  vtkInformation *choice = this->GetInputArrayInformation(0);
  const char *name = choice->Get(vtkDataObject::FIELD_NAME());
  const bool onCells =
      choice->Get(vtkDataObject::FIELD_ASSOCIATION()) == vtkDataObject::FIELD_ASSOCIATION_CELLS;
  return {options,
          {{name ? name : "", onCells}, {}, false},
          static_cast<DeviceChoice>(this->Device),
          this->SpreadParticles,
          this->MemoryBudget * 1e6};
}

vtkExecutive *vtkKineflowFlowAlgorithm::CreateDefaultExecutive() { return TeamExecutive::New(); }

int vtkKineflowFlowAlgorithm::FillInputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port == 1);
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}
