/* The interpolating cubic spline, for one value. It is held as a value and a slope at each key,
   which give the four control points of each segment. */
#ifndef KF_KERNELS_SPLINE_H
#define KF_KERNELS_SPLINE_H

#include "kernels/point.h"

/* A key's influence falls by 0.27 a key, so a slope is solved from this many on each side. */
enum { KF_REACH = 5, KF_STENCIL = 2 * KF_REACH + 1 };
enum { KF_CUBICS = 4, KF_NEAR_KEYS = KF_CUBICS + 3 };

/* What the times of the keys make of the rises between them. A slope is the change over the time
   from the key before to the key after. Past the end of a run, the last key is repeated. */
typedef struct {
  double spline[KF_STENCIL - 1];
  int first_near;                 /* in the stencil */
  double cubics[2][KF_CUBICS][3]; /* their slopes at the key, and across its longer interval */
  double unused[KF_CUBICS];       /* infinite for a cubic that lacks keys */
  double distrust;                /* fewer cubics must agree more closely */
  /* For the interval before the key, and the one after. */
  double rate[2];
  double lone_share[2]; /* of a neighbour's rise, where the interval has only one */
  double freedom[2];    /* infinite if the interval does not limit the slope */
} kf_slope_weights;

typedef struct {
  bool is_double;
  int64_t count;
  const void *keys[KF_STENCIL];
  void *slopes;
  const kf_slope_weights *weights;
} kf_slope_job;

typedef struct {
  double rise, slopes[2];
  double run_on; /* of the first slope, for a value that the second key lacks */
} kf_blend_weights;

typedef struct {
  bool is_double;
  int64_t count;
  const void *values[2], *slopes[2];
  void *result;
  kf_blend_weights weights;
  double floor;
} kf_blend_job;

KF_INLINE double kf_value_in(const void *values, bool is_double, int64_t index) {
  return is_double ? ((const double *)values)[index] : ((const float *)values)[index];
}

KF_INLINE void kf_set_value(void *values, bool is_double, int64_t index, double value) {
  if (is_double)
    ((double *)values)[index] = value;
  else
    ((float *)values)[index] = (float)value;
}

#define KF_REAL float
#define KF_TYPED(name) name##_f32
#define KF_ABS fabsf
#include "kernels/spline_typed.h"

#define KF_REAL double
#define KF_TYPED(name) name##_f64
#define KF_ABS fabs
#include "kernels/spline_typed.h"

KF_INLINE double kf_blend_value(const kf_blend_job *job, bool is_double, int64_t index) {
  return is_double ? kf_blend_f64(job, index) : kf_blend_f32(job, index);
}

#endif
