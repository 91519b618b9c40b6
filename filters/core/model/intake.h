/* Collects a slab's steps until they are coded, and notes how far they change. */
#ifndef KF_MODEL_INTAKE_H
#define KF_MODEL_INTAKE_H

#include "model/gauge.h"
#include "model/tiling.h"

/* Starts zeroed, but for the first two members. Steps are in the channel's order. */
typedef struct {
  const void *origin;
  int room; /* in steps */
  int count;
  bool has_moved;     /* otherwise all steps are the origin, and none is written out */
  char *steps;        /* null until it first moves */
  const void *latest; /* of those; null for the origin */
  /* Of the latest step, where they beat the records. The ranges are as in kf_model_loops. */
  double change, (*ranges)[2];
} kf_intake;

/* `values` are the whole channel's, or null if it is gone, and `tuples` are as in kf_kin. A deleted
   tuple keeps its last value. */
kf_status kf_take_step(kf_intake *intake, const kf_slab *slab, const void *values,
                       const int32_t *tuples, kf_to_beat records, kf_error *error);

/* Gives the steps in the slab's order, and leaves the intake empty. They last until the next step,
   or if they had to be ordered, as long as `*ordered`, which the caller frees. */
kf_status kf_empty_intake(kf_intake *intake, const kf_slab *slab, kf_slab_steps *steps,
                          void **ordered, kf_error *error);

void kf_intake_clear(kf_intake *intake);

#endif
