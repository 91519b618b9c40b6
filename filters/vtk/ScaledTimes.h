// Temporal Shift Scale rounds a step's time on its way back to the reader. A series of files then
// gives the step before, and a .pvd file the one after, under the time that was asked for.
#ifndef Kineflow_ScaledTimes_h
#define Kineflow_ScaledTimes_h

#include <vector>

class vtkAlgorithm;

namespace kineflow {

class ScaledTimes {
public:
  // For the pipeline that ends with `last`.
  explicit ScaledTimes(vtkAlgorithm *last);

  // The time to ask for. It differs by one bit if ParaView may have left a wrong step under it.
  double Distinct(double time) const;
  // Call it once a request has gone upstream, and before anything executes.
  void Mend() const;

private:
  void Find(vtkAlgorithm *algorithm);

  std::vector<vtkAlgorithm *> Scalers; // each before those upstream of it
};

} // namespace kineflow

#endif
