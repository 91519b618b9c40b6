#ifndef Kineflow_InputSeries_h
#define Kineflow_InputSeries_h

#include "Skeletons.h"
#include "Upstream.h"

#include <functional>

namespace kineflow {

// A filter's first input, as a series for the core. The filter must outlive any reading.
// Under MPI it is the rank's piece, and all ranks must make it and use it together.
class InputSeries {
public:
  // The budget is for all ranks on one machine.
  InputSeries(vtkAlgorithm *filter, double budget);

  // The body of the filter's RequestUpdateExtent.
  static int RequestNothingNew(vtkAlgorithm *filter);

  bool IsCurrent() const;
  kf_series *Get() const { return this->Series.get(); }
  const std::vector<double> &Times() const { return this->StepTimes; }

private:
  kf_skeleton *Read(int step);

  vtkAlgorithm *Filter;
  std::pair<const void *, vtkMTimeType> Version;
  std::vector<double> StepTimes;
  SkeletonMaker Skeletons;
  LentChannels Lent;
  Owned<kf_series, kf_series_destroy> Series;
};

// As team::Together. A failure may stop the ranks at different steps, so they then keep none.
void ReadTogether(kf_series *series, const std::function<void()> &work);

// A series gives each MPI rank its own piece, so it fails if the request is for any other.
void CheckPieceRequest(vtkInformation *request, vtkInformationVector *outputs);

} // namespace kineflow

#endif
