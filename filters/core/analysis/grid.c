#include "analysis/grid.h"

#include "base/capacity.h"
#include "kernels/shape.h"

/* Points in a grid of one, two and three dimensions, if the caller names no number. */
static const double USUAL_POINTS[] = {1, 1e3, 25e4, 5e5};
enum { BYTES_PER_POINT = 200 };

int kf_flat_axis(const kf_step *step) {
  const kf_mesh *mesh = step->mesh;
  for (int32_t i = 0; i < mesh->view.face_count; i++) {
    const kf_boundary_face face = mesh->topology->faces[i];
    if (face.kind != KF_PARALLEL_SIDE && face.kind != KF_WEDGE_SIDE)
      continue;
    const kf_point normal = kf_face_of(kf_pose_of(&mesh->view, 0), face.cell, face.corner).normal;
    return fabs(normal.x) > 0.98 ? 0 : fabs(normal.y) > 0.98 ? 1 : fabs(normal.z) > 0.98 ? 2 : -1;
  }
  return -1;
}

kf_status kf_plan_grid(const int dimensions[3], const double bounds[6], int flat_axis,
                       kf_grid *grid, kf_error *error) {
  grid->flat_axis = flat_axis;
  double sides[3], counts[3], volume = 1, points = 1;
  int open_axes = 0;
  for (int axis = 0; axis < 3; axis++) {
    sides[axis] = bounds[2 * axis + 1] - bounds[2 * axis];
    if (!(sides[axis] >= 0 && sides[axis] < INFINITY))
      return KF_FAIL(error, KF_BAD_INPUT,
                     "Bounds must give the lowest and highest x, then y, then z.");
    if (dimensions[axis] < 0)
      return KF_FAIL(error, KF_BAD_INPUT, "Dimensions must not be negative.");
    counts[axis] =
        sides[axis] == 0 || (dimensions[axis] == 0 && axis == flat_axis) ? 1 : dimensions[axis];
    volume *= counts[axis] == 0 ? sides[axis] : 1;
    open_axes += counts[axis] == 0;
  }
  for (int axis = 0; axis < 3; axis++) {
    if (counts[axis] == 0)
      counts[axis] = kf_clamp(
          ceil(sides[axis] * pow(USUAL_POINTS[open_axes] / volume, 1.0 / open_axes)), 3, 4096);
    points *= counts[axis];
    grid->dimensions[axis] = (int)counts[axis];
    grid->spacing[axis] = counts[axis] > 1 ? sides[axis] / (counts[axis] - 1) : 1;
    grid->origin[axis] = bounds[2 * axis] + (counts[axis] > 1 ? 0 : sides[axis] / 2);
  }
  if (points < 2 || points > KF_MAX_FTLE_POINTS)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "Dimensions and Bounds give %.0f points, but must give from 2 to %d.", points,
                   KF_MAX_FTLE_POINTS);
  return kf_check_capacity(points, BYTES_PER_POINT, "points", "Lower the Dimensions.", error);
}
