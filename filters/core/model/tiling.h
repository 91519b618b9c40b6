/* Chooses which tuples of a slab share modes. */
#ifndef KF_MODEL_TILING_H
#define KF_MODEL_TILING_H

#include "model/slab.h"

/* Some steps of a slab, one after another. */
typedef struct {
  const void *values;
  int count;
} kf_slab_steps;

/* Fills rows with some tuples of the steps, and returns whether any value is negative. */
bool kf_fill_rows(const kf_slab *slab, kf_slab_steps steps, kf_range tuples, double unit,
                  kf_row_table rows);

/* Tries tiles of several sizes on a sample of `step_count` steps: along the numbering, and if that
   is scattered, along a Morton curve through the base's points. */
kf_status kf_choose_tiles(kf_slab *slab, const kf_snapshot *base, kf_slab_steps sample,
                          int step_count, double unit, kf_error *error);

#endif
