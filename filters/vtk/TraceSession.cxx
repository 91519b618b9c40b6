#include "TraceSession.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkPolyData.h>

#include <algorithm>

namespace kineflow {

void TraceSession::Refresh(const TraceSettings &settings) {
  const Upstream input(this->Filter, 0);
  const bool flowHolds =
      this->Flow && this->Flow->Matches(input, settings.Velocity, settings.Sampled);
  if (flowHolds && this->Tracer && this->FilterVersion == this->Filter->GetMTime() &&
      this->SeedVersion == Upstream(this->Filter, 1).Version())
    return;
  this->Tracer.reset();
  if (!flowHolds)
    this->Flow = std::make_unique<FlowCache>(input, settings.Velocity, settings.Sampled);
  this->Settings = settings;
  this->FilterVersion = this->Filter->GetMTime();
  const std::vector<double> &times = this->Flow->Times();
  kf_trace_options &options = this->Settings.Options;
  if (options.steady_duration == 0)
    options.steady_duration = times.size() < 2 ? this->Flow->SuggestDuration(input) : 1;
  Call(kf_timeline_init, &this->Timeline, times.data(), static_cast<int>(times.size()), &options);
}

std::vector<double> TraceSession::Plan(const TraceSettings &settings) {
  try {
    this->Refresh(settings);
    std::vector<double> times(kf_timeline_frames(&this->Timeline, nullptr));
    kf_timeline_frames(&this->Timeline, times.data());
    this->PlanningError.clear();
    return times;
  } catch (const std::exception &failure) {
    this->PlanningError = MessageOf(failure);
    return {};
  }
}

std::optional<double> TraceSession::FirstStepTime() const {
  if (!this->PlanningError.empty())
    return std::nullopt;
  return this->Flow->TimeOf(kf_timeline_leg(&this->Timeline, 0).steps[0]);
}

void TraceSession::StartTracer() {
  const Upstream seedSource(this->Filter, 1);
  vtkDataObject *seedData = seedSource.Pull(this->Timeline.start);
  if (!seedData)
    throw Failure("The seeds could not be read.");
  LentArrays arrays;
  std::vector<kf_array> seeds;
  for (vtkDataSet *dataSet : DataSetsIn(seedData))
    seeds.push_back(arrays.LendPoints(dataSet));
  const kf_tracer_setup setup = {this->Flow->Get(),
                                 seeds.data(),
                                 static_cast<int>(seeds.size()),
                                 this->Settings.Options,
                                 OpenDevice(this->Settings.Device),
                                 this->Settings.Device == DeviceChoice::Auto};
  kf_tracer *tracer = nullptr;
  Call(kf_tracer_create, &setup, &tracer);
  this->Tracer.reset(tracer);
  this->SeedVersion = seedSource.Version();

  double budget = this->Settings.MemoryBudget;
  if (!(budget > 0))
    budget = HostMemory() / 4;
  const auto half = static_cast<size_t>(std::min(budget, 1e18) / 2);
  kf_flow_set_budget(this->Flow->Get(), half);
  kf_tracer_set_checkpoint_budget(tracer, half);
}

void TraceSession::Seek(double time) {
  const bool hadFallenBack = kf_tracer_fallback_reason(this->Tracer.get()) != nullptr;
  for (;;) {
    int step = KF_NO_STEP;
    Call(kf_tracer_seek, this->Tracer.get(), time, ProgressOf(this->Filter), &step);
    if (step == KF_NO_STEP)
      break;
    this->Flow->Supply(Upstream(this->Filter, 0), step);
  }
  const char *reason = kf_tracer_fallback_reason(this->Tracer.get());
  if (reason && !hadFallenBack)
    vtkWarningWithObjectMacro(this->Filter, << reason << " Tracing on the CPU instead.");
}

void TraceSession::Trace(std::optional<double> requested, vtkInformationVector *outputs) {
  if (!this->PlanningError.empty())
    throw Failure(this->PlanningError);
  if (!this->Tracer)
    this->StartTracer();
  const double time = requested.value_or(this->Timeline.start);
  this->Seek(time);
  kf_frame frame;
  Call(kf_tracer_frame, this->Tracer.get(), &frame);
  const Owned<kf_frame, kf_frame_destroy> owner(&frame);
  const std::string &velocity = this->Flow->VelocityName();
  for (int port = 0; port < 2; port++) {
    vtkPolyData *output = vtkPolyData::GetData(outputs, port);
    this->Outputs[port].Fill(port == 0 ? frame.alive : frame.ended,
                             velocity.empty() ? "Velocity" : velocity, output);
    NameBackend(kf_tracer_backend(this->Tracer.get()), output);
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
  }
  for (int i = 0; i < frame.sampled_count; i++) {
    const std::string &name = this->Settings.Sampled[i];
    if (this->AccountedFor.insert(name).second && !frame.sampled[i].data)
      vtkWarningWithObjectMacro(this->Filter, "At time " << time
                                                         << " the input has no array named '"
                                                         << name << "' to sample.");
    ParticleOutput::AddSampled(frame.sampled[i], name, vtkPolyData::GetData(outputs, 0));
  }
}

} // namespace kineflow
