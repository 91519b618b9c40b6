// The control points of an act's arrays that change.
#ifndef Kineflow_ActCurves_h
#define Kineflow_ActCurves_h

#include "ActSurface.h"
#include "ModelFile.h"

#include <vtkFloatArray.h>

#include <deque>

namespace kineflow {

// One array of the surface that may be blended.
struct Curve {
  int Association;
  vtkDataArray *First;
  std::array<double, 3> Offset = {}; // is taken from the controls, so that floats hold them
  vtkSmartPointer<vtkFloatArray> Controls = nullptr;
  bool Changes = false, IsDouble = false;

  std::string Name() const;
  double OffsetOf(int component) const { return component < 3 ? this->Offset[component] : 0; }
  // Tuples with the lowest and the highest value of each component, and then of the length.
  std::vector<double> Extremes() const;
};

class ActCurves {
public:
  // They must fit in the budget, which they lessen. `file` is the one that the spline runs through,
  // or null. Where it can, the renderer is given its records, and the controls of a few keys only.
  ActCurves(const ActSurface &surface, kf_spline *spline, const ModelFile *file, double &budget,
            kf_progress progress);

  const std::deque<Curve> &List() const { return this->Curves; }

private:
  // One of the small arrays that the points of an image or a rectilinear grid follow.
  struct GridMeasure {
    kf_grid_layout Layout;
    kf_control_request Points;
    std::array<double, 3> Offset;
    std::vector<int64_t> Tuples;
    std::vector<float> First, Now;
  };

  bool CanStream(const ModelFile::Act &act) const;
  Curve *CurveFor(const kf_channel &channel);
  void ListRequests(bool withGrids);
  void AddGridMeasure(int channel, Curve *points, const kf_control_request &ofPoints);
  void Reserve(int keyCount, double &budget) const;
  void Gather(int keyCount, const std::function<void(int key)> &gatherKey);
  bool ChooseOffsets();
  void AddControls(kf_spline *spline, double &budget, kf_progress progress);
  void AddRecords(const ModelFile &file, double &budget);
  void AddSources() const;

  const ActSurface &Surface;
  std::deque<Curve> Curves;
  std::vector<kf_control_request> Requests;
  // By request: the curve that it fills or moves, and the measure if it is of one.
  std::vector<std::pair<Curve *, GridMeasure *>> Targets;
  std::deque<GridMeasure> Measures;
};

} // namespace kineflow

#endif
