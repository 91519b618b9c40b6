#include "FlowCache.h"

#include "Layer.h"

#include <vtkAlgorithm.h>
#include <vtkTimerLog.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace kineflow {

namespace {

struct StepsAreStale {};

kf_sharing SharingFor(const FlowSettings &settings) {
  return kf_needs_one_rank(&settings.Options) ? KF_ON_FIRST_RANK
         : settings.SpreadsParticles          ? KF_BY_PARTICLES
                                              : KF_BY_SPACE;
}

bool DealAlike(const FlowSettings &a, const FlowSettings &b) {
  kf_twist periods[2][KF_MAX_PERIODS] = {};
  kf_list_periods(&a.Options.boundaries, periods[0]);
  kf_list_periods(&b.Options.boundaries, periods[1]);
  return SharingFor(a) == SharingFor(b) &&
         kf_hash(0, periods[0], sizeof periods[0]) == kf_hash(0, periods[1], sizeof periods[1]);
}

} // namespace

FlowCache::FlowCache(vtkAlgorithm *filter, const FlowSettings &settings)
    : Filter(filter), Version(Upstream(filter, 0).Version()), Requested(settings),
      Found(settings.Arrays), StepTimes(Upstream(filter, 0).Times()) {
  // A rank without cells may know no times.
  const std::vector<int> counts =
      team::Concatenate<int>({static_cast<int>(this->StepTimes.size())});
  const auto source = std::ranges::max_element(counts) - counts.begin();
  this->StepTimes =
      team::Concatenate(source == team::Rank() ? this->StepTimes : std::vector<double>());
  this->Clear();
}

void FlowCache::Clear() {
  kf_flow *flow = nullptr;
  Call(kf_flow_create, this->StepTimes.data(), static_cast<int>(this->StepTimes.size()), &flow);
  this->Flow.reset(flow);
  kf_flow_set_budget(flow, this->Budget);
}

bool FlowCache::Matches(const FlowSettings &settings) const {
  const FlowArrays &own = this->Requested.Arrays, &arrays = settings.Arrays;
  const bool matches = Upstream(this->Filter, 0).Version() == this->Version &&
                       arrays.Velocity.Name == own.Velocity.Name &&
                       arrays.Velocity.OnCells == own.Velocity.OnCells &&
                       arrays.Sampled == own.Sampled && arrays.LabelsCells == own.LabelsCells &&
                       (team::Size() == 1 || DealAlike(settings, this->Requested));
  return team::Largest(!matches) == 0;
}

std::optional<double> FlowCache::TimeOf(int step) const {
  return this->StepTimes.empty() ? std::nullopt : std::optional(this->StepTimes[step]);
}

size_t FlowCache::ShareBudget(const FlowSettings &settings) {
  const double budget = settings.MemoryBudget > 0 ? settings.MemoryBudget
                                                  : HostMemory() / 4 / team::OnThisMachine().Count;
  this->Budget = static_cast<size_t>(std::min(budget, 1e18) / 2);
  kf_flow_set_budget(this->Get(), this->Budget);
  return this->Budget;
}

kf_tracer_setup FlowCache::SetupFor(const kf_trace_options &options, DeviceChoice device,
                                    int firstStep) {
  if (team::Size() > 1 && !this->Dealer)
    this->Prepared(firstStep);
  return {this->Get(),
          nullptr,
          0,
          options,
          OpenDevice(device),
          device == DeviceChoice::Auto,
          false,
          {},
          this->Dealer ? *kf_territory_of(this->Dealer.get()) : kf_territory{}};
}

void FlowCache::Attempt(const std::function<void()> &work,
                        const std::function<void()> &dropTracers) {
  for (;;) {
    try {
      work();
      return team::Check();
    } catch (const StepsAreStale &) {
      dropTracers();
      this->Clear();
    } catch (const std::exception &) {
      if (team::Size() > 1) {
        dropTracers();
        this->Dealer.reset();
        this->Clear();
      }
      throw;
    }
  }
}

vtkDataObject *FlowCache::Pull(int step) {
  const Upstream input(this->Filter, 0);
  vtkDataObject *data = input.Pull(this->TimeOf(step));
  this->Version = input.Version(); // some readers mark themselves modified as they read
  if (!data)
    throw Failure(NameOfStep(this->StepTimes, step) + ": It could not be read.");
  return data;
}

// One of the steps that the ranks want. Those that want it get it.
void FlowCache::Supply(int wanted) {
  const auto step = static_cast<int>(team::Largest(wanted));
  vtkDataObject *data = this->Pull(step);
  if (this->Found.Velocity.Name.empty())
    this->Found.Velocity = ObviousVelocity(data);
  try {
    const FlowInput own(data, this->Found.Velocity, this->Found.Sampled, this->Found.LabelsCells);
    const kf_input *input = own.Get();
    if (team::Size() > 1 && !this->Dealer) {
      kf_dealer *dealer = nullptr;
      Call(kf_dealer_create, team::ForCore(), SharingFor(this->Requested),
           &this->Requested.Options.boundaries, &dealer);
      this->Dealer.reset(dealer);
    }
    if (this->Dealer)
      Call(kf_deal, this->Dealer.get(), own.Get(), &input);
    if (!input)
      throw StepsAreStale();
    if (step == wanted)
      Call(kf_flow_supply, this->Get(), step, input);
  } catch (const Failure &failure) {
    throw Failure(NameOfStep(this->StepTimes, step) + ": " + failure.what(), failure.Status);
  }
}

void FlowCache::Feed(const kf_tracer *tracer, const std::function<void(int *)> &advance) {
  const bool hadFallenBack = kf_tracer_fallback_reason(tracer) != nullptr;
  int step = KF_NO_STEP;
  for (advance(&step); step != KF_NO_STEP; advance(&step))
    this->Supply(step);
  const char *reason = kf_tracer_fallback_reason(tracer);
  if (reason && !hadFallenBack)
    vtkWarningWithObjectMacro(this->Filter, << reason << " Tracing on the CPU instead.");
}

const kf_step *FlowCache::Prepared(int step) {
  while (team::Largest(!kf_flow_find(this->Get(), step)) > 0)
    this->Supply(kf_flow_find(this->Get(), step) ? KF_OTHERS_STEP
                                                 : kf_flow_step_to_read(this->Get(), step));
  return kf_flow_find(this->Get(), step);
}

const vtkBoundingBox &FlowCache::BoundsAt(int step) {
  if (!this->Bounds.contains(step)) {
    vtkDataObject *data = this->Pull(step);
    const vtkBoundingBox box = BoundsOf(data);
    this->SeedBounds[step] = BoundsToSqueezeInto(data, box);
    this->Bounds[step] = box;
  }
  return this->Bounds[step];
}

const vtkBoundingBox &FlowCache::SeedBoundsAt(int step) {
  this->BoundsAt(step);
  return this->SeedBounds[step];
}

double FlowCache::SuggestDuration() {
  double duration = 0;
  const kf_team ranks = team::ForCore();
  this->Attempt([&] { Call(kf_suggest_duration, this->Prepared(0), &ranks, &duration); }, [] {});
  return duration;
}

std::string FlowCache::Summary(const kf_tracer *tracer, const std::string &line, double steps,
                               double began) const {
  std::ostringstream text;
  text << kf_tracer_backend(tracer)
       << (team::Size() > 1 ? " on " + std::to_string(team::Size()) + " ranks\n" : "\n") << line
       << "\n"
       << std::fixed << std::setprecision(1)
       << steps / (vtkTimerLog::GetUniversalTime() - began + 1e-6) / 1e6
       << " million steps a second\n"
       << team::Sum(static_cast<double>(kf_flow_bytes(this->Get()))) / 1e6
       << " MB of prepared steps";
  return text.str();
}

} // namespace kineflow
