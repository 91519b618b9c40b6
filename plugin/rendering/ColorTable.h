#ifndef Kineflow_ColorTable_h
#define Kineflow_ColorTable_h

#include "GraphicsBuffer.h"

class vtkScalarsToColors;
class vtkUnsignedCharArray;

namespace kineflow {

// A continuous colour map on the GPU.
class ColorTable {
public:
  // Declares `float kfPlaceOf(float value)`, which may be interpolated, and `vec4
  // kfColorAt(place)`.
  static const char *const Code;

  // For after VTK's own colour code: takes the vec4 kfColor as the surface's.
  static const char *const UseColor;

  // For values from which `offset` has been taken. It must be 0 for a logarithmic map.
  void Build(vtkScalarsToColors *map, double offset = 0);
  void Bind(vtkRenderer *renderer, vtkOpenGLHelper &helper);

  GraphicsBuffer Colors;
  bool HasClearColor = false;

private:
  float Scale[4] =
      {}; // the range's start and length, the number of colours, and the sign for a log
};

// Takes RGBA bytes to floats, and returns whether any colour is not opaque.
bool UploadBytes(vtkUnsignedCharArray *colors, GraphicsBuffer &buffer);

// Which component a colour map shows of an array, or -1 for the length.
int ShownComponent(vtkScalarsToColors *map, int components);

} // namespace kineflow

#endif
