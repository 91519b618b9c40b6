// Where emitters belong in a mesh that is one cell thick.
#ifndef Kineflow_Layer_h
#define Kineflow_Layer_h

#include <vtkBoundingBox.h>

class vtkDataObject;

namespace kineflow {

// The bounds of all ranks' data, or their middle plane if it is such a layer. All ranks call it.
vtkBoundingBox BoundsToPlaceIn(vtkDataObject *data, const vtkBoundingBox &bounds);

// The bounds of all ranks' data, or the middle plane of an axisymmetric wedge, which is thinner
// than its bounds. All ranks call it.
vtkBoundingBox BoundsToSqueezeInto(vtkDataObject *data, const vtkBoundingBox &bounds);

} // namespace kineflow

#endif
