#ifndef Kineflow_ControlStream_h
#define Kineflow_ControlStream_h

#include "ModelCore.h"

#include <vtkFieldData.h>
#include <vtkSmartPointer.h>
#include <vtkUnsignedCharArray.h>

#include <vector>

namespace kineflow {

// Decodes one array's control points from the records of an act that came from a model file.
class ControlStream {
public:
  // `plan` has the array's first controls and sizes, and `origin` may be null.
  ControlStream(vtkFieldData *field, const std::string &sources, std::vector<double> times,
                const double *origin, kf_stream_plan plan);

  // Lasts until the next call. After a failure, which it reports once, it gives the first controls.
  const float *At(int step);

private:
  void Start();
  void ListRequests();

  vtkSmartPointer<vtkUnsignedCharArray> Records;
  vtkSmartPointer<vtkDataArray> Ends, Sizes, Sources;
  std::vector<double> Times, Origin;
  std::vector<kf_channel> Channels;
  std::vector<kf_control_request> Requests;
  kf_stream_plan Plan;
  Owned<kf_control_stream, kf_control_stream_destroy> Stream;
  bool HasFailed = false;
};

} // namespace kineflow

#endif
