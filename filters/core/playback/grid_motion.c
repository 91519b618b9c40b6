#include "playback/grid_motion.h"

/* What one component adds to a point's place, and to its slope. */
static void add_along(const double direction[3], double factor, double change, double slope,
                      float *controls) {
  for (int axis = 0; axis < 3; axis++) {
    controls[axis] += (float)(direction[axis] * factor * change);
    controls[3 + axis] += (float)(direction[axis] * factor * slope);
  }
}

static void move_point(const kf_grid_layout *grid, const int64_t index[3], const float *first,
                       const float *now, float *controls) {
  for (int64_t axis = 0; axis < 3; axis++) {
    const double plain[3] = {axis == 0, axis == 1, axis == 2};
    const double turned[3] = {grid->direction[axis], grid->direction[3 + axis],
                              grid->direction[6 + axis]};
    const int64_t line = 2 * index[axis];
    if (grid->measure == KF_GRID_ORIGIN)
      add_along(plain, 1, now[axis] - first[axis], now[3 + axis], controls);
    else if (grid->measure == KF_GRID_SPACING)
      add_along(turned, (double)(grid->extent[2 * axis] + index[axis]), now[axis] - first[axis],
                now[3 + axis], controls);
    else if (grid->measure == axis)
      add_along(plain, 1, now[line] - first[line], now[line + 1], controls);
  }
}

void kf_move_with_grid(const kf_grid_layout *grid, const float *first, const float *now,
                       const kf_control_request *points) {
  const int64_t width = grid->extent[1] - grid->extent[0] + 1;
  const int64_t depth = grid->extent[3] - grid->extent[2] + 1;
  for (int64_t i = 0; i < points->count; i++) {
    const int64_t point = points->from[i];
    const int64_t index[3] = {point % width, point / width % depth, point / width / depth};
    move_point(grid, index, first, now, points->controls + 6 * points->to[i]);
  }
}
