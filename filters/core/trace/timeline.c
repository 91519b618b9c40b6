#include "trace/timeline.h"

#include <math.h>

enum { STEADY_FRAMES = 100, STEADY_LEGS = 20, MAX_KNOTS = 10000000 };

/* Files round their times, often to float. This is a share of one data interval. */
static constexpr double ROUNDING = 1e-6;

static int64_t cycle_of(const kf_timeline *timeline, int64_t knot) {
  const int64_t count = timeline->step_count;
  return timeline->period > 0 ? (knot - (knot < 0 ? count - 1 : 0)) / count : 0;
}

static int step_at(const kf_timeline *timeline, int64_t knot) {
  const int64_t step = knot - cycle_of(timeline, knot) * timeline->step_count;
  return (int)(step < 0 ? 0 : step < timeline->step_count ? step : timeline->step_count - 1);
}

static double time_at(const kf_timeline *timeline, int64_t knot) {
  return timeline->times[step_at(timeline, knot)] +
         (double)cycle_of(timeline, knot) * timeline->period;
}

/* The last knot that is not after the time, or else the first. */
static int64_t knot_before(const kf_timeline *timeline, double time) {
  int64_t low = 0;
  if (timeline->period > 0)
    low = timeline->step_count * (int64_t)floor((time - timeline->times[0]) / timeline->period);
  for (int64_t high = low + timeline->step_count; high - low > 1;) {
    const int64_t middle = low + (high - low) / 2;
    *(time_at(timeline, middle) <= time ? &low : &high) = middle;
  }
  return low;
}

/* Moves a time within rounding of a knot onto it, and returns the knot at or before the result. */
static int64_t snap(const kf_timeline *timeline, double *time) {
  const int64_t knot = knot_before(timeline, *time);
  const double before = time_at(timeline, knot), after = time_at(timeline, knot + 1);
  const double rounding =
      ROUNDING * (after > before ? after - before : before - time_at(timeline, knot - 1));
  if (after > before && after - *time <= rounding) {
    *time = after;
    return knot + 1;
  }
  if (fabs(*time - before) <= rounding)
    *time = before;
  return knot;
}

static kf_status check_times(const double *times, int count, kf_error *error) {
  for (int i = 0; i < count; i++) {
    if (!isfinite(times[i]))
      return KF_FAIL(error, KF_BAD_INPUT, "The time of step %d is not a finite number.", i);
    if (i > 0 && times[i] <= times[i - 1])
      return KF_FAIL(
          error, KF_BAD_INPUT, "The input's times are %s: step %d is at %.9g, after %.9g.",
          times[i] == times[i - 1] ? "repeated" : "out of order", i, times[i], times[i - 1]);
  }
  return KF_OK;
}

static void init_steady(kf_timeline *timeline, const kf_trace_options *options) {
  timeline->duration = options->steady_duration;
  timeline->limit = INFINITY;
  timeline->steady_leg = options->steady_duration / STEADY_LEGS;
  if (!options->adaptive)
    timeline->steady_leg = ceil(timeline->steady_leg / options->step_size) * options->step_size;
}

/* The first step stands in for the closing one, so data with and without it give the same. */
static kf_status init_loop(kf_timeline *timeline, const kf_trace_options *options,
                           kf_error *error) {
  const double *times = timeline->times;
  int count = 1;
  while (count < timeline->step_count &&
         times[count] < times[0] + options->period - 1e-3 * (times[count] - times[count - 1]))
    count++;
  if ((int64_t)count * options->period_count > MAX_KNOTS)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "%d periods of %d steps are too many; the limit is %d steps.",
                   options->period_count, count, MAX_KNOTS);
  if (fabs(timeline->start - times[0]) > MAX_KNOTS * options->period)
    return KF_FAIL(error, KF_BAD_INPUT, "The start is more than %d periods from the data's times.",
                   MAX_KNOTS);
  timeline->step_count = count;
  timeline->period = options->period;
  return KF_OK;
}

kf_status kf_timeline_init(kf_timeline *timeline, const double *times, int count,
                           const kf_trace_options *options, kf_error *error) {
  KF_TRY(kf_check_trace_options(options, error));
  KF_TRY(check_times(times, count, error));
  const double first = count > 0 ? times[0] : 0, last = count > 0 ? times[count - 1] : 0;
  *timeline = (kf_timeline){.times = times,
                            .step_count = count,
                            .direction = options->backward ? -1 : 1,
                            .start = options->backward ? last : first};
  if (options->use_start_time)
    timeline->start = options->start_time;
  if (count < 2) {
    init_steady(timeline, options);
    return KF_OK;
  }
  const bool loops = options->period > 0 && options->period_count > 0;
  if (loops)
    KF_TRY(init_loop(timeline, options, error));
  timeline->first_knot = snap(timeline, &timeline->start);
  if (!loops && (timeline->start < first || timeline->start > last))
    return KF_FAIL(error, KF_BAD_INPUT, "StartTime %.9g is outside the data's times, %.9g to %.9g.",
                   timeline->start, first, last);
  if (options->backward && time_at(timeline, timeline->first_knot) < timeline->start)
    timeline->first_knot++;
  double end = options->backward ? first : last;
  if (loops) {
    end = kf_time_after(timeline, options->period * options->period_count);
    snap(timeline, &end);
  }
  timeline->duration = timeline->limit = fabs(end - timeline->start);
  return KF_OK;
}

kf_leg_times kf_timeline_leg(const kf_timeline *timeline, int64_t leg) {
  kf_leg_times times = {};
  for (int i = 0; i < 2; i++) {
    if (timeline->steady_leg > 0) {
      times.steps[i] = timeline->steady_steps[i];
      times.knots[i] = (double)(leg + i) * timeline->steady_leg;
    } else {
      const int64_t knot = timeline->first_knot + timeline->direction * (leg + i);
      times.steps[i] = step_at(timeline, knot);
      times.knots[i] = timeline->direction * (time_at(timeline, knot) - timeline->start);
    }
  }
  times.begin = fmax(times.knots[0], 0);
  times.end = fmin(times.knots[1], timeline->limit);
  return times;
}

void kf_timeline_freeze(kf_timeline *timeline, double time, bool backward) {
  if (timeline->steady_leg == 0) {
    time = kf_time_after(timeline, fmax(kf_elapsed_at(timeline, time), 0));
    const int64_t knot = snap(timeline, &time);
    const double before = time_at(timeline, knot), after = time_at(timeline, knot + 1);
    const bool is_between = time > before && after > before;
    timeline->frozen_blend = is_between ? (time - before) / (after - before) : 0;
    timeline->steady_steps[0] = step_at(timeline, knot);
    timeline->steady_steps[1] = step_at(timeline, knot + is_between);
  }
  timeline->start = 0;
  timeline->direction = backward ? -1 : 1;
  timeline->steady_leg = 1;
  timeline->duration = timeline->limit = 0;
}

void kf_timeline_last(kf_timeline *timeline, double duration) {
  timeline->steady_leg = timeline->duration = timeline->limit = duration;
}

double kf_elapsed_at(const kf_timeline *timeline, double time) {
  const double elapsed = timeline->direction * (time - timeline->start);
  if (timeline->steady_leg > 0 || elapsed == 0 || fabs(elapsed) > timeline->limit)
    return fmin(elapsed, timeline->limit);
  snap(timeline, &time);
  return fmin(timeline->direction * (time - timeline->start), timeline->limit);
}

double kf_nearest_knot(const kf_timeline *timeline, double elapsed) {
  if (timeline->steady_leg > 0)
    return round(elapsed / timeline->steady_leg) * timeline->steady_leg;
  const double time = kf_time_after(timeline, elapsed);
  const int64_t knot = knot_before(timeline, time);
  const double before = time_at(timeline, knot), after = time_at(timeline, knot + 1);
  return timeline->direction * ((time - before < after - time ? before : after) - timeline->start);
}

bool kf_is_data_time(const kf_timeline *timeline, double time) {
  if (timeline->steady_leg > 0 || fabs(time - timeline->start) > timeline->limit)
    return false;
  const int64_t knot = snap(timeline, &time);
  return time == time_at(timeline, knot);
}

int64_t kf_timeline_frames(const kf_timeline *timeline, double *times) {
  const double other_end = kf_time_after(timeline, timeline->duration);
  double first = fmin(timeline->start, other_end), last = fmax(timeline->start, other_end);
  if (timeline->steady_leg > 0) {
    for (int frame = 0; times && frame <= STEADY_FRAMES; frame++)
      times[frame] = frame < STEADY_FRAMES ? first + (last - first) * frame / STEADY_FRAMES : last;
    return STEADY_FRAMES + 1;
  }
  int64_t count = 0, knot = snap(timeline, &first);
  snap(timeline, &last);
  for (double time = first;; time = fmin(time_at(timeline, ++knot), last)) {
    if (times)
      times[count] = time;
    count++;
    if (time >= last)
      return count;
  }
}
