#ifndef Kineflow_TraceSession_h
#define Kineflow_TraceSession_h

#include "FlowCache.h"
#include "ParticleOutput.h"
#include "Resources.h"

#include <set>

class vtkInformationVector;

namespace kineflow {

struct TraceSettings {
  kf_trace_options Options; // a steady duration of 0 is chosen from the data
  ArrayName Velocity;
  std::vector<std::string> Sampled;
  DeviceChoice Device;
  double MemoryBudget; // in bytes; 0 is chosen from the machine
};

// What a tracing filter keeps from one request to the next. Its inputs are the flow and the seeds.
class TraceSession {
public:
  explicit TraceSession(vtkAlgorithm *filter) : Filter(filter) {}

  // Drops what a change has made stale, and returns the times to offer. It never throws: a failure
  // in RequestInformation would leave the last output on screen, so Trace reports it.
  std::vector<double> Plan(const TraceSettings &settings);
  std::optional<double> FirstStepTime() const;

  // With no time, gives the start.
  void Trace(std::optional<double> time, vtkInformationVector *outputs);

private:
  void Refresh(const TraceSettings &settings);
  void StartTracer();
  void Seek(double time);

  vtkAlgorithm *Filter;
  TraceSettings Settings = {};
  vtkMTimeType FilterVersion = 0;
  std::pair<const void *, vtkMTimeType> SeedVersion;
  std::string PlanningError = "The pipeline's information is out of date.";
  kf_timeline Timeline = {};
  std::unique_ptr<FlowCache> Flow;
  Owned<kf_tracer, kf_tracer_destroy> Tracer;
  std::set<std::string> AccountedFor; // sampled arrays that were found or reported once
  ParticleOutput Outputs[2];
};

} // namespace kineflow

#endif
