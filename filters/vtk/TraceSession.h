#ifndef Kineflow_TraceSession_h
#define Kineflow_TraceSession_h

#include "DeviceArray.h"
#include "FlowCache.h"
#include "ParticleOutput.h"
#include "VisitedCells.h"

#include <deque>
#include <set>

class vtkInformationVector;

namespace kineflow {

// A steady duration of 0 is chosen from the data.
struct TraceSettings : FlowSettings {
  bool GoesBothWays;
  kf_emitter Emitter;   // for when there is no seed source
  vtkMTimeType Version; // of all the above
  std::vector<Burst> Bursts;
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

  const std::string &Summary() const { return this->LastSummary; }

private:
  // The particles of the seeds, or of one burst.
  struct Cohort {
    std::vector<Owned<kf_tracer, kf_tracer_destroy>> Tracers; // one for each direction
    std::array<ParticleOutput, 2> Outputs;
  };

  // What the cohorts add up to.
  struct Totals {
    int64_t Living = 0, Released = 0;
    VisitedCells Visits;
  };

  bool DrawsStreamlines() const { return this->Settings.Options.type == KF_STREAMLINES; }
  void Refresh(const TraceSettings &settings);
  void DropCohorts();
  std::pair<const void *, vtkMTimeType> PresentSeedVersion() const;
  Cohort Start(const Seeds &seeds, kf_trace_options options, bool isBurst);
  int FirstStep() const;
  double SeedTime() const;
  Seeds Emit(const kf_emitter &emitter);
  void StartSeeds();
  void StartBurst(const Burst &burst);
  void WarnOfMissingArrays(const kf_particle_table &table, double time);
  void Fill(Cohort &cohort, double time, vtkPolyData *const outputs[2], Totals &totals);
  void AddBursts(double time, vtkPolyData *const outputs[2], Totals &totals);
  void OfferDeviceArrays(kf_tracer *tracer, vtkPolyData *output);
  void MakeFrame(double time, vtkInformationVector *ports);
  uint64_t Attempts() const;

  vtkAlgorithm *Filter;
  TraceSettings Settings = {};
  std::pair<const void *, vtkMTimeType> SeedVersion;
  std::string PlanningError = "The pipeline's information is out of date.";
  kf_timeline Timeline = {};
  std::unique_ptr<FlowCache> Flow;
  vtkBoundingBox Domain; // at the start
  double FrozenTime = 0; // of the streamlines
  Cohort Seeded;
  std::deque<Cohort> Bursts;          // those of the settings that have been started
  std::set<std::string> AccountedFor; // sampled arrays that were found or reported once
  std::string LastSummary;
  std::deque<DeviceArray> OnDevice; // the last frame of the seeds' particles
};

} // namespace kineflow

#endif
