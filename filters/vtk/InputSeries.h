#ifndef Kineflow_InputSeries_h
#define Kineflow_InputSeries_h

#include "Skeletons.h"
#include "Upstream.h"

namespace kineflow {

// A filter's first input, as a series for the core. The filter must outlive any reading.
class InputSeries {
public:
  InputSeries(vtkAlgorithm *filter, double budget);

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

} // namespace kineflow

#endif
