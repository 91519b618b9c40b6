#ifndef Kineflow_FlowCache_h
#define Kineflow_FlowCache_h

#include "FlowInput.h"
#include "Seeding.h"
#include "Upstream.h"

#include <map>

namespace kineflow {

// The prepared steps of a filter's input. It holds for one version of the pipeline and one choice
// of arrays.
class FlowCache {
public:
  // An empty name stands for the obvious velocity.
  FlowCache(const Upstream &input, const ArrayName &velocity, std::vector<std::string> sampled);

  bool Matches(const Upstream &input, const ArrayName &velocity,
               const std::vector<std::string> &sampled) const;
  kf_flow *Get() const { return this->Flow.get(); }
  const std::vector<double> &Times() const { return this->StepTimes; }
  const std::string &VelocityName() const { return this->Velocity.Name; }
  std::optional<double> TimeOf(int step) const;

  void Supply(const Upstream &input, int step);
  const vtkBoundingBox &BoundsAt(const Upstream &input, int step);
  double SuggestDuration(const Upstream &input);

private:
  FlowInput Read(const Upstream &input, int step);

  std::pair<const void *, vtkMTimeType> Version;
  ArrayName Requested, Velocity;
  std::vector<std::string> Sampled;
  std::vector<double> StepTimes;
  std::map<int, vtkBoundingBox> Bounds;
  Owned<kf_flow, kf_flow_destroy> Flow;
};

} // namespace kineflow

#endif
