/* The second pass: compares what the interpolator will give with every value of every step. */
#ifndef KF_KEYFRAMES_AUDIT_H
#define KF_KEYFRAMES_AUDIT_H

#include "base/progress.h"
#include "keyframes/key_set.h"
#include "keyframes/sampler.h"
#include "spline/series.h"

/* The worst of a step's bounded arrays. Starts zeroed. */
typedef struct {
  uint64_t keys; /* a hash of those that the error depends on */
  double error;
  kf_tuple_place place; /* its channel is -1 if another member of the team has it */
} kf_finding;

/* Fills the findings, by step, and the catalogue's errors. Steps whose findings still hold are not
   read again. Places are found only for errors over `limit`. */
kf_status kf_audit_keys(kf_series *series, const kf_key_set *keys, double limit,
                        kf_progress progress, kf_catalogue *catalogue, kf_finding *findings,
                        kf_error *error);

#endif
