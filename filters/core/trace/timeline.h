/* Lays the data's steps out along elapsed time: forward or backward, looped or steady. A knot is
   one visit to a step, and leg n runs from knot n to knot n + 1. */
#ifndef KF_TRACE_TIMELINE_H
#define KF_TRACE_TIMELINE_H

#include "trace/options.h"

typedef struct {
  const double *times; /* borrowed */
  int step_count;      /* in one period, if the data is looped */
  int direction;
  double start;
  double duration; /* of the frames offered */
  double limit;    /* the most time that can elapse */
  double period;
  double steady_leg; /* 0 unless the data is steady */
  int64_t first_knot;
  int steady_steps[2];
  double frozen_blend; /* between those two */
} kf_timeline;

typedef struct {
  int steps[2];
  double knots[2];   /* elapsed; the first is negative if the start is between two steps */
  double begin, end; /* the part that is traced */
} kf_leg_times;

/* Fewer than two times make the data steady. */
kf_status kf_timeline_init(kf_timeline *timeline, const double *times, int count,
                           const kf_trace_options *options, kf_error *error);
kf_leg_times kf_timeline_leg(const kf_timeline *timeline, int64_t leg);

/* Makes the flow steady, as it is at the time or else at the nearer end of the timeline. It then
   has no length until kf_timeline_last is called, and after that one leg. */
void kf_timeline_freeze(kf_timeline *timeline, double time, bool backward);
void kf_timeline_last(kf_timeline *timeline, double duration);

/* Negative before the start. A time within rounding of a knot gives that knot. */
double kf_elapsed_at(const kf_timeline *timeline, double time);

/* The end of a leg that is nearest to an elapsed time, as an elapsed time. */
double kf_nearest_knot(const kf_timeline *timeline, double elapsed);
bool kf_is_data_time(const kf_timeline *timeline, double time);

static inline double kf_time_after(const kf_timeline *timeline, double elapsed) {
  return timeline->start + timeline->direction * elapsed;
}

/* The times to offer for an animation, ascending. `times` may be null, to count them. */
int64_t kf_timeline_frames(const kf_timeline *timeline, double *times);

#endif
