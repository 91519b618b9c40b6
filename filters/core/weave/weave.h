/* Keeps particles joined into streaklines, timelines or a streak surface. Tracing halts at stops
   that the data and the options alone decide. There the weave tears, refines and releases. */
#ifndef KF_WEAVE_WEAVE_H
#define KF_WEAVE_WEAVE_H

#include "paths/ledger.h"
#include "trace/population.h"
#include "trace/timeline.h"
#include "weave/pattern.h"

typedef struct {
  const kf_pattern *pattern; /* null if particles are not joined */
  const kf_trace_options *options;
  kf_population *population;
  kf_ledger *ledger;
  const kf_leg *leg; /* in host memory */
  double interval;
  kf_list stations;
  bool has_spaced_stations;
  kf_web web;
  int64_t provisional_ids, provisional_triangles; /* at the ends of the lists, for a frame */

  /* For the present leg. */
  kf_step *const *steps;
  double diagonal, fastest_node, acceleration;
  kf_clearance clearances[2];
  kf_list slot_of;
} kf_weave;

/* The weave has its options, population, ledger and leg, and is otherwise zeroed. */
kf_status kf_weave_init(kf_weave *weave, const kf_seed_curves *curves, double duration,
                        kf_error *error);
void kf_weave_destroy(kf_weave *weave);
kf_status kf_weave_enter_leg(kf_weave *weave, kf_step *const steps[2], kf_error *error);

/* The next that the interval asks for, or infinity. */
double kf_scheduled_release(const kf_weave *weave, kf_leg_times times);
/* Infinite if the leg has no more stops. */
double kf_weave_next_stop(const kf_weave *weave, kf_leg_times times);
/* All particles must be at that stop. */
kf_status kf_weave_stop(kf_weave *weave, kf_leg_times times, kf_error *error);

/* A streak reaches back to its seed, so a frame between releases has one of its own, on the fork.
   It must be taken back before anything else but drawing. */
bool kf_weave_needs_tips(const kf_weave *weave, double time);
kf_status kf_weave_add_tips(kf_weave *weave, double time, kf_error *error);
void kf_weave_drop_tips(kf_weave *weave);

/* Gives the frame, which has its tables, its cells. */
kf_status kf_weave_draw(kf_weave *weave, const kf_particle *slots, int64_t count, kf_frame *frame,
                        kf_error *error);

#endif
