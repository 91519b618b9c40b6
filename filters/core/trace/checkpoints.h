/* Copies of the population at some times, from which tracing can resume. */
#ifndef KF_TRACE_CHECKPOINTS_H
#define KF_TRACE_CHECKPOINTS_H

#include "base/list.h"
#include "kernels/particle.h"

enum { KF_KEPT_LISTS = 8 };

typedef struct kf_checkpoint {
  int64_t leg;
  double time;
  bool is_within_leg; /* or else at its start */
  int32_t releases;
  int64_t count;
  kf_particle *particles;
  kf_list lists[KF_KEPT_LISTS]; /* whatever else the paths so far have made */
  struct kf_checkpoint *earlier;
} kf_checkpoint;

typedef struct {
  kf_checkpoint *latest;
  size_t bytes, budget;
} kf_checkpoints;

/* Room for the particles of a new checkpoint, or null if another is within `least_gap` of its
   time or there is no room: checkpoints only save time. Others are thinned out evenly to keep the
   budget. The header's lists are copied. */
kf_checkpoint *kf_checkpoints_add(kf_checkpoints *checkpoints, kf_checkpoint header,
                                  double least_gap);
void kf_checkpoints_remove(kf_checkpoints *checkpoints, kf_checkpoint *checkpoint);
void kf_checkpoints_drop_after(kf_checkpoints *checkpoints, double time);
void kf_checkpoints_set_budget(kf_checkpoints *checkpoints, size_t bytes);

/* The latest that is before the time, or null. */
const kf_checkpoint *kf_checkpoint_before(const kf_checkpoints *checkpoints, double time);

#endif
