/* Private to tracer.c, which owns it, and seek.c, which moves it through time. */
#ifndef KF_TRACE_TRACER_STATE_H
#define KF_TRACE_TRACER_STATE_H

#include "trace/checkpoints.h"
#include "trace/population.h"
#include "trace/scenery.h"
#include "trace/timeline.h"
#include "trace/tracer.h"
#include "trace/window.h"

/* How far the population has come. */
typedef struct {
  int64_t leg;
  bool is_bound;    /* the window and the kernels' leg are set for it */
  bool is_running;  /* a launch has not been awaited */
  bool is_settled;  /* no particle can go on without passing `reached` */
  int32_t releases; /* made so far */
  double reached;
  double attempts_since_regroup, attempts_since_checkpoint; /* per particle */
  bool was_shown;                                           /* since the last checkpoint */
} kf_cursor;

struct kf_tracer {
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

  double origin, target; /* of the present seek, for its progress */
  bool frame_is_fork;
  uint64_t attempts;
};

kf_status kf_seek_target(kf_tracer *tracer, kf_progress progress, int *needed_step,
                         kf_error *error);

#endif
