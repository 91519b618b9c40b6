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
  int first_near; /* in the stencil */
  double cubics[KF_CUBICS][3];
  double unused[KF_CUBICS]; /* infinite for a cubic that lacks keys */
  double distrust;          /* infinite with under two cubics */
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

KF_INLINE double kf_finite_or(double value, double otherwise) {
  return fabs(value) < INFINITY ? value : otherwise;
}

/* How low and how high a slope the cubics through each four of the nearest keys all support. */
KF_INLINE void kf_agreed_slopes(const kf_slope_job *job, bool is_double, int64_t index, double *low,
                                double *high) {
  const kf_slope_weights *weights = job->weights;
  double rises[KF_NEAR_KEYS - 1], least = INFINITY, most = -INFINITY;
  KF_UNROLL
  for (int i = 0; i < KF_NEAR_KEYS - 1; i++)
    rises[i] = kf_value_in(job->keys[weights->first_near + i + 1], is_double, index) -
               kf_value_in(job->keys[weights->first_near + i], is_double, index);
  KF_UNROLL
  for (int i = 0; i < KF_CUBICS; i++) {
    const double *cubic = weights->cubics[i];
    const double slope = cubic[0] * rises[i] + cubic[1] * rises[i + 1] + cubic[2] * rises[i + 2];
    least = kf_smaller(slope + weights->unused[i], least);
    most = kf_larger(slope - weights->unused[i], most);
  }
  const double doubt = 2 * (most - least) + weights->distrust;
  *low = most + doubt;
  *high = least - doubt;
}

/* The spline's own slope, unless it would carry the curve far beyond the keys next to it and the
   data there is not smooth enough to vouch for that. */
KF_INLINE double kf_slope_at(const kf_slope_job *job, bool is_double, int64_t index) {
  const kf_slope_weights *weights = job->weights;
  double rises[KF_STENCIL - 1], slope = 0;
  KF_UNROLL
  for (int i = 0; i < KF_STENCIL - 1; i++) {
    rises[i] = kf_value_in(job->keys[i + 1], is_double, index) -
               kf_value_in(job->keys[i], is_double, index);
    slope += weights->spline[i] * rises[i];
  }
  const double before = kf_finite_or(rises[KF_REACH - 1], kf_finite_or(rises[KF_REACH], 0));
  const double around[4] = {kf_finite_or(rises[KF_REACH - 2], 0), before,
                            kf_finite_or(rises[KF_REACH], before),
                            kf_finite_or(rises[KF_REACH + 1], 0)};
  const double secant = kf_finite_or(rises[KF_REACH - 1] * weights->rate[0],
                                     kf_finite_or(rises[KF_REACH] * weights->rate[1], 0));
  slope = kf_finite_or(slope, kf_finite_or(rises[KF_REACH - 1] + rises[KF_REACH], secant));
  double low = -INFINITY, high = INFINITY, agreed_low, agreed_high;
  KF_UNROLL
  for (int side = 0; side < 2; side++) {
    const double rise = 4 * around[side + 1], a = fabs(around[side]), b = fabs(around[side + 2]);
    const double slack =
        kf_smaller(a, b) + weights->lone_share[side] * (a + b) + weights->freedom[side];
    low = kf_larger((kf_smaller(rise, 0) - slack) * weights->rate[side], low);
    high = kf_smaller((kf_larger(rise, 0) + slack) * weights->rate[side], high);
  }
  kf_agreed_slopes(job, is_double, index, &agreed_low, &agreed_high);
  return kf_clamp(slope, kf_smaller(agreed_low, low), kf_larger(agreed_high, high));
}

/* Relative to the first key, so that what stays the same stays exact. Rounded as it is stored. */
KF_INLINE double kf_blend_value(const kf_blend_job *job, bool is_double, int64_t index) {
  const kf_blend_weights *weights = &job->weights;
  const double start = kf_value_in(job->values[0], is_double, index);
  const double rise = kf_value_in(job->values[1], is_double, index) - start;
  const double slope = kf_value_in(job->slopes[0], is_double, index);
  const double change = weights->rise * rise + weights->slopes[0] * slope +
                        weights->slopes[1] * kf_value_in(job->slopes[1], is_double, index);
  const double value = kf_larger(job->floor, start + kf_finite_or(change, weights->run_on * slope));
  return is_double ? value : (float)value;
}

#endif
