#ifndef Kineflow_SplineSession_h
#define Kineflow_SplineSession_h

#include "DeviceArray.h"
#include "ModelFile.h"
#include "Reduction.h"
#include "Resources.h"

#include <vtkMultiBlockDataSet.h>

namespace kineflow {

struct SplineSettings {
  int Knots; // a kf_knots, or -1 for the reducer's
  DeviceChoice Device;
  std::shared_ptr<const ModelFile> File; // in place of the filter's input; may be null
};

// The interpolator's spline, for as long as its input and settings stay. Right behind a reducer it
// uses that one's series, so it has every step's deleted cells and labels, and copies no key.
class SplineSession {
public:
  SplineSession(vtkAlgorithm *filter, const SplineSettings &settings);

  bool Matches(const SplineSettings &settings) const;
  const std::vector<double> &Timeline() const;
  void FillFrame(std::optional<double> time, vtkDataObject *output);
  vtkMultiBlockDataSet *GetModel();
  std::string Summary() const;

private:
  void StartSpline();
  void StartInterpolator();
  void Read(const std::function<void()> &work);

  vtkAlgorithm *Filter;
  SplineSettings Settings;
  std::shared_ptr<const Reduction> Keys; // of a reducer anywhere upstream
  std::unique_ptr<InputSeries> OwnSeries;
  Owned<kf_spline, kf_spline_destroy> Spline;
  Owned<kf_interpolator, kf_interpolator_destroy> Interpolator;
  vtkSmartPointer<vtkMultiBlockDataSet> Model;
  std::optional<DeviceArray> OnDevice;
};

} // namespace kineflow

#endif
