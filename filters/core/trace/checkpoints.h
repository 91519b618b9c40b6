/* Copies of the population at the start of some legs, from which tracing can resume. */
#ifndef KF_TRACE_CHECKPOINTS_H
#define KF_TRACE_CHECKPOINTS_H

#include "kernels/particle.h"

typedef struct kf_checkpoint {
  int64_t leg;
  double time;
  int32_t releases;
  int64_t count;
  kf_particle *particles;
  struct kf_checkpoint *earlier;
} kf_checkpoint;

typedef struct {
  kf_checkpoint *latest;
  size_t bytes, budget;
} kf_checkpoints;

/* Room for the particles of a new checkpoint, or null if it is known already or there is no room:
   checkpoints only save time. Others are thinned out evenly to keep the budget. */
kf_checkpoint *kf_checkpoints_add(kf_checkpoints *checkpoints, kf_checkpoint header);
void kf_checkpoints_remove(kf_checkpoints *checkpoints, kf_checkpoint *checkpoint);
void kf_checkpoints_set_budget(kf_checkpoints *checkpoints, size_t bytes);

/* The latest that is before the time, or null. */
const kf_checkpoint *kf_checkpoint_before(const kf_checkpoints *checkpoints, double time);

#endif
