#include "vtkKineflowParticleTracer.h"

#include "TraceSession.h"
#include "vtkKineflowEmitter.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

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

vtkStandardNewMacro(vtkKineflowParticleTracer);

vtkKineflowParticleTracer::vtkKineflowParticleTracer()
    : Session(std::make_unique<TraceSession>(this)) {
  const kf_trace_options defaults = kf_default_trace_options();
  this->Integrator = defaults.integrator;
  this->Adaptive = defaults.adaptive;
  this->StepSize = defaults.step_size;
  this->Tolerance = defaults.tolerance;
  this->NumberOfPeriods = defaults.period_count;
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(2);
}

vtkKineflowParticleTracer::~vtkKineflowParticleTracer() = default;

void vtkKineflowParticleTracer::AddSampledArray(const char *name) {
  this->SampledArrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkKineflowParticleTracer::ClearSampledArrays() {
  this->SampledArrays.clear();
  this->Modified();
}

void vtkKineflowParticleTracer::AddWallBox(const double bounds[6]) {
  this->WallBoxes.insert(this->WallBoxes.end(), bounds, bounds + 6);
  this->Modified();
}

void vtkKineflowParticleTracer::ClearWallBoxes() {
  this->WallBoxes.clear();
  this->Modified();
}

void vtkKineflowParticleTracer::AddOpeningBox(const double bounds[6]) {
  this->OpeningBoxes.insert(this->OpeningBoxes.end(), bounds, bounds + 6);
  this->Modified();
}

void vtkKineflowParticleTracer::ClearOpeningBoxes() {
  this->OpeningBoxes.clear();
  this->Modified();
}

void vtkKineflowParticleTracer::SetEmitter(vtkKineflowEmitter *emitter) {
  if (std::exchange(this->Emitter, emitter) != emitter)
    this->Modified();
}

void vtkKineflowParticleTracer::AddBurst(const double burst[12]) {
  std::copy_n(burst, 12, this->Bursts.emplace_back().begin());
  this->Superclass::Modified();
}

void vtkKineflowParticleTracer::ClearBursts() {
  this->Bursts.clear();
  this->Superclass::Modified();
}

void vtkKineflowParticleTracer::SuggestEmitter() {
  this->SuggestedEmitter = kineflow::SuggestEmitter(this->GetInputDataObject(0, 0));
}

double *vtkKineflowParticleTracer::GetSuggestedEmitter() { return this->SuggestedEmitter.data(); }

const char *vtkKineflowParticleTracer::GetSummary() { return this->Session->Summary().c_str(); }

void vtkKineflowParticleTracer::Modified() {
  this->SettingsTime.Modified();
  this->Superclass::Modified();
}

vtkMTimeType vtkKineflowParticleTracer::GetMTime() {
  return std::max(this->Superclass::GetMTime(), this->Emitter ? this->Emitter->GetMTime() : 0);
}

TraceSettings vtkKineflowParticleTracer::Settings() {
  kf_trace_options options = {};
  options.integrator = static_cast<kf_integrator>(this->Integrator);
  options.adaptive = this->Adaptive;
  options.step_size = this->StepSize;
  options.tolerance = this->Tolerance;
  options.backward = this->Backward;
  options.use_start_time = this->UseStartTime;
  options.start_time = this->StartTime;
  options.release_interval = this->ReleaseInterval;
  options.period = this->Period;
  options.period_count = this->NumberOfPeriods;
  options.steady_duration = this->SteadyDuration;
  options.maximum_age = this->MaximumAge;
  options.maximum_particles = this->MaximumParticles;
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
  const bool emits = this->Emitter && this->GetNumberOfInputConnections(1) == 0;
  return {options,
          {name ? name : "", onCells},
          this->SampledArrays,
          static_cast<DeviceChoice>(this->Device),
          this->MemoryBudget * 1e6,
          emits ? this->Emitter->Describe() : kf_emitter{},
          std::max(this->SettingsTime.GetMTime(), emits ? this->Emitter->GetMTime() : 0),
          this->Bursts};
}

int vtkKineflowParticleTracer::FillInputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port == 1);
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkKineflowParticleTracer::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                  vtkInformationVector *outputs) {
  const std::vector<double> times = this->Session->Plan(this->Settings());
  for (int port = 0; port < 2; port++)
    OfferTimes(outputs->GetInformationObject(port), times);
  return 1;
}

int vtkKineflowParticleTracer::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                   vtkInformationVector *) {
  for (int port = 0; port < 2; port++)
    if (this->GetNumberOfInputConnections(port) > 0)
      Upstream(this, port).RequestNothingNew(this->Session->FirstStepTime());
  return 1;
}

int vtkKineflowParticleTracer::RequestData(vtkInformation *request, vtkInformationVector **,
                                           vtkInformationVector *outputs) {
  return AnswerRequest(this, request, outputs,
                       [&](std::optional<double> time) { this->Session->Trace(time, outputs); });
}
