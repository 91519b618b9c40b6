#include "FlowCache.h"

#include <vtkAlgorithm.h>
#include <vtkTimerLog.h>

#include <iomanip>
#include <sstream>

namespace kineflow {

FlowCache::FlowCache(vtkAlgorithm *filter, const FlowArrays &arrays)
    : Filter(filter), Version(Upstream(filter, 0).Version()), Requested(arrays), Found(arrays),
      StepTimes(Upstream(filter, 0).Times()) {
  kf_flow *flow = nullptr;
  Call(kf_flow_create, this->StepTimes.data(), static_cast<int>(this->StepTimes.size()), &flow);
  this->Flow.reset(flow);
}

bool FlowCache::Matches(const FlowArrays &arrays) const {
  const FlowArrays &own = this->Requested;
  return Upstream(this->Filter, 0).Version() == this->Version &&
         arrays.Velocity.Name == own.Velocity.Name &&
         arrays.Velocity.OnCells == own.Velocity.OnCells && arrays.Sampled == own.Sampled &&
         arrays.LabelsCells == own.LabelsCells;
}

std::optional<double> FlowCache::TimeOf(int step) const {
  return this->StepTimes.empty() ? std::nullopt : std::optional(this->StepTimes[step]);
}

size_t FlowCache::ShareBudget(const FlowSettings &settings) {
  const double budget = settings.MemoryBudget > 0 ? settings.MemoryBudget : HostMemory() / 4;
  const auto half = static_cast<size_t>(std::min(budget, 1e18) / 2);
  kf_flow_set_budget(this->Get(), half);
  return half;
}

kf_tracer_setup FlowCache::SetupFor(const kf_trace_options &options, DeviceChoice device) const {
  return {this->Get(), nullptr, 0, options, OpenDevice(device), device == DeviceChoice::Auto,
          false,       {}};
}

vtkDataObject *FlowCache::Pull(int step) {
  const Upstream input(this->Filter, 0);
  vtkDataObject *data = input.Pull(this->TimeOf(step));
  this->Version = input.Version(); // some readers mark themselves modified as they read
  if (!data)
    throw Failure(NameOfStep(this->StepTimes, step) + ": It could not be read.");
  return data;
}

FlowInput FlowCache::Lend(vtkDataObject *data) {
  if (this->Found.Velocity.Name.empty())
    this->Found.Velocity = ObviousVelocity(data);
  return {data, this->Found.Velocity, this->Found.Sampled, this->Found.LabelsCells};
}

void FlowCache::Supply(int step) {
  vtkDataObject *data = this->Pull(step);
  try {
    Call(kf_flow_supply, this->Get(), step, this->Lend(data).Get());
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
  while (!kf_flow_find(this->Get(), step))
    this->Supply(kf_flow_step_to_read(this->Get(), step));
  return kf_flow_find(this->Get(), step);
}

const vtkBoundingBox &FlowCache::BoundsAt(int step) {
  if (this->Bounds.count(step) == 0) {
    const vtkBoundingBox box = BoundsOf(this->Pull(step));
    this->Bounds[step] = box;
  }
  return this->Bounds[step];
}

double FlowCache::SuggestDuration() {
  double duration = 0;
  Call(kf_suggest_duration, this->Lend(this->Pull(0)).Get(), &duration);
  return duration;
}

std::string FlowCache::Summary(const kf_tracer *tracer, const std::string &line, double steps,
                               double began) const {
  std::ostringstream text;
  text << kf_tracer_backend(tracer) << "\n"
       << line << "\n"
       << std::fixed << std::setprecision(1)
       << steps / (vtkTimerLog::GetUniversalTime() - began + 1e-6) / 1e6
       << " million steps a second\n"
       << static_cast<double>(kf_flow_bytes(this->Get())) / 1e6 << " MB of prepared steps";
  return text.str();
}

} // namespace kineflow
