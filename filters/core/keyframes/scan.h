/* The first pass over a series. It finds the breaks and each array's largest change, and records
   what the keys are then chosen from. */
#ifndef KF_KEYFRAMES_SCAN_H
#define KF_KEYFRAMES_SCAN_H

#include "base/progress.h"
#include "keyframes/sampler.h"
#include "keyframes/sketch.h"
#include "spline/series.h"

/* Starts zeroed, but for what its members start with. */
typedef struct {
  kf_catalogue catalogue;
  kf_sampler sampler;
  kf_sketch sketches[2]; /* of the bounded coordinates, and of the other bounded arrays */
  int *bases;            /* by step: the step since which there has been no break */
  double changing_bytes; /* of the largest step */
} kf_scan;

/* A series of at most `small_bytes` is kept whole, so that it is read only once. */
kf_status kf_scan_series(kf_series *series, size_t small_bytes, kf_progress progress, kf_scan *scan,
                         kf_error *error);
void kf_scan_drop_samples(kf_scan *scan);
void kf_scan_clear(kf_scan *scan);

#endif
