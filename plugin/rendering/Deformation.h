#ifndef Kineflow_Deformation_h
#define Kineflow_Deformation_h

#include "LentArrays.h"
#include "PlaybackAct.h"
#include "PlaybackCore.h"

#include <vtkBoundingBox.h>

namespace kineflow {

struct Displacement {
  std::string Array;
  double Scale = 1;
  double AppliedShare = 0; // how many times the reader has added it to the coordinates already
};

// It is 0 if no act has two keys to tell it from.
double AppliedShareOf(const std::string &array,
                      const std::vector<std::shared_ptr<const PlaybackAct>> &acts);

// Where the points are: the coordinates, with their motion or a displacement array scaled.
class Deformation {
public:
  Deformation(const PlaybackAct &act, const Displacement &displacement);

  // The act's points, with a displacement that never changes. Null if it has none.
  vtkPoints *Rest() const { return this->Points; }
  bool Moves() const { return this->Motion || this->Added; }
  // Relative to the act's origin.
  void FillControls(int key, std::vector<float> &controls) const;
  vtkBoundingBox Bounds() const; // at all keys

private:
  vtkSmartPointer<vtkPoints> Points;
  LentArrays Arrays;
  ControlArray Motion, Added;
  kf_deformation Plan = {};
  bool IsAsGiven = true;
};

} // namespace kineflow

#endif
