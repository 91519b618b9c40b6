#include "vtkKineflowParticleTracer.h"

#include "TraceSession.h"
#include "vtkKineflowEmitter.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

#include <algorithm>

using namespace kineflow;

vtkStandardNewMacro(vtkKineflowParticleTracer);

vtkKineflowParticleTracer::vtkKineflowParticleTracer()
    : Session(std::make_unique<TraceSession>(this)) {
  const kf_trace_options defaults = kf_default_trace_options();
  this->LineTolerance = defaults.line_tolerance;
  this->Spacing = defaults.spacing;
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(3);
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

void vtkKineflowParticleTracer::AddIntegratedArray(const char *name) {
  this->IntegratedArrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkKineflowParticleTracer::ClearIntegratedArrays() {
  this->IntegratedArrays.clear();
  this->Modified();
}

void vtkKineflowParticleTracer::SetRegion(vtkKineflowEmitter *region) {
  if (std::exchange(this->Region, region) != region)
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
  try {
    team::Together(
        [&] { this->SuggestedEmitter = kineflow::SuggestEmitter(this->GetInputDataObject(0, 0)); });
  } catch (const std::exception &failure) {
    vtkErrorMacro(<< MessageOf(failure));
  }
}

double *vtkKineflowParticleTracer::GetSuggestedEmitter() { return this->SuggestedEmitter.data(); }

const char *vtkKineflowParticleTracer::GetSummary() { return this->Session->Summary().c_str(); }

void vtkKineflowParticleTracer::Modified() {
  this->SettingsTime.Modified();
  this->Superclass::Modified();
}

vtkMTimeType vtkKineflowParticleTracer::GetMTime() {
  return std::max({this->Superclass::GetMTime(), this->Emitter ? this->Emitter->GetMTime() : 0,
                   this->Region ? this->Region->GetMTime() : 0});
}

TraceSettings vtkKineflowParticleTracer::Settings() {
  const bool emits = this->Emitter && this->GetNumberOfInputConnections(1) == 0;
  const bool hasRegion = this->Region && this->ComputeResidenceTime;
  TraceSettings settings = {
      this->CommonSettings(), this->Direction == 2,
      emits ? this->Emitter->Describe() : kf_emitter{},
      std::max({this->SettingsTime.GetMTime(), emits ? this->Emitter->GetMTime() : 0,
                hasRegion ? this->Region->GetMTime() : 0}),
      this->Bursts};
  std::vector<std::string> &arrays = settings.Arrays.Sampled;
  const std::vector<std::string> &integrated = this->IntegratedArrays;
  for (const std::string &name : this->SampledArrays)
    if (!std::ranges::contains(integrated, name))
      arrays.push_back(name);
  kf_trace_options &options = settings.Options;
  options.measures = {this->ComputeSpeed,
                      this->ComputeVorticity,
                      this->ComputeShear,
                      this->ComputePathLength,
                      this->ComputeResidenceTime,
                      this->CountVisits,
                      hasRegion ? this->Region->Describe() : kf_emitter{},
                      static_cast<int>(arrays.size()),
                      static_cast<int>(integrated.size())};
  arrays.insert(arrays.end(), integrated.begin(), integrated.end());
  settings.Arrays.LabelsCells = this->CountVisits;
  options.type = static_cast<kf_trace_type>(this->TraceType);
  options.backward = this->Direction == 1;
  options.use_start_time = this->UseStartTime;
  options.start_time = this->StartTime;
  options.release_interval = this->ReleaseInterval;
  options.steady_duration = this->SteadyDuration;
  options.maximum_age = this->MaximumAge;
  options.maximum_particles = this->MaximumParticles;
  options.line_tolerance = this->LineTolerance;
  options.spacing = this->Spacing;
  options.tail_duration = this->TailDuration;
  options.maximum_length = this->MaximumLength;
  return settings;
}

int vtkKineflowParticleTracer::FillOutputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 2 ? "vtkUnstructuredGrid" : "vtkPolyData");
  return 1;
}

int vtkKineflowParticleTracer::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                  vtkInformationVector *outputs) {
  const std::vector<double> times = this->Session->Plan(this->Settings());
  for (int port = 0; port < this->GetNumberOfOutputPorts(); port++)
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
  return AnswerRequest(
      this, request, outputs,
      [&](std::optional<double> time) { this->Session->Trace(time, outputs); }, Ranks::Together);
}
