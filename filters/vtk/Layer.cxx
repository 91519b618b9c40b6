#include "Layer.h"

#include "LentArrays.h"
#include "Team.h"

#include <vtkCellTypes.h>
#include <vtkDataSet.h>

extern "C" {
#include "trace/layer.h"
}

namespace kineflow {
namespace {

constexpr vtkIdType SampledCells = 1000; // of each block

kf_layer LayerOf(vtkDataObject *data, const vtkBoundingBox &box) {
  kf_layer layer = {};
  double bounds[6], cellBounds[6];
  box.GetBounds(bounds);
  for (vtkDataSet *dataSet : DataSetsIn(data)) {
    const vtkIdType count = dataSet->GetNumberOfCells();
    for (vtkIdType cell = 0; cell < count; cell += 1 + count / SampledCells) {
      if (vtkCellTypes::GetDimension(dataSet->GetCellType(cell)) < 3)
        continue;
      dataSet->GetCellBounds(cell, cellBounds);
      kf_layer_add(&layer, bounds, cellBounds);
    }
  }
  team::Combine(KF_LARGEST, layer.gaps, 3);
  return layer;
}

vtkBoundingBox Flattened(const kf_layer &layer, bool onlyWedges, const vtkBoundingBox &box) {
  double bounds[6];
  box.GetBounds(bounds);
  kf_flatten_to_layer(&layer, onlyWedges, bounds);
  return {bounds};
}

} // namespace

vtkBoundingBox BoundsToPlaceIn(vtkDataObject *data, const vtkBoundingBox &bounds) {
  return Flattened(LayerOf(data, bounds), false, bounds);
}

vtkBoundingBox BoundsToSqueezeInto(vtkDataObject *data, const vtkBoundingBox &bounds) {
  return Flattened(LayerOf(data, bounds), true, bounds);
}

} // namespace kineflow
