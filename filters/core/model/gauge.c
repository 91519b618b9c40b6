#include "model/gauge.h"

#include "base/memory.h"
#include "spline/kinship.h"

#include <math.h>
#include <stdlib.h>

/* So that the bound also holds for someone who checks it in single precision. */
static constexpr double MARGIN_FOR_ROUNDING = 1 - 1e-5;
/* Errors are compared as squares, which must neither vanish nor overflow. */
static constexpr double SMALLEST_BOUND = 1e-140;
static constexpr double LARGEST_BOUND = 1e140;

/* An array has one for its change, and two for each of its ranges. */
typedef struct kf_mark {
  double highest;
  int step;
} mark;

static void leave_act(kf_gauge *gauge) {
  free(gauge->shares);
  free(gauge->moves);
  free(gauge->first_marks);
  free(gauge->marks);
  *gauge = (kf_gauge){.tolerance = gauge->tolerance,
                      .team = gauge->team,
                      .catalogue = gauge->catalogue,
                      .first = gauge->first};
}

/* The change of a channel that goes on from the first step counts from there. Two later steps are
   at most twice that apart. */
static kf_status find_shares(kf_gauge *gauge, kf_skeleton *base, kf_error *error) {
  const bool is_first = gauge->is_first_act = !gauge->first;
  gauge->first = is_first ? kf_skeleton_retain(base) : gauge->first;
  kf_kinship kinship = {};
  const kf_status status = kf_find_kinship(gauge->first, base, &kinship, error);
  for (int c = 0; c < base->channel_count && status == KF_OK; c++)
    gauge->shares[c] = is_first || kinship.earlier[c].channel < 0 ? 1 : 0.5;
  kf_kinship_clear(&kinship);
  return status;
}

kf_status kf_gauge_enter(kf_gauge *gauge, kf_skeleton *base, kf_error *error) {
  leave_act(gauge);
  const kf_catalogue *catalogue = &gauge->catalogue;
  KF_TRY(kf_enter_together(&gauge->catalogue, gauge->team, base, error));
  KF_TRY(KF_NEW(gauge->shares, base->channel_count, error));
  KF_TRY(KF_NEW_ZEROED(gauge->moves, base->channel_count, error));
  KF_TRY(KF_NEW(gauge->first_marks, catalogue->count, error));
  for (int a = 0; a < catalogue->count; a++) {
    gauge->first_marks[a] = gauge->mark_count;
    gauge->mark_count += 1 + 2 * ((int64_t)catalogue->arrays[a].components + 1);
  }
  KF_TRY(KF_NEW(gauge->marks, gauge->mark_count, error));
  for (int64_t i = 0; i < gauge->mark_count; i++)
    gauge->marks[i] = (mark){-INFINITY, 0};
  return find_shares(gauge, base, error);
}

static void raise_mark(mark *at, double value, int step) {
  if (value > at->highest)
    *at = (mark){value, step};
}

void kf_gauge_step(kf_gauge *gauge, int channel, int step, double change, double ranges[][2]) {
  const int a = gauge->catalogue.array_of[channel];
  kf_series_array *array = &gauge->catalogue.arrays[a];
  mark *marks = gauge->marks + gauge->first_marks[a];
  if (gauge->is_first_act || !gauge->is_probing)
    array->largest_change = fmax(gauge->shares[channel] * change, array->largest_change);
  gauge->moves[channel] = true;
  raise_mark(marks++, change, step);
  for (int c = 0; c <= array->components; c++) {
    raise_mark(marks++, -ranges[c][0], step);
    raise_mark(marks++, ranges[c][1], step);
  }
}

kf_status kf_gauge_share(kf_gauge *gauge, kf_error *error) {
  return kf_share_changes(&gauge->catalogue, gauge->team, error);
}

kf_to_beat kf_gauged_records(const kf_gauge *gauge, int channel) {
  const int a = gauge->catalogue.array_of[channel];
  const kf_series_array *array = &gauge->catalogue.arrays[a];
  const mark *marks = gauge->marks + gauge->first_marks[a],
             *lengths = marks + 1 + 2 * array->components;
  const double change = fmin(marks->highest, array->largest_change / gauge->shares[channel]);
  if (array->components == 1 || array->site == KF_COORDINATES) /* their lengths are never shown */
    return (kf_to_beat){change, {-INFINITY, INFINITY}};
  return (kf_to_beat){change, {-lengths[0].highest, lengths[1].highest}};
}

double kf_gauged_bound(const kf_gauge *gauge, int channel) {
  const int a = gauge->catalogue.array_of[channel];
  const double probed = gauge->shares[channel] * gauge->marks[gauge->first_marks[a]].highest;
  const double change =
      fmax(gauge->is_probing ? probed : 0, gauge->catalogue.arrays[a].largest_change);
  const double bound = MARGIN_FOR_ROUNDING * gauge->tolerance * change;
  return bound < SMALLEST_BOUND ? 0 : fmin(bound, LARGEST_BOUND);
}

kf_status kf_list_landmarks(const kf_gauge *gauge, int step_count, int **steps, int *count,
                            kf_error *error) {
  KF_TRY(KF_NEW_ZEROED(*steps, step_count, error));
  int *is_marked = *steps;
  is_marked[0] = true;
  for (int64_t i = 0; i < gauge->mark_count; i++)
    if (gauge->marks[i].step < step_count) /* a probe may lie past the act's end */
      is_marked[gauge->marks[i].step] = true;
  *count = 0;
  for (int step = 0; step < step_count; step++)
    if (is_marked[step])
      (*steps)[(*count)++] = step;
  return KF_OK;
}

void kf_gauge_clear(kf_gauge *gauge) {
  leave_act(gauge);
  kf_catalogue_clear(&gauge->catalogue);
  kf_skeleton_release(gauge->first);
  gauge->first = nullptr;
}
