#ifndef Kineflow_FlowCache_h
#define Kineflow_FlowCache_h

#include "FlowInput.h"
#include "Resources.h"
#include "Seeding.h"
#include "Team.h"
#include "Upstream.h"

#include <map>

namespace kineflow {

struct FlowArrays {
  ArrayName Velocity; // an empty name stands for the obvious one
  std::vector<std::string> Sampled;
  bool LabelsCells;
};

struct FlowSettings {
  kf_trace_options Options;
  FlowArrays Arrays;
  DeviceChoice Device;
  bool SpreadsParticles;
  double MemoryBudget; // in bytes; 0 is chosen from the machine
};

// The prepared steps of a filter's first input. It holds for one version of the pipeline and one
// choice of arrays. Under MPI all ranks use it together.
class FlowCache {
public:
  FlowCache(vtkAlgorithm *filter, const FlowSettings &settings);

  bool Matches(const FlowSettings &settings) const;
  kf_flow *Get() const { return this->Flow.get(); }
  const std::vector<double> &Times() const { return this->StepTimes; }
  const FlowArrays &Arrays() const { return this->Found; }
  std::optional<double> TimeOf(int step) const;

  // Takes half of the settings' budget, and returns the other half.
  size_t ShareBudget(const FlowSettings &settings);
  kf_tracer_setup SetupFor(const kf_trace_options &options, DeviceChoice device, int firstStep);

  // Does work that feeds tracers. Under MPI a moving mesh or a failure can make all steps stale:
  // then `dropTracers` is called, and the work done again or the failure passed on.
  void Attempt(const std::function<void()> &work, const std::function<void()> &dropTracers);

  // Calls `advance`, which works on the tracer, until it needs no more steps.
  void Feed(const kf_tracer *tracer, const std::function<void(int *neededStep)> &advance);
  const kf_step *Prepared(int step);
  vtkDataObject *Pull(int step);
  const vtkBoundingBox &BoundsAt(int step);
  const vtkBoundingBox &SeedBoundsAt(int step); // what an emitter's seeds are squeezed into
  double SuggestDuration();

  // For a panel: the back end, the line given, the rate of steps since `began`, and the memory.
  std::string Summary(const kf_tracer *tracer, const std::string &line, double steps,
                      double began) const;

private:
  void Clear();
  void Supply(int wanted);

  vtkAlgorithm *Filter;
  std::pair<const void *, vtkMTimeType> Version;
  FlowSettings Requested;
  FlowArrays Found;
  size_t Budget = SIZE_MAX;
  Owned<kf_dealer, kf_dealer_destroy> Dealer;
  std::vector<double> StepTimes;
  std::map<int, vtkBoundingBox> Bounds, SeedBounds;
  Owned<kf_flow, kf_flow_destroy> Flow;
};

} // namespace kineflow

#endif
