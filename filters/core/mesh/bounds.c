#include "mesh/bounds.h"

#include "base/parts.h"

kf_status kf_find_bounds(const kf_input *input, kf_bounds *bounds, kf_error *error) {
  if (input->whole) {
    *bounds = *input->whole;
    return KF_OK;
  }
  double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
  int64_t not_finite = 0, not_float = 0, cells = 0;
  for (int b = 0; b < input->block_count; b++) {
    const kf_array points = input->blocks[b].points;
    cells += input->blocks[b].cell_count;
#pragma omp parallel for reduction(min : low[ : 3]) reduction(max : high[ : 3])                    \
    reduction(+ : not_finite, not_float) if (points.tuples > KF_WORTH_THREADS)
    for (int64_t i = 0; i < points.tuples; i++) {
      for (int axis = 0; axis < 3; axis++) {
        const double value = kf_real_at(points, 3 * i + axis);
        low[axis] = kf_smaller(value, low[axis]);
        high[axis] = kf_larger(value, high[axis]);
        not_finite += !isfinite(value);
        not_float += (float)value != value;
      }
    }
  }
  if (not_finite > 0)
    return KF_FAIL(error, KF_BAD_INPUT, "%lld point coordinates are NaN or infinite.",
                   (long long)not_finite);
  if (cells == 0 || low[0] > high[0])
    return KF_FAIL(error, KF_BAD_INPUT, "The input has no cells.");
  *bounds = (kf_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}, not_float == 0};
  return KF_OK;
}
