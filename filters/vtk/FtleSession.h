#ifndef Kineflow_FtleSession_h
#define Kineflow_FtleSession_h

#include "FlowCache.h"

class vtkImageData;

namespace kineflow {

// Zeros are chosen from the data.
struct FtleSettings : FlowSettings {
  double IntegrationTime;
  int Dimensions[3];
  double Bounds[6];
};

// What the FTLE filter keeps from one request to the next.
class FtleSession {
public:
  explicit FtleSession(vtkAlgorithm *filter) : Filter(filter) {}

  // Describes the grid and the times. A failure is left for Compute to report.
  void Plan(const FtleSettings &settings, vtkInformation *output);
  void Compute(std::optional<double> time, vtkImageData *output);

  const std::string &Summary() const { return this->LastSummary; }

private:
  void Refresh(const FtleSettings &settings);
  std::vector<double> TimesThatFit() const;
  Owned<kf_ftle, kf_ftle_destroy> Start(double time);
  void Fill(double time, vtkImageData *output);

  vtkAlgorithm *Filter;
  FtleSettings Settings = {};
  std::string PlanningError = "The pipeline's information is out of date.", LastSummary;
  std::unique_ptr<FlowCache> Flow;
  kf_timeline Timeline = {}; // all of the data, in the direction of integration
  kf_grid Grid = {};
  bool HasWarned = false;
};

} // namespace kineflow

#endif
