// Seeds that need no seed source.
#ifndef Kineflow_Seeding_h
#define Kineflow_Seeding_h

#include "Core.h"

#include <vtkBoundingBox.h>

#include <array>
#include <vector>

class vtkDataObject;

namespace kineflow {

// One more release: its time, then the shape, count and nine numbers of a kf_emitter.
using Burst = std::array<double, 12>;

kf_emitter EmitterOf(const Burst &burst);
std::vector<kf_point> Emit(const kf_emitter &emitter, const vtkBoundingBox &domain);

vtkBoundingBox BoundsOf(vtkDataObject *data);

// The centre and radius of a ball well inside the data.
std::array<double, 4> SuggestEmitter(vtkDataObject *data);

} // namespace kineflow

#endif
