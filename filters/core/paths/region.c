#include "paths/region.h"

kf_status kf_make_region(const kf_emitter *shape, kf_residence_region *region, kf_error *error) {
  *region =
      (kf_residence_region){shape->shape, kf_point_of(shape->first), .radius = shape->second[0]};
  if (shape->shape == KF_NO_EMITTER)
    return KF_OK;
  bool is_solid = shape->shape == KF_SPHERE && region->radius > 0;
  if (shape->shape == KF_BOX && kf_is_finite(kf_point_of(shape->second))) {
    kf_emitter_edges(shape, region->edges);
    is_solid = isnormal(kf_dot(region->edges[0], kf_cross(region->edges[1], region->edges[2])));
  }
  return is_solid && kf_is_finite(region->origin)
             ? KF_OK
             : KF_FAIL(error, KF_BAD_INPUT, "The Region must be a sphere or a box with a volume.");
}

static double share_in_sphere(double radius, kf_point offset, kf_point chord) {
  const double squared = kf_dot(chord, chord), outside = kf_dot(offset, offset) - radius * radius;
  if (squared == 0)
    return outside <= 0;
  const double nearest = -kf_dot(offset, chord) / squared;
  const double half = sqrt(kf_larger(nearest * nearest - outside / squared, 0));
  return kf_clamp(nearest + half, 0, 1) - kf_clamp(nearest - half, 0, 1);
}

static double share_in_box(const kf_point edges[3], kf_point offset, kf_point chord) {
  double enters = 0, leaves = 1;
  for (int axis = 0; axis < 3; axis++) {
    const double start = kf_dot(offset, edges[axis]), change = kf_dot(chord, edges[axis]);
    const double far = kf_dot(edges[axis], edges[axis]);
    if (change == 0) {
      leaves = start < 0 || start > far ? 0 : leaves;
      continue;
    }
    enters = kf_larger(enters, kf_smaller(-start / change, (far - start) / change));
    leaves = kf_smaller(leaves, kf_larger(-start / change, (far - start) / change));
  }
  return kf_larger(leaves - enters, 0);
}

double kf_share_in_region(const kf_residence_region *region, kf_point start, kf_point chord) {
  const kf_point offset = kf_minus(start, region->origin);
  return region->shape == KF_SPHERE ? share_in_sphere(region->radius, offset, chord)
         : region->shape == KF_BOX  ? share_in_box(region->edges, offset, chord)
                                    : 1;
}
