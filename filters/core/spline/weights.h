/* The parts of the spline that depend on times alone. */
#ifndef KF_SPLINE_WEIGHTS_H
#define KF_SPLINE_WEIGHTS_H

#include "kernels/spline.h"

typedef enum {
  KF_KNOTS_AT_KEY_TIMES,
  KF_UNIFORM_KNOTS,  /* as in Xu et al. 2014: evenly spaced whatever the times, with no limiter */
  KF_UNLIMITED_KNOTS /* at the key times with no limiter, so that it is linear in the keys */
} kf_knots;

/* Keys `first` to `last` of `steps`, which index `times`. */
typedef struct {
  const double *times;
  const int *steps;
  int first, last;
  kf_knots knots;
} kf_key_run;

/* The key that stands at a place, from 0, in another key's stencil. */
static inline int kf_key_in_stencil(const kf_key_run *run, int key, int place) {
  const int other = key + place - KF_REACH;
  return other < run->first ? run->first : other > run->last ? run->last : other;
}

kf_slope_weights kf_slope_weights_at(const kf_key_run *run, int key);

/* For a time between a key of the run and the next. */
kf_blend_weights kf_blend_weights_at(const kf_key_run *run, int key, double time);

#endif
