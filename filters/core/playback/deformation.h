/* Scales a surface's motion, or moves it by a displacement. Controls are as in spline/controls.h,
   with three components. */
#ifndef KF_PLAYBACK_DEFORMATION_H
#define KF_PLAYBACK_DEFORMATION_H

#include "kernels/array.h"

/* One key's controls of the coordinates and of the displacement. Either may be null. */
typedef struct {
  const float *motion, *added;
} kf_deformation_key;

typedef struct {
  kf_array rest; /* the points at the first key */
  double origin[3];
  kf_deformation_key first;
  double motion_scale, added_scale;
} kf_deformation;

/* Gives controls relative to the origin. A point with no displacement at first, which is NaN, gets
   none. */
void kf_deform(const kf_deformation *deformation, kf_deformation_key key, float *controls);

/* The same for a displacement that never changes. */
void kf_displace(kf_array points, kf_array displacement, double scale, double *result);

/* Some readers add the displacement to the coordinates. These sums over any keys give the
   least-squares factor that they used: the first over the second. */
void kf_compare_motion(kf_deformation_key first, kf_deformation_key key, int64_t points,
                       double sums[2]);

/* The controls of an array of any components that stays as it is. `origin` may be null. */
void kf_resting_controls(kf_array values, const double *origin, float *controls);

#endif
