#include "vtkKineflowParticleTracer.h"

#include "FlowCache.h"
#include "ParticleOutput.h"

#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>
#include <vtksys/SystemInformation.hxx>

#include <algorithm>

using namespace kineflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

// What the filter keeps from one request to the next.
class vtkKineflowParticleTracer::Trace {
public:
  explicit Trace(vtkKineflowParticleTracer *filter) : Filter(filter) {}

  // Drops what a change has made stale, and lays out the timeline.
  void Plan();
  void Seek(double time);
  void Write(vtkInformationVector *outputs);
  std::optional<double> FirstStepTime() const;

  kf_timeline Timeline = {};
  std::string PlanningError = "The pipeline's information is out of date.";
  std::unique_ptr<FlowCache> Flow;
  Owned<kf_tracer, kf_tracer_destroy> Tracer;

private:
  ArrayName ChosenVelocity() const;
  kf_trace_options ChosenOptions() const;
  kf_device *OpenDevice() const;
  void StartTracer();

  vtkKineflowParticleTracer *Filter;
  kf_trace_options Options = {};
  vtkMTimeType FilterVersion = 0;
  std::pair<const void *, vtkMTimeType> SeedVersion;
  ParticleOutput Outputs[2];
};

ArrayName vtkKineflowParticleTracer::Trace::ChosenVelocity() const {
  vtkInformation *choice = this->Filter->GetInputArrayInformation(0);
  const char *name = choice->Get(vtkDataObject::FIELD_NAME());
  return {name ? name : "", choice->Get(vtkDataObject::FIELD_ASSOCIATION()) ==
                                vtkDataObject::FIELD_ASSOCIATION_CELLS};
}

kf_trace_options vtkKineflowParticleTracer::Trace::ChosenOptions() const {
  const vtkKineflowParticleTracer &filter = *this->Filter;
  kf_trace_options options = kf_default_trace_options();
  options.integrator = static_cast<kf_integrator>(filter.Integrator);
  options.adaptive = filter.Adaptive;
  options.step_size = filter.StepSize;
  options.tolerance = filter.Tolerance;
  options.backward = filter.Backward;
  options.use_start_time = filter.UseStartTime;
  options.start_time = filter.StartTime;
  options.release_interval = filter.ReleaseInterval;
  options.period = filter.Period;
  options.period_count = filter.NumberOfPeriods;
  options.maximum_age = filter.MaximumAge;
  options.maximum_particles = filter.MaximumParticles;
  if (filter.SteadyDuration != 0)
    options.steady_duration = filter.SteadyDuration;
  else if (this->Flow->Times().size() < 2)
    options.steady_duration = this->Flow->SuggestDuration(Upstream(this->Filter, 0));
  return options;
}

void vtkKineflowParticleTracer::Trace::Plan() {
  const Upstream input(this->Filter, 0);
  const ArrayName velocity = this->ChosenVelocity();
  const bool flowHolds =
      this->Flow && this->Flow->Matches(input, velocity, this->Filter->SampledArrays);
  if (flowHolds && this->Tracer && this->FilterVersion == this->Filter->GetMTime() &&
      this->SeedVersion == Upstream(this->Filter, 1).Version())
    return;
  this->Tracer.reset();
  if (!flowHolds)
    this->Flow = std::make_unique<FlowCache>(input, velocity, this->Filter->SampledArrays);
  this->Options = this->ChosenOptions();
  this->FilterVersion = this->Filter->GetMTime();
  Call(kf_timeline_init, &this->Timeline, this->Flow->Times().data(),
       static_cast<int>(this->Flow->Times().size()), &this->Options);
}

std::optional<double> vtkKineflowParticleTracer::Trace::FirstStepTime() const {
  if (!this->PlanningError.empty())
    return std::nullopt;
  return this->Flow->TimeOf(kf_timeline_leg(&this->Timeline, 0).steps[0]);
}

kf_device *vtkKineflowParticleTracer::Trace::OpenDevice() const {
  kf_device *device = nullptr;
  kf_error whyNot;
  if (this->Filter->Device == DEVICE_CUDA)
    Call(kf_open_cuda, &device);
  else if (this->Filter->Device == DEVICE_CPU || kf_open_cuda(&device, &whyNot) != KF_OK)
    Call(kf_open_cpu, kf_widest_instruction_set(), &device);
  return device;
}

void vtkKineflowParticleTracer::Trace::StartTracer() {
  const Upstream seedSource(this->Filter, 1);
  vtkDataObject *seedData = seedSource.Pull(this->Timeline.start);
  if (!seedData)
    throw Failure("The seeds could not be read.");
  LentArrays arrays;
  std::vector<kf_array> seeds;
  for (vtkDataSet *dataSet : DataSetsIn(seedData))
    seeds.push_back(arrays.LendPoints(dataSet));
  const kf_tracer_setup setup = {
      this->Flow->Get(), seeds.data(),       static_cast<int>(seeds.size()),
      this->Options,     this->OpenDevice(), this->Filter->Device == DEVICE_AUTO};
  kf_tracer *tracer = nullptr;
  Call(kf_tracer_create, &setup, &tracer);
  this->Tracer.reset(tracer);
  this->SeedVersion = seedSource.Version();

  const double chosen = this->Filter->MemoryBudget * 1e6;
  const double hostBytes =
      1024.0 * static_cast<double>(vtksys::SystemInformation().GetProcMemoryAvailable());
  const auto half = static_cast<size_t>(std::min(chosen > 0 ? chosen : hostBytes / 4, 1e18) / 2);
  kf_flow_set_budget(this->Flow->Get(), half);
  kf_tracer_set_checkpoint_budget(tracer, half);
}

void vtkKineflowParticleTracer::Trace::Seek(double time) {
  if (!this->PlanningError.empty())
    throw Failure(this->PlanningError);
  if (!this->Tracer)
    this->StartTracer();
  const kf_progress progress = {[](void *context, double fraction) {
                                  auto *filter = static_cast<vtkAlgorithm *>(context);
                                  filter->UpdateProgress(fraction);
                                  return !filter->CheckAbort();
                                },
                                this->Filter};
  const bool hadFallenBack = kf_tracer_fallback_reason(this->Tracer.get()) != nullptr;
  for (;;) {
    int step = KF_NO_STEP;
    Call(kf_tracer_seek, this->Tracer.get(), time, progress, &step);
    if (step == KF_NO_STEP)
      break;
    this->Flow->Supply(Upstream(this->Filter, 0), step);
  }
  const char *reason = kf_tracer_fallback_reason(this->Tracer.get());
  if (reason && !hadFallenBack)
    vtkWarningWithObjectMacro(this->Filter, << reason << " Tracing on the CPU instead.");
}

void vtkKineflowParticleTracer::Trace::Write(vtkInformationVector *outputs) {
  kf_frame frame;
  Call(kf_tracer_frame, this->Tracer.get(), &frame);
  const Owned<kf_frame, kf_frame_destroy> owner(&frame);
  vtkNew<vtkStringArray> backend;
  backend->SetName("Backend");
  backend->InsertNextValue(kf_tracer_backend(this->Tracer.get()));
  const std::string &velocity = this->Flow->VelocityName();
  for (int port = 0; port < 2; port++) {
    vtkPolyData *output = vtkPolyData::GetData(outputs, port);
    this->Outputs[port].Fill(port == 0 ? frame.alive : frame.ended,
                             velocity.empty() ? "Velocity" : velocity, output);
    output->GetFieldData()->AddArray(backend);
  }
  for (int i = 0; i < frame.sampled_count; i++)
    ParticleOutput::AddSampled(frame.sampled[i], this->Filter->SampledArrays[i],
                               vtkPolyData::GetData(outputs, 0));
}

vtkStandardNewMacro(vtkKineflowParticleTracer);

vtkKineflowParticleTracer::vtkKineflowParticleTracer() : State(std::make_unique<Trace>(this)) {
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

double vtkKineflowParticleTracer::GetNumberOfAttempts() {
  return this->State->Tracer ? static_cast<double>(kf_tracer_attempts(this->State->Tracer.get()))
                             : 0;
}

int vtkKineflowParticleTracer::FillInputPortInformation(int, vtkInformation *info) {
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

// A failure here would leave the last output on screen, so RequestData reports it.
int vtkKineflowParticleTracer::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                  vtkInformationVector *outputs) {
  std::vector<double> times;
  try {
    this->State->Plan();
    this->State->PlanningError.clear();
    times.resize(kf_timeline_frames(&this->State->Timeline, nullptr));
    kf_timeline_frames(&this->State->Timeline, times.data());
  } catch (const std::exception &failure) {
    this->State->PlanningError = MessageOf(failure);
  }
  for (int port = 0; port < 2; port++)
    OfferTimes(outputs->GetInformationObject(port), times);
  return 1;
}

int vtkKineflowParticleTracer::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                   vtkInformationVector *) {
  for (int port = 0; port < 2; port++)
    Upstream(this, port).RequestNothingNew(this->State->FirstStepTime());
  return 1;
}

int vtkKineflowParticleTracer::RequestData(vtkInformation *request, vtkInformationVector **,
                                           vtkInformationVector *outputs) {
  vtkInformation *asked =
      outputs->GetInformationObject(std::max(request->Get(Pipeline::FROM_OUTPUT_PORT()), 0));
  const double time = asked->Has(Pipeline::UPDATE_TIME_STEP())
                          ? asked->Get(Pipeline::UPDATE_TIME_STEP())
                          : this->State->Timeline.start;
  try {
    if (asked->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1)
      throw Failure("The tracer needs the whole mesh, so it runs on one MPI rank only.");
    this->State->Seek(time);
    this->State->Write(outputs);
  } catch (const std::exception &exception) {
    const auto *failure = dynamic_cast<const Failure *>(&exception);
    if (failure && failure->Status == KF_CANCELLED)
      return 1;
    vtkErrorMacro(<< MessageOf(exception));
    return 0;
  }
  for (int port = 0; port < 2; port++)
    vtkDataObject::GetData(outputs, port)
        ->GetInformation()
        ->Set(vtkDataObject::DATA_TIME_STEP(), time);
  return 1;
}
