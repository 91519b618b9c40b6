#include "TraceSession.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkPolyData.h>

#include <vtkTimerLog.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace kineflow {

void TraceSession::Refresh(const TraceSettings &settings) {
  const Upstream input(this->Filter, 0);
  const bool flowHolds =
      this->Flow && this->Flow->Matches(input, settings.Velocity, settings.Sampled);
  const std::vector<Burst> &known = this->Settings.Bursts;
  const size_t kept =
      std::mismatch(known.begin(), known.end(), settings.Bursts.begin(), settings.Bursts.end())
          .first -
      known.begin();
  this->Bursts.resize(std::min(kept, this->Bursts.size()));
  this->Settings.Bursts = settings.Bursts;
  if (flowHolds && this->Seeded.Tracer && this->Settings.Version == settings.Version &&
      this->SeedVersion == this->PresentSeedVersion())
    return;
  this->OnDevice.reset();
  this->Seeded.Tracer.reset();
  this->Bursts.clear();
  if (!flowHolds)
    this->Flow = std::make_unique<FlowCache>(input, settings.Velocity, settings.Sampled);
  this->Settings = settings;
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

std::pair<const void *, vtkMTimeType> TraceSession::PresentSeedVersion() const {
  if (this->Filter->GetNumberOfInputConnections(1) == 0)
    return {};
  return Upstream(this->Filter, 1).Version();
}

void TraceSession::Start(Cohort &cohort, const std::vector<kf_array> &seeds,
                         const kf_trace_options &options, bool isBurst) {
  // Each tracer on a GPU has its own copy of the steps there, which few particles do not repay.
  const DeviceChoice device =
      isBurst && seeds.front().tuples < 100000 ? DeviceChoice::Cpu : this->Settings.Device;
  const kf_tracer_setup setup = {this->Flow->Get(),
                                 seeds.data(),
                                 static_cast<int>(seeds.size()),
                                 options,
                                 OpenDevice(device),
                                 device == DeviceChoice::Auto,
                                 isBurst};
  kf_tracer *tracer = nullptr;
  Call(kf_tracer_create, &setup, &tracer);
  cohort.Tracer.reset(tracer);
  const double budget =
      this->Settings.MemoryBudget > 0 ? this->Settings.MemoryBudget : HostMemory() / 4;
  const auto half = static_cast<size_t>(std::min(budget, 1e18) / 2);
  kf_flow_set_budget(this->Flow->Get(), half);
  kf_tracer_set_checkpoint_budget(tracer, isBurst ? half / 64 : half);
}

void TraceSession::StartSeeds() {
  this->Domain =
      this->Flow->BoundsAt(Upstream(this->Filter, 0), kf_timeline_leg(&this->Timeline, 0).steps[0]);
  LentArrays arrays;
  std::vector<kf_array> seeds;
  std::vector<kf_point> emitted;
  if (this->Filter->GetNumberOfInputConnections(1) == 0) {
    emitted = Emit(this->Settings.Emitter, this->Domain);
    seeds.push_back({emitted.data(), KF_FLOAT64, 3, this->Settings.Emitter.count});
  } else if (vtkDataObject *data = Upstream(this->Filter, 1).Pull(this->Timeline.start)) {
    for (vtkDataSet *dataSet : DataSetsIn(data))
      seeds.push_back(arrays.LendPoints(dataSet));
  } else {
    throw Failure("The seeds could not be read.");
  }
  this->Start(this->Seeded, seeds, this->Settings.Options, false);
  this->SeedVersion = this->PresentSeedVersion();
}

// A burst is kept within the time that is traced.
void TraceSession::StartBurst(const Burst &burst) {
  kf_trace_options options = this->Settings.Options;
  options.use_start_time = true;
  options.start_time = kf_time_after(
      &this->Timeline, kf_clamp(kf_elapsed_at(&this->Timeline, burst[0]), 0, this->Timeline.limit));
  options.release_interval = 0;
  options.maximum_particles = 0;
  const std::vector<kf_point> seeds = Emit(EmitterOf(burst), this->Domain);
  Cohort cohort;
  this->Start(cohort, {{seeds.data(), KF_FLOAT64, 3, static_cast<int64_t>(seeds.size())}}, options,
              true);
  this->Bursts.push_back(std::move(cohort));
}

void TraceSession::Seek(kf_tracer *tracer, double time) {
  const bool hadFallenBack = kf_tracer_fallback_reason(tracer) != nullptr;
  for (;;) {
    int step = KF_NO_STEP;
    Call(kf_tracer_seek, tracer, time, ProgressOf(this->Filter), &step);
    if (step == KF_NO_STEP)
      break;
    this->Flow->Supply(Upstream(this->Filter, 0), step);
  }
  const char *reason = kf_tracer_fallback_reason(tracer);
  if (reason && !hadFallenBack)
    vtkWarningWithObjectMacro(this->Filter, << reason << " Tracing on the CPU instead.");
}

void TraceSession::Fill(Cohort &cohort, double time, vtkPolyData *const outputs[2]) {
  this->Seek(cohort.Tracer.get(), time);
  kf_frame frame;
  Call(kf_tracer_frame, cohort.Tracer.get(), &frame);
  const Owned<kf_frame, kf_frame_destroy> owner(&frame);
  const std::string &velocity = this->Flow->VelocityName();
  for (int port = 0; port < 2; port++)
    cohort.Outputs[port].Fill(port == 0 ? frame.alive : frame.ended,
                              velocity.empty() ? "Velocity" : velocity, outputs[port]);
  for (int i = 0; i < frame.sampled_count; i++) {
    const std::string &name = this->Settings.Sampled[i];
    if (this->AccountedFor.insert(name).second && !frame.sampled[i].data)
      vtkWarningWithObjectMacro(this->Filter, "At time " << time
                                                         << " the input has no array named '"
                                                         << name << "' to sample.");
    ParticleOutput::AddSampled(frame.sampled[i], name, outputs[0]);
  }
}

void TraceSession::AddBursts(double time, vtkPolyData *const outputs[2]) {
  std::vector<vtkSmartPointer<vtkPolyData>> parts[2];
  double earlier = 0;
  for (size_t i = 0; i < this->Settings.Bursts.size(); i++) {
    const Burst &burst = this->Settings.Bursts[i];
    if (earlier + burst[2] > INT32_MAX)
      throw Failure("The bursts release too many particles in all.");
    if (i == this->Bursts.size())
      this->StartBurst(burst);
    vtkPolyData *const own[2] = {parts[0].emplace_back(vtkSmartPointer<vtkPolyData>::New()),
                                 parts[1].emplace_back(vtkSmartPointer<vtkPolyData>::New())};
    this->Fill(this->Bursts[i], time, own);
    for (vtkPolyData *part : own)
      ParticleOutput::NumberAsBurst(static_cast<int>(i), static_cast<int>(earlier), part);
    earlier += std::floor(burst[2]);
  }
  for (int port = 0; port < 2; port++)
    ParticleOutput::Append(parts[port], outputs[port]);
}

uint64_t TraceSession::Attempts() const {
  uint64_t attempts = kf_tracer_attempts(this->Seeded.Tracer.get());
  for (const Cohort &burst : this->Bursts)
    attempts += kf_tracer_attempts(burst.Tracer.get());
  return attempts;
}

void TraceSession::Trace(std::optional<double> requested, vtkInformationVector *ports) {
  this->LastSummary.clear();
  this->OnDevice.reset();
  if (!this->PlanningError.empty())
    throw Failure(this->PlanningError);
  if (!this->Seeded.Tracer)
    this->StartSeeds();
  const double time = requested.value_or(this->Timeline.start),
               began = vtkTimerLog::GetUniversalTime();
  const uint64_t attempts = this->Attempts();
  vtkPolyData *const outputs[2] = {vtkPolyData::GetData(ports, 0), vtkPolyData::GetData(ports, 1)};
  this->Fill(this->Seeded, time, outputs);
  this->OnDevice.emplace(outputs[0]->GetPoints()->GetData(), [this](auto *buffer, kf_error *error) {
    return kf_tracer_draw(this->Seeded.Tracer.get(), buffer, error);
  });
  this->AddBursts(time, outputs);
  ParticleOutput::NoteRanges(outputs[0]);
  const char *backend = kf_tracer_backend(this->Seeded.Tracer.get());
  const double diagonal = this->Domain.GetDiagonalLength();
  const auto steps = static_cast<double>(this->Attempts() - attempts);
  for (vtkPolyData *output : outputs) {
    NameBackend(backend, output);
    AddValues(output->GetFieldData(), "DomainDiagonal", &diagonal, 1);
    AddValues(output->GetFieldData(), "StepsTaken", &steps, 1);
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
  }
  std::ostringstream text;
  text << backend << "\n"
       << outputs[0]->GetNumberOfPoints() << " alive, " << outputs[1]->GetNumberOfPoints()
       << " ended\n"
       << std::fixed << std::setprecision(1)
       << steps / (vtkTimerLog::GetUniversalTime() - began + 1e-6) / 1e6
       << " million steps a second\n"
       << static_cast<double>(kf_flow_bytes(this->Flow->Get())) / 1e6 << " MB of prepared steps";
  this->LastSummary = text.str();
}

} // namespace kineflow
