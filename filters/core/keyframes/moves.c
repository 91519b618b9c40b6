#include "keyframes/moves.h"

/* A trial looks this many segments to each side. Further ones change by under a percent. */
enum { TRIAL_REACH = 3, MOST_ROUNDS = 4 };

static kf_segment_state *state_of(const kf_key_search *search, int key) {
  return &search->segments[search->keys->steps[key]];
}

static kf_segment_state measure(kf_key_search *search, int key, double enough) {
  kf_segment_state state = {};
  for (int set = 0; set < search->fit.track_sets && state.error <= enough; set++) {
    const kf_misfit misfit = kf_find_misfit(&search->fit, set, key, enough);
    if (misfit.error > state.error)
      state = (kf_segment_state){misfit.error, misfit.step, false};
  }
  return state;
}

static bool is_segment(const kf_key_search *search, int key) {
  return key >= 0 && key + 1 < search->keys->count;
}

/* The segments on both sides of a key, nearest first. */
static int segment_near(int key, int turn) { return key + (turn % 2 ? turn / 2 : -1 - turn / 2); }

/* Measures all that depend on a key. If none is over `limit`, it records them and returns true. */
static bool adopt_if_within(kf_key_search *search, int key, double limit) {
  kf_segment_state states[2 * KF_REACH + 2];
  kf_fit_anew(&search->fit);
  for (int turn = 0; turn < 2 * KF_REACH + 2; turn++) {
    const int segment = segment_near(key, turn);
    if (!is_segment(search, segment))
      continue;
    states[turn] = measure(search, segment, limit);
    states[turn].is_settled = turn >= 2 * TRIAL_REACH && state_of(search, segment)->is_settled;
    if (states[turn].error > limit)
      return false;
  }
  for (int turn = 0; turn < 2 * KF_REACH + 2; turn++)
    if (is_segment(search, segment_near(key, turn)))
      *state_of(search, segment_near(key, turn)) = states[turn];
  return true;
}

void kf_measure_segments(kf_key_search *search) {
  kf_fit_anew(&search->fit);
  for (int key = 0; is_segment(search, key); key++) {
    const kf_segment_state before = *state_of(search, key);
    *state_of(search, key) = measure(search, key, INFINITY);
    state_of(search, key)->is_settled =
        before.is_settled && before.error == state_of(search, key)->error;
  }
}

double kf_worst_segment(const kf_key_search *search) {
  double worst = 0;
  for (int key = 0; is_segment(search, key); key++)
    worst = kf_larger(state_of(search, key)->error, worst);
  return worst;
}

void kf_add_keys(kf_key_search *search, double limit, int most) {
  kf_key_set *keys = search->keys;
  for (;;) {
    const double worst = kf_worst_segment(search);
    if (!(worst > limit) || keys->count >= most)
      return;
    /* With room to spare, nearly as bad segments are split in the same sweep. */
    const double bad = most - keys->count > 64 ? 0.7 * worst : worst;
    const int most_now = keys->count + (most - keys->count + 1) / 2;
    for (int key = 0; is_segment(search, key) && keys->count < most_now; key++) {
      const kf_segment_state state = *state_of(search, key);
      if (state.error > limit && state.error >= bad)
        adopt_if_within(search, key = kf_insert_key(keys, state.worst_step), INFINITY);
    }
  }
}

static double eighth_power(double value) {
  const double squared = value * value;
  return squared * squared * squared * squared;
}

/* A smooth stand-in for the largest error near a key, in units of `unit`. It may stop at `enough`.
 */
static double cost_near(kf_key_search *search, int key, double unit, double enough, bool is_trial) {
  double cost = 0;
  kf_fit_anew(&search->fit);
  for (int turn = 0; turn < 2 * TRIAL_REACH && cost < enough; turn++) {
    const int segment = segment_near(key, turn);
    if (is_segment(search, segment))
      cost += eighth_power(
          (is_trial ? measure(search, segment, unit * sqrt(sqrt(sqrt(enough - cost))) * 1.001)
                    : *state_of(search, segment))
              .error /
          unit);
  }
  return cost;
}

static bool try_shift(kf_key_search *search, int key, int shift, double unit, double limit) {
  int *steps = search->keys->steps;
  if (steps[key] + shift <= steps[key - 1] || steps[key] + shift >= steps[key + 1])
    return false;
  const double enough = 0.95 * cost_near(search, key, unit, INFINITY, false);
  steps[key] += shift;
  if (cost_near(search, key, unit, enough, true) < enough && adopt_if_within(search, key, limit))
    return true;
  steps[key] -= shift;
  return false;
}

static bool improve_key(kf_key_search *search, int key, double unit, double limit) {
  const int *steps = search->keys->steps;
  const int first_way = state_of(search, key)->error > state_of(search, key - 1)->error ? 1 : -1;
  for (int shift = (steps[key + 1] - steps[key - 1] + 9) / 10; shift > 0; shift /= 3)
    if (try_shift(search, key, first_way * shift, unit, limit) ||
        try_shift(search, key, -first_way * shift, unit, limit))
      return true;
  return false;
}

void kf_even_out(kf_key_search *search, double limit) {
  bool has_moved = true;
  for (int round = 0; round < MOST_ROUNDS && has_moved; round++) {
    const double unit = kf_worst_segment(search);
    has_moved = false;
    for (int key = 1; is_segment(search, key) && unit > 0 && unit < INFINITY; key++) {
      if (state_of(search, key)->is_settled ||
          kf_must_be_key(search->keys, search->keys->steps[key]))
        continue;
      const bool improves = improve_key(search, key, unit, kf_larger(limit, unit));
      state_of(search, key)->is_settled = !improves;
      has_moved |= improves;
    }
  }
}

static bool try_without(kf_key_search *search, int key, double limit) {
  const int step = search->keys->steps[key];
  kf_remove_key(search->keys, key);
  if (adopt_if_within(search, key, limit))
    return true;
  kf_insert_key(search->keys, step);
  return false;
}

static void push_key(kf_key_search *search, int key, double limit, int direction) {
  int *steps = search->keys->steps;
  int good = steps[key], bad = steps[key + direction];
  while ((bad - good) * direction > 1) {
    const int tried = steps[key] = good + (bad - good + 2 * direction) / 3;
    *(adopt_if_within(search, key, limit) ? &good : &bad) = tried;
  }
  steps[key] = good;
}

void kf_squeeze_out_keys(kf_key_search *search, double limit, int direction) {
  kf_key_set *keys = search->keys;
  for (int key = direction > 0 ? 1 : keys->count - 2; key > 0 && key + 1 < keys->count;
       key += direction) {
    if (kf_must_be_key(keys, keys->steps[key]))
      continue;
    if (try_without(search, key, limit))
      key -= direction > 0;
    else
      push_key(search, key, limit, direction);
  }
}
