#ifndef Kineflow_DevicePoints_h
#define Kineflow_DevicePoints_h

#include "Core.h"

#include <vtkDataArray.h>
#include <vtkWeakPointer.h>

#include <functional>

namespace kineflow {

// While it lives, a filter offers to draw an array of points from its device's memory. The offer is
// an observer of that very array, so no copy or changed version of the array inherits it.
class DevicePoints {
public:
  using Drawing = std::function<kf_status(const kf_vertex_buffer *, kf_error *)>;

  DevicePoints(vtkDataArray *points, Drawing drawing);
  DevicePoints(const DevicePoints &) = delete;
  ~DevicePoints();

  // If this gives false, the buffer's content is undefined.
  static bool Draw(vtkDataArray *points, const kf_vertex_buffer &buffer);

private:
  void Answer(vtkObject *, unsigned long, void *request);

  vtkWeakPointer<vtkDataArray> Points;
  Drawing Drawer;
  vtkMTimeType Version;
  unsigned long Observer;
};

} // namespace kineflow

#endif
