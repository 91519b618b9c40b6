/* Chooses the key frames of a series, and measures the spline through them against every step.
   If a team shares the series, its members get the same keys and errors, which are of all pieces.
 */
#ifndef KF_KEYFRAMES_REDUCER_H
#define KF_KEYFRAMES_REDUCER_H

#include "keyframes/key_set.h"
#include "keyframes/scan.h"

typedef enum { KF_ERROR_BOUND, KF_CLUSTERING } kf_reduce_method;

typedef struct {
  kf_reduce_method method;
  kf_knots knots;
  double tolerance; /* as a share of each array's largest change */
  /* Either takes the tolerance's place, unless it is 0. Clustering needs one. */
  int key_count;
  double budget;             /* bytes */
  const char *const *arrays; /* that the error is bounded for; with none, all */
  int array_count;
  /* For the tracks that keys are chosen from, and for a series that is kept whole meanwhile. */
  size_t sample_bytes, small_series_bytes;
} kf_reduce_options;

kf_reduce_options kf_default_reduce_options();

typedef struct {
  kf_key_set keys;
  kf_scan scan;       /* its catalogue has the errors */
  double worst_error; /* of the bounded arrays */
  double similarity;
  double bytes_kept; /* of the keys' changing arrays */
} kf_reduction;

/* The reduction starts zeroed, and must be cleared even after a failure. Afterwards the series
   keeps the keys, as far as its budget allows, and no other step. */
kf_status kf_reduce(kf_series *series, const kf_reduce_options *options, kf_progress progress,
                    kf_reduction *reduction, kf_error *error);
void kf_reduction_clear(kf_reduction *reduction);

#endif
