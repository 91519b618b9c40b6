#include "TraceSession.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkPolyData.h>
#include <vtkTimerLog.h>

#include <algorithm>

namespace kineflow {

void TraceSession::DropCohorts() {
  this->OnDevice.clear();
  this->Seeded.Tracers.clear();
  this->Bursts.clear();
}

void TraceSession::Refresh(const TraceSettings &settings) {
  const bool flowHolds = this->Flow && this->Flow->Matches(settings);
  const std::vector<Burst> &known = this->Settings.Bursts;
  const size_t kept = std::ranges::mismatch(known, settings.Bursts).in1 - known.begin();
  this->Bursts.resize(std::min(kept, this->Bursts.size()));
  this->Settings.Bursts = settings.Bursts;
  const bool cohortsHold = flowHolds && !this->Seeded.Tracers.empty() &&
                           this->Settings.Version == settings.Version &&
                           this->SeedVersion == this->PresentSeedVersion();
  if (team::Largest(!cohortsHold) == 0)
    return;
  this->DropCohorts();
  if (!flowHolds)
    this->Flow = std::make_unique<FlowCache>(this->Filter, settings);
  this->Settings = settings;
  if (settings.GoesBothWays && !this->DrawsStreamlines())
    throw Failure("Direction 'Both' is for streamlines only.");
  const std::vector<double> &times = this->Flow->Times();
  double &duration = this->Settings.Options.steady_duration;
  if (duration == 0)
    duration = times.size() < 2 && !this->DrawsStreamlines() ? this->Flow->SuggestDuration() : 1;
  kf_trace_options options = this->Settings.Options;
  if (this->DrawsStreamlines())
    options.use_start_time = options.backward = false;
  Call(kf_timeline_init, &this->Timeline, times.data(), static_cast<int>(times.size()), &options);
}

std::vector<double> TraceSession::Plan(const TraceSettings &settings) {
  try {
    team::Together([&] { this->Refresh(settings); });
    std::vector<double> times(kf_timeline_frames(&this->Timeline, nullptr));
    kf_timeline_frames(&this->Timeline, times.data());
    this->PlanningError.clear();
    return this->DrawsStreamlines() && this->Timeline.steady_leg > 0 ? std::vector<double>()
                                                                     : times;
  } catch (const std::exception &failure) {
    this->PlanningError = MessageOf(failure);
    if (team::Size() > 1) {
      this->DropCohorts();
      this->Flow.reset();
    }
    return {};
  }
}

std::optional<double> TraceSession::FirstStepTime() const {
  if (!this->PlanningError.empty())
    return std::nullopt;
  return this->Flow->TimeOf(this->FirstStep());
}

std::pair<const void *, vtkMTimeType> TraceSession::PresentSeedVersion() const {
  if (this->Filter->GetNumberOfInputConnections(1) == 0)
    return {};
  return Upstream(this->Filter, 1).Version();
}

TraceSession::Cohort TraceSession::Start(const Seeds &seeds, kf_trace_options options,
                                         bool isBurst) {
  // Each tracer on a GPU has its own copy of the steps there, which few particles do not repay.
  const DeviceChoice device =
      isBurst && seeds.Count() < 100000 ? DeviceChoice::Cpu : this->Settings.Device;
  const size_t budget = this->Flow->ShareBudget(this->Settings);
  if (this->DrawsStreamlines())
    options.start_time = this->FrozenTime;
  Cohort cohort;
  for (int way = 0; way <= this->Settings.GoesBothWays; way++, options.backward = true) {
    kf_tracer_setup setup = this->Flow->SetupFor(options, device, this->FirstStep());
    seeds.LendTo(setup);
    setup.is_guest = isBurst || way > 0;
    kf_tracer *tracer = nullptr;
    Call(kf_tracer_create, &setup, &tracer);
    cohort.Tracers.emplace_back(tracer);
    kf_tracer_set_checkpoint_budget(tracer, isBurst ? budget / 64 : budget);
  }
  return cohort;
}

int TraceSession::FirstStep() const {
  kf_timeline timeline = this->Timeline;
  if (this->DrawsStreamlines())
    kf_timeline_freeze(&timeline, this->FrozenTime, false);
  return kf_timeline_leg(&timeline, 0).steps[0];
}

double TraceSession::SeedTime() const {
  return this->DrawsStreamlines() ? this->FrozenTime : this->Timeline.start;
}

Seeds TraceSession::Emit(const kf_emitter &emitter) {
  return {emitter, this->Flow->SeedBoundsAt(this->FirstStep())};
}

void TraceSession::StartSeeds() {
  const kf_trace_options &options = this->Settings.Options;
  this->Domain = this->Flow->BoundsAt(this->FirstStep());
  if (this->Filter->GetNumberOfInputConnections(1) == 0)
    this->Seeded = this->Start(this->Emit(this->Settings.Emitter), options, false);
  else if (vtkDataObject *data = Upstream(this->Filter, 1).Pull(this->SeedTime()))
    this->Seeded = this->Start(
        {data, options.type == KF_TIMELINES || options.type == KF_STREAK_SURFACE}, options, false);
  else
    throw Failure("The seeds could not be read.");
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
  this->Bursts.push_back(this->Start(this->Emit(EmitterOf(burst)), options, true));
}

void TraceSession::WarnOfMissingArrays(const kf_particle_table &table, double time) {
  for (int i = 0; i < table.column_count && table.columns[i].kind == KF_SAMPLED; i++) {
    const std::string &name = this->Settings.Arrays.Sampled[i];
    if (this->AccountedFor.insert(name).second && !table.columns[i].values.data)
      vtkWarningWithObjectMacro(this->Filter, "At time " << time
                                                         << " the input has no array named '"
                                                         << name << "' to sample.");
  }
}

void TraceSession::Fill(Cohort &cohort, double time, vtkPolyData *const outputs[2],
                        Totals &totals) {
  for (const auto &tracer : cohort.Tracers) {
    this->Flow->Feed(tracer.get(), [&](int *step) {
      Call(kf_tracer_seek, tracer.get(), time, ProgressOf(this->Filter), step);
    });
    kf_frame frame;
    Call(kf_tracer_frame, tracer.get(), &frame);
    const Owned<kf_frame, kf_frame_destroy> owner(&frame);
    this->WarnOfMissingArrays(frame.alive, time);
    const auto released = static_cast<int64_t>(
        team::Sum(static_cast<double>(frame.living_count + frame.ended.count)));
    totals.Living += static_cast<int64_t>(team::Sum(static_cast<double>(frame.living_count)));
    totals.Released += released;
    totals.Visits.Add(frame.visits);
    const bool isFirst = tracer == cohort.Tracers.front();
    const vtkNew<vtkPolyData> backward[2];
    cohort.Outputs[0].FillTrace(frame, this->Settings.Options.type, this->Flow->Arrays(),
                                isFirst ? outputs[0] : backward[0].Get());
    cohort.Outputs[1].FillEnded(frame.ended, this->Flow->Arrays(),
                                isFirst ? outputs[1] : backward[1].Get());
    for (int port = 0; port < 2 && !isFirst; port++) {
      ParticleOutput::Renumber(static_cast<int>(released), 1, 1, backward[port]);
      ParticleOutput::Append({backward[port].Get()}, outputs[port]);
    }
  }
}

// Bursts count down from -1, so their ids never meet those of the seeds' releases.
void TraceSession::AddBursts(double time, vtkPolyData *const outputs[2], Totals &totals) {
  std::vector<vtkSmartPointer<vtkPolyData>> parts[2];
  double ids = 0;
  for (size_t i = 0; i < this->Settings.Bursts.size(); i++) {
    const Burst &burst = this->Settings.Bursts[i];
    if (i == this->Bursts.size())
      this->StartBurst(burst);
    vtkPolyData *const own[2] = {parts[0].emplace_back(vtkSmartPointer<vtkPolyData>::New()),
                                 parts[1].emplace_back(vtkSmartPointer<vtkPolyData>::New())};
    const int64_t before = totals.Released;
    this->Fill(this->Bursts[i], time, own, totals);
    const int firstId = -1 - static_cast<int>(ids);
    ids += std::max(std::floor(burst[2]), static_cast<double>(totals.Released - before));
    if (ids > INT32_MAX)
      throw Failure("The bursts release too many particles in all.");
    for (vtkPolyData *part : own)
      ParticleOutput::Renumber(firstId, -1, -1 - static_cast<int>(i), part);
  }
  for (int port = 0; port < 2; port++)
    ParticleOutput::Append(parts[port], outputs[port]);
}

uint64_t TraceSession::Attempts() const {
  uint64_t attempts = 0;
  for (size_t i = 0; i <= this->Bursts.size(); i++)
    for (const auto &tracer : (i == 0 ? this->Seeded : this->Bursts[i - 1]).Tracers)
      attempts += kf_tracer_attempts(tracer.get());
  return attempts;
}

void TraceSession::Trace(std::optional<double> requested, vtkInformationVector *ports) {
  this->LastSummary.clear();
  this->OnDevice.clear();
  if (!this->PlanningError.empty())
    throw Failure(this->PlanningError);
  const double time = requested.value_or(this->Timeline.start);
  const double frozen = this->Timeline.steady_leg > 0 ? this->Timeline.start : time;
  if (std::exchange(this->FrozenTime, frozen) != frozen && this->DrawsStreamlines())
    this->DropCohorts();
  this->Flow->Attempt([&] { this->MakeFrame(time, ports); }, [&] { this->DropCohorts(); });
}

void TraceSession::OfferDeviceArrays(kf_tracer *tracer, vtkPolyData *output) {
  for (int index = 0; index < KF_BASIC_COUNT; index++) {
    const auto basic = static_cast<kf_basic>(index);
    this->OnDevice.emplace_back(ParticleOutput::Basic(output, basic, this->Flow->Arrays()),
                                [=](auto *buffer, kf_error *error) {
                                  return kf_tracer_draw(tracer, basic, buffer, error);
                                });
  }
}

void TraceSession::MakeFrame(double time, vtkInformationVector *ports) {
  const double began = vtkTimerLog::GetUniversalTime();
  for (int port = 0; port < 3; port++)
    vtkDataObject::GetData(ports, port)->Initialize();
  if (this->Seeded.Tracers.empty())
    this->StartSeeds();
  const uint64_t attempts = this->Attempts();
  vtkPolyData *const outputs[2] = {vtkPolyData::GetData(ports, 0), vtkPolyData::GetData(ports, 1)};
  Totals totals;
  this->Fill(this->Seeded, time, outputs, totals);
  kf_tracer *tracer = this->Seeded.Tracers.front().get();
  if (this->Settings.Options.type == KF_PARTICLES)
    this->OfferDeviceArrays(tracer, outputs[0]);
  this->AddBursts(time, outputs, totals);
  totals.Visits.Extract(*this->Flow, vtkUnstructuredGrid::GetData(ports, 2));
  ParticleOutput::NoteRanges(outputs[0]);
  const double seedTime = this->SeedTime(), diagonal = this->Domain.GetDiagonalLength();
  const double steps = team::Sum(static_cast<double>(this->Attempts() - attempts));
  const auto handovers = static_cast<double>(kf_tracer_handovers(tracer));
  for (int port = 0; port < 3; port++) {
    vtkDataObject *output = vtkDataObject::GetData(ports, port);
    NameBackend(kf_tracer_backend(tracer), output);
    AddValues(output->GetFieldData(), "DomainDiagonal", &diagonal, 1);
    AddValues(output->GetFieldData(), "SeedTime", &seedTime, 1);
    AddValues(output->GetFieldData(), "StepsTaken", &steps, 1);
    if (team::Size() > 1)
      AddValues(output->GetFieldData(), "Handovers", &handovers, 1);
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time);
  }
  this->LastSummary =
      this->Flow->Summary(tracer,
                          std::to_string(totals.Living) + " alive, " +
                              std::to_string(totals.Released - totals.Living) + " ended",
                          steps, began);
}

} // namespace kineflow
