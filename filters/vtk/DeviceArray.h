#ifndef Kineflow_DeviceArray_h
#define Kineflow_DeviceArray_h

#include "Core.h"

#include <vtkDataArray.h>
#include <vtkWeakPointer.h>

#include <functional>

namespace kineflow {

// While it lives, a filter offers to draw an array from its device's memory. The offer is
// an observer of that very array, so no copy or changed version of the array inherits it.
class DeviceArray {
public:
  using Drawing = std::function<kf_status(const kf_vertex_buffer *, kf_error *)>;

  DeviceArray(vtkDataArray *array, Drawing drawing);
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray();

  // If this gives false, the buffer's content is undefined.
  static bool Draw(vtkDataArray *array, const kf_vertex_buffer &buffer);

private:
  void Answer(vtkObject *, unsigned long, void *request);

  vtkWeakPointer<vtkDataArray> Array;
  Drawing Drawer;
  vtkMTimeType Version;
  unsigned long Observer;
};

} // namespace kineflow

#endif
