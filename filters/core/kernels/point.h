/* Points and directions in double precision. */
#ifndef KF_KERNELS_POINT_H
#define KF_KERNELS_POINT_H

#include "kernels/portable.h"

typedef struct {
  double x, y, z;
} kf_point;

KF_INLINE double kf_smaller(double a, double b) { return a < b ? a : b; }
KF_INLINE double kf_larger(double a, double b) { return a > b ? a : b; }

/* NaN gives `low`. */
KF_INLINE double kf_clamp(double value, double low, double high) {
  return kf_smaller(kf_larger(value, low), high);
}

KF_INLINE kf_point kf_xyz(double x, double y, double z) {
  const kf_point point = {x, y, z};
  return point;
}

KF_INLINE kf_point kf_point_of(const double v[3]) { return kf_xyz(v[0], v[1], v[2]); }
KF_INLINE kf_point kf_widen(const float v[3]) { return kf_xyz(v[0], v[1], v[2]); }

KF_INLINE kf_point kf_plus(kf_point a, kf_point b) {
  return kf_xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

KF_INLINE kf_point kf_minus(kf_point a, kf_point b) {
  return kf_xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

KF_INLINE kf_point kf_times(kf_point a, double factor) {
  return kf_xyz(a.x * factor, a.y * factor, a.z * factor);
}

KF_INLINE kf_point kf_along(kf_point from, kf_point direction, double amount) {
  return kf_plus(from, kf_times(direction, amount));
}

KF_INLINE kf_point kf_between(kf_point from, kf_point to, double share) {
  return kf_along(from, kf_minus(to, from), share);
}

KF_INLINE double kf_dot(kf_point a, kf_point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

KF_INLINE kf_point kf_cross(kf_point a, kf_point b) {
  return kf_xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

KF_INLINE double kf_length(kf_point a) { return sqrt(kf_dot(a, a)); }
KF_INLINE kf_point kf_unit(kf_point a) { return kf_times(a, 1 / kf_length(a)); }
KF_INLINE double kf_distance(kf_point a, kf_point b) { return kf_length(kf_minus(a, b)); }
KF_INLINE bool kf_is_finite(kf_point a) { return fabs(a.x) + fabs(a.y) + fabs(a.z) < INFINITY; }

#endif
