#include "playback/deformation.h"

#include "base/parts.h"
#include "kernels/spline.h"

enum { COMPARED_POINTS = 2000 };

void kf_deform(const kf_deformation *deformation, kf_deformation_key key, float *controls) {
  const kf_deformation_key first = deformation->first;
#pragma omp parallel for if (deformation->rest.tuples > KF_WORTH_THREADS)
  for (int64_t point = 0; point < deformation->rest.tuples; point++) {
    for (int64_t axis = 0; axis < 3; axis++) {
      const int64_t at = 6 * point + axis;
      double value = kf_real_at(deformation->rest, 3 * point + axis) - deformation->origin[axis];
      double slope = 0;
      if (key.motion) {
        value += deformation->motion_scale * ((double)key.motion[at] - first.motion[at]);
        slope += deformation->motion_scale * key.motion[at + 3];
      }
      if (key.added && !isnan(first.added[at])) {
        value += deformation->added_scale * key.added[at];
        slope += deformation->added_scale * key.added[at + 3];
      }
      controls[at] = (float)value;
      controls[at + 3] = (float)slope;
    }
  }
}

void kf_displace(kf_array points, kf_array displacement, double scale, double *result) {
  for (int64_t i = 0; i < 3 * points.tuples; i++)
    result[i] = kf_real_at(points, i) + scale * kf_finite_or_f64(kf_real_at(displacement, i), 0);
}

void kf_compare_motion(kf_deformation_key first, kf_deformation_key key, int64_t points,
                       double sums[2]) {
  for (int64_t point = 0; point < points; point += 1 + points / COMPARED_POINTS) {
    for (int64_t at = 6 * point; at < 6 * point + 3; at++) {
      const double added = key.added[at] - first.added[at];
      const double moved = key.motion ? key.motion[at] - first.motion[at] : 0;
      sums[0] += kf_finite_or_f64(added * moved, 0);
      sums[1] += kf_finite_or_f64(added * added, 0);
    }
  }
}

void kf_resting_controls(kf_array values, const double *origin, float *controls) {
  const int64_t components = values.components;
  for (int64_t tuple = 0; tuple < values.tuples; tuple++, controls += 2 * components) {
    for (int64_t c = 0; c < components; c++) {
      controls[c] = (float)(kf_real_at(values, tuple * components + c) - (origin ? origin[c] : 0));
      controls[components + c] = 0;
    }
  }
}
