// Seeds, from an emitter or from a dataset.
#ifndef Kineflow_Seeding_h
#define Kineflow_Seeding_h

#include "LentArrays.h"

#include <vtkBoundingBox.h>

#include <array>
#include <vector>

class vtkDataObject;

namespace kineflow {

// One more release: its time, then the shape, count and nine numbers of a kf_emitter.
using Burst = std::array<double, 12>;

kf_emitter EmitterOf(const Burst &burst);

class Seeds {
public:
  Seeds(const kf_emitter &emitter, const vtkBoundingBox &domain);
  // The curves are the lines of each dataset, or else its loose points in their order. Every rank
  // gets the seeds of all, in the order of the ranks.
  Seeds(vtkDataObject *data, bool needsCurves);

  vtkIdType Count() const;
  void LendTo(kf_tracer_setup &setup) const;

private:
  void JoinRanks();
  void AddCurves(vtkDataSet *dataSet, int32_t firstSeed);
  void AddCurveThrough(int32_t firstSeed, vtkIdType count);

  LentArrays Arrays;
  std::vector<kf_point> Points;
  std::vector<kf_array> Lists;
  std::vector<int32_t> CurveOffsets = {0}, CurveSeeds;
};

// Of the cells of all ranks.
vtkBoundingBox BoundsOf(vtkDataObject *data);

// The centre and radius of a ball well inside the data of all ranks.
std::array<double, 4> SuggestEmitter(vtkDataObject *data);

} // namespace kineflow

#endif
