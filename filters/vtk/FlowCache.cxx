#include "FlowCache.h"

namespace kineflow {

FlowCache::FlowCache(const Upstream &input, const ArrayName &velocity,
                     std::vector<std::string> sampled)
    : Version(input.Version()), Requested(velocity), Velocity(velocity),
      Sampled(std::move(sampled)), StepTimes(input.Times()) {
  kf_flow *flow = nullptr;
  Call(kf_flow_create, this->StepTimes.data(), static_cast<int>(this->StepTimes.size()), &flow);
  this->Flow.reset(flow);
}

bool FlowCache::Matches(const Upstream &input, const ArrayName &velocity,
                        const std::vector<std::string> &sampled) const {
  return input.Version() == this->Version && velocity.Name == this->Requested.Name &&
         velocity.OnCells == this->Requested.OnCells && sampled == this->Sampled;
}

std::optional<double> FlowCache::TimeOf(int step) const {
  return this->StepTimes.empty() ? std::nullopt : std::optional(this->StepTimes[step]);
}

FlowInput FlowCache::Read(const Upstream &input, int step) {
  vtkDataObject *data = input.Pull(this->TimeOf(step));
  this->Version = input.Version(); // some readers mark themselves modified as they read
  if (!data)
    throw Failure("It could not be read.");
  if (this->Velocity.Name.empty())
    this->Velocity = ObviousVelocity(data);
  return {data, this->Velocity, this->Sampled};
}

void FlowCache::Supply(const Upstream &input, int step) {
  try {
    Call(kf_flow_supply, this->Get(), step, this->Read(input, step).Get());
  } catch (const Failure &failure) {
    throw Failure(NameOfStep(this->StepTimes, step) + ": " + failure.what(), failure.Status);
  }
}

const vtkBoundingBox &FlowCache::BoundsAt(const Upstream &input, int step) {
  if (this->Bounds.count(step) == 0) {
    vtkDataObject *data = input.Pull(this->TimeOf(step));
    this->Version = input.Version();
    if (!data)
      throw Failure(NameOfStep(this->StepTimes, step) + ": It could not be read.");
    this->Bounds[step] = BoundsOf(data);
  }
  return this->Bounds[step];
}

double FlowCache::SuggestDuration(const Upstream &input) {
  double duration = 0;
  Call(kf_suggest_duration, this->Read(input, 0).Get(), &duration);
  return duration;
}

} // namespace kineflow
