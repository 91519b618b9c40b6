#ifndef Kineflow_Reduction_h
#define Kineflow_Reduction_h

#include "InputSeries.h"

class vtkTable;

namespace kineflow {

// The key frames of a series. An interpolator behind the reducer shares them.
class Reduction {
public:
  Reduction(std::shared_ptr<InputSeries> input, const kf_reduce_options &options,
            kf_progress progress);

  const InputSeries &Input() const { return *this->Series; }
  const kf_reduction &Get() const { return *this->Result; }
  std::vector<double> KeyTimes() const; // empty for an input without time

  // Gives the key at or before a time, and returns its time.
  double FillKey(double time, vtkDataObject *output) const;
  void FillErrors(vtkTable *table) const;

private:
  static void Destroy(kf_reduction *reduction);

  std::shared_ptr<InputSeries> Series;
  Owned<kf_reduction, Destroy> Result;
};

} // namespace kineflow

#endif
