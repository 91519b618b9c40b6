#ifndef Kineflow_PlaybackAct_h
#define Kineflow_PlaybackAct_h

#include "ControlStream.h"
#include "PlaybackFormat.h"

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <map>
#include <vector>

namespace kineflow {

// One array's control points at all keys. Empty if the array does not change.
struct ControlArray {
  const float *Values = nullptr;
  int Components = 0;
  vtkIdType Tuples = 0;
  const double *Ranges = nullptr;
  int HeldKeys = 0; // in the values: all, or with a stream a few that span the ranges
  std::shared_ptr<ControlStream> Stream = nullptr;
  double Offset = 0; // of a scalar: has been taken from its values

  explicit operator bool() const { return this->Values; }
  size_t KeySize() const { return 2 * static_cast<size_t>(this->Tuples) * this->Components; }
  const float *Held(int index) const { return this->Values + index * this->KeySize(); }
  // Lasts until the next call.
  const float *AtKey(int key) const {
    return this->Stream ? this->Stream->At(key) : this->Held(key);
  }
};

struct Moment {
  int Step = 0, Key = 0;
  float Weights[4] = {}; // as in kf_blend_weights
};

// Reads one act of a playback model. Any other polydata is an act in which nothing changes.
class PlaybackAct {
public:
  explicit PlaybackAct(vtkPolyData *surface);

  vtkPolyData *Surface() const { return this->Data; }
  double Start() const { return this->StepTimes.empty() ? 0 : this->StepTimes.front(); }
  int KeyCount() const { return static_cast<int>(this->KeyTimes.size()); }
  const double *Origin() const { return this->OriginValues; }
  bool IsStreamed() const;
  Moment At(double time) const;

  ControlArray Controls(int association, const std::string &name) const;
  vtkDataArray *Lives() const;

  // Which version of a held array is shown at a step, or -1 for the first step's; and its values.
  int VersionAt(int association, const std::string &name, int step) const;
  vtkSmartPointer<vtkDataArray> Version(int association, const std::string &name,
                                        int version) const;

private:
  vtkSmartPointer<vtkPolyData> Data;
  std::vector<double> StepTimes, KeyTimes;
  std::vector<int> Counting;
  kf_knots Knots = KF_KNOTS_AT_KEY_TIMES;
  double OriginValues[3] = {};
  mutable std::map<std::string, std::weak_ptr<ControlStream>> Streams;
};

} // namespace kineflow

#endif
