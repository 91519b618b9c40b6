/* Private to tracer.c, which owns it, and the files that move it through time. */
#ifndef KF_TRACE_TRACER_STATE_H
#define KF_TRACE_TRACER_STATE_H

#include "trace/checkpoints.h"
#include "trace/population.h"
#include "trace/roster.h"
#include "trace/scenery.h"
#include "trace/table.h"
#include "trace/timeline.h"
#include "trace/tracer.h"
#include "trace/window.h"
#include "weave/weave.h"

/* How far the population has come. */
typedef struct {
  int64_t leg;
  bool is_resumed;  /* from a checkpoint within the leg */
  bool is_bound;    /* the window and the kernels' leg are set for it */
  bool is_running;  /* a launch has not been awaited */
  bool is_settled;  /* no particle can go on without passing `reached` */
  int32_t releases; /* made so far */
  double reached;
  double attempts_since_regroup, attempts_since_checkpoint; /* per particle */
  bool was_shown;                                           /* since the last checkpoint */
  bool has_turned;                                          /* back, and not yet reached a frame */
} kf_cursor;

struct kf_tracer {
  kf_ledger ledger; /* first, since it is aligned to a cache line */
  kf_flow *flow;
  kf_trace_options options;
  kf_timeline timeline;
  kf_seed *seeds;
  bool may_fall_back;
  kf_error fallback_reason;

  kf_population population;
  kf_window window;
  kf_checkpoints checkpoints;
  kf_scenery scenery;
  kf_leg host_leg, leg; /* the second has the device's pointers, and the present launch's times */
  kf_cursor cursor;

  kf_quantities quantities;
  kf_list archived_values; /* by id, if the ledger is not in use */
  kf_weave weave;

  kf_roster roster;
  kf_table_memory table_memory;

  kf_territory territory;
  kf_mail mail;

  double origin, target; /* of the present seek, for its progress */
  bool frame_is_fork;
  uint64_t attempts, handovers;
};

kf_status kf_seek_target(kf_tracer *tracer, kf_progress progress, int *needed_step,
                         kf_error *error);

/* Sets `needed_step` if either is missing. */
kf_status kf_find_steps(kf_tracer *tracer, kf_leg_times times, kf_step *steps[2], int *needed_step,
                        kf_error *error);
/* May leave the leg unbound: for a step, or to start over with room for a new array. */
kf_status kf_bind_leg(kf_tracer *tracer, kf_leg_times times, int *needed_step, kf_error *error);

/* For all ranks together, once no launch has anything left to do. */
kf_status kf_hand_over(kf_tracer *tracer, const kf_leg *leg, bool on_fork, bool *has_moved_any,
                       kf_error *error);

/* Saves a checkpoint if one is due. For all ranks together, on entering a leg. */
kf_status kf_keep_leg_start(kf_tracer *tracer, kf_error *error);
/* Goes back if the target has been passed, or ahead if a checkpoint is nearer to it. Otherwise it
   may keep the frame that is being left as a checkpoint. */
kf_status kf_jump(kf_tracer *tracer, kf_error *error);
/* What a failure left on the device cannot be trusted. Checkpoints are on the host, and can. */
void kf_start_over(kf_tracer *tracer);

static inline int64_t kf_ids_in_use(const kf_tracer *tracer) {
  return tracer->weave.pattern ? tracer->weave.web.origins.count
                               : (int64_t)tracer->cursor.releases * tracer->host_leg.seed_count;
}

#endif
