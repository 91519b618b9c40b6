/* The spline through some steps of a series, segment by segment. docs/methods.md defines it. */
#ifndef KF_SPLINE_SPLINE_H
#define KF_SPLINE_SPLINE_H

#include "spline/stencil.h"

/* How one of a key's channels goes on to the next key, in the first key's numbering. */
typedef struct {
  void *values[2], *slopes[2]; /* the slopes are null if it is held */
  kf_key_run run;
  double floor;
} kf_curve;

typedef struct {
  int key;
  kf_snapshot *start;
  kf_curve *curves; /* by the start's channels */
} kf_segment;

typedef struct kf_spline kf_spline;

/* The keys are ascending steps from the first to the last, or null for all. `budget` is for the
   slopes of earlier segments. The series must outlast the spline. */
kf_status kf_spline_create(kf_series *series, const int *keys, int key_count, kf_knots knots,
                           size_t budget, kf_spline **spline, kf_error *error);
void kf_spline_destroy(kf_spline *spline); /* takes null too */
void kf_spline_set_budget(kf_spline *spline, size_t budget);

kf_series *kf_spline_series(const kf_spline *spline);
const kf_key_run *kf_spline_keys(const kf_spline *spline);
int kf_spline_key_before(const kf_spline *spline, int step); /* or at it */

/* From a key that is not the last. It lasts until the next call. */
kf_status kf_spline_segment(kf_spline *spline, int key, const kf_segment **segment,
                            kf_error *error);

/* Between the present segment's start and a step within it. It lasts until the next call. */
kf_status kf_spline_kinship(kf_spline *spline, const kf_skeleton *skeleton,
                            const kf_kinship **kinship, kf_error *error);

/* With host arrays, and no result yet. */
kf_blend_job kf_blend_of(const kf_segment *segment, int channel, double time);

#endif
