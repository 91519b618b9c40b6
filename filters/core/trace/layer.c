#include "trace/layer.h"

#include <math.h>
#include <stddef.h>

static constexpr double WIDEST_GAP_OF_A_SLAB = 0.01;

void kf_layer_add(kf_layer *layer, const double bounds[6], const double cell_bounds[6]) {
  for (size_t axis = 0; axis < 3; axis++) {
    const double *mesh = bounds + 2 * axis, *cell = cell_bounds + 2 * axis;
    const double thickness = cell[1] - cell[0];
    const bool is_centred = fabs(cell[0] + cell[1] - mesh[0] - mesh[1]) < thickness / 2;
    const double gap = is_centred ? 1 - thickness / (mesh[1] - mesh[0]) : 1;
    layer->gaps[axis] = fmax(layer->gaps[axis], gap);
  }
}

void kf_flatten_to_layer(const kf_layer *layer, bool only_wedges, double bounds[6]) {
  const double *gaps = layer->gaps;
  if ((gaps[0] < 1) + (gaps[1] < 1) + (gaps[2] < 1) != 1)
    return;
  for (size_t axis = 0; axis < 3; axis++)
    if (gaps[axis] < 1 && (!only_wedges || gaps[axis] > WIDEST_GAP_OF_A_SLAB))
      bounds[2 * axis] = bounds[2 * axis + 1] = (bounds[2 * axis] + bounds[2 * axis + 1]) / 2;
}
