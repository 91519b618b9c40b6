/* Gathers a spline's control points for some tuples, as a renderer holds them. */
#ifndef KF_SPLINE_CONTROLS_H
#define KF_SPLINE_CONTROLS_H

#include "spline/spline.h"

/* One channel's share of an array that is gathered. */
typedef struct {
  int channel; /* of the base */
  const int64_t *from, *to;
  int64_t count;
  const double *origin; /* subtracted from the values; may be null */
  float *controls;      /* by tuple: its values, then its slopes. NaN if it has been deleted */
  bool changes;         /* set if the channel is not constant around the key */
} kf_control_request;

/* The act is two or more keys with no break between, and `base` is its first key's skeleton. The
   slopes are for the weights that the act alone gives. */
kf_status kf_gather_controls(kf_spline *spline, const kf_key_run *act, int key,
                             const kf_skeleton *base, kf_control_request *requests, int count,
                             kf_error *error);

/* The same for the values alone, at any step that goes on from `base`. The slopes are 0. */
kf_status kf_gather_step(kf_series *series, int step, const kf_skeleton *base,
                         const kf_control_request *requests, int count, kf_error *error);

/* For each component, and then for the length, the tuples with the lowest and the highest value. */
void kf_find_extreme_controls(const float *controls, int64_t tuples, int components,
                              int64_t extremes[][2]);

#endif
