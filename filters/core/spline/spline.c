#include "spline/spline.h"

#include "base/memory.h"
#include "base/values.h"

#include <stdlib.h>

typedef struct {
  kf_knot_channel *channels; /* null if it is not kept */
  int channel_count;
  uint64_t layout;
  size_t bytes;
} knot;

struct kf_spline {
  kf_key_window window;
  int *steps;
  knot *knots;
  int first_kept, last_kept; /* no knot outside these is */
  size_t budget, bytes, last_knot_bytes;
  kf_segment segment;
  kf_kinship kinship;
  uint64_t kin_layout;
};

kf_status kf_spline_create(kf_series *series, const int *keys, int key_count, kf_knots knots,
                           size_t budget, kf_spline **result, kf_error *error) {
  int step_count;
  const double *times = kf_series_times(series, &step_count);
  key_count = keys ? key_count : step_count;
  kf_spline *spline;
  KF_TRY(KF_NEW(spline, 1, error));
  *spline = (kf_spline){.first_kept = key_count, .last_kept = -1, .budget = budget};
  if (KF_NEW(spline->steps, key_count, error) != KF_OK ||
      KF_NEW_ZEROED(spline->knots, key_count, error) != KF_OK) {
    kf_spline_destroy(spline);
    return KF_OUT_OF_MEMORY;
  }
  for (int key = 0; key < key_count; key++)
    spline->steps[key] = keys ? keys[key] : key;
  spline->window.series = series;
  spline->window.keys = (kf_key_run){times, spline->steps, 0, key_count - 1, knots};
  *result = spline;
  return KF_OK;
}

static void clear_knot(knot *at) {
  for (int c = 0; at->channels && c < at->channel_count; c++)
    kf_release_values(at->channels[c].slopes);
  free(at->channels);
  *at = (knot){};
}

static void clear_segment(kf_spline *spline) {
  kf_segment *segment = &spline->segment;
  const int count = segment->start && segment->curves ? segment->start->skeleton->channel_count : 0;
  for (int i = 0; i < 2 * count; i++) {
    kf_release_values(segment->curves[i / 2].values[i % 2]);
    kf_release_values(segment->curves[i / 2].slopes[i % 2]);
  }
  free(segment->curves);
  kf_snapshot_release(segment->start);
  *segment = (kf_segment){};
  kf_kinship_clear(&spline->kinship);
}

void kf_spline_destroy(kf_spline *spline) {
  if (!spline)
    return;
  clear_segment(spline);
  kf_key_window_clear(&spline->window);
  for (int key = spline->first_kept; key <= spline->last_kept; key++)
    clear_knot(&spline->knots[key]);
  free(spline->knots);
  free(spline->steps);
  free(spline);
}

void kf_spline_set_budget(kf_spline *spline, size_t budget) { spline->budget = budget; }

kf_series *kf_spline_series(const kf_spline *spline) { return spline->window.series; }

const kf_key_run *kf_spline_keys(const kf_spline *spline) { return &spline->window.keys; }

int kf_spline_key_before(const kf_spline *spline, int step) {
  int low = 0, high = spline->window.keys.last + 1;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    *(spline->steps[middle] <= step ? &low : &high) = middle;
  }
  return low;
}

/* Drops the knots furthest from a segment, and returns the last for its memory. */
static knot make_room(kf_spline *spline, int segment) {
  knot spare = {};
  while (spline->bytes + spline->last_knot_bytes > spline->budget &&
         (spline->first_kept < segment || spline->last_kept > segment + 1)) {
    const bool drops_first = segment - spline->first_kept > spline->last_kept - segment - 1;
    knot *dropped = &spline->knots[drops_first ? spline->first_kept++ : spline->last_kept--];
    if (!dropped->channels)
      continue;
    clear_knot(&spare);
    spline->bytes -= dropped->bytes;
    spare = *dropped;
    *dropped = (knot){};
  }
  return spare;
}

static kf_status solve_knot(kf_spline *spline, int key, int segment, kf_error *error) {
  if (spline->knots[key].channels)
    return KF_OK;
  kf_snapshot *snapshot;
  KF_TRY(kf_window_key(&spline->window, key, &snapshot, error));
  knot solved = make_room(spline, segment);
  if (!solved.channels || solved.channel_count != snapshot->skeleton->channel_count) {
    clear_knot(&solved);
    solved.channel_count = snapshot->skeleton->channel_count;
    KF_TRY(KF_NEW_ZEROED(solved.channels, solved.channel_count, error));
  }
  kf_status status = kf_find_slopes(&spline->window, key, solved.channels, error);
  solved.layout = snapshot->skeleton->layout;
  solved.bytes = sizeof solved;
  for (int c = 0; c < solved.channel_count; c++)
    solved.bytes += sizeof *solved.channels + kf_bytes_of_values(solved.channels[c].slopes);
  /* A team must drop the same knots, since solving again may read. */
  if (status == KF_OK)
    status = kf_take_largest_size(kf_series_team(spline->window.series), &solved.bytes, error);
  if (status != KF_OK) {
    clear_knot(&solved);
    return status;
  }
  spline->bytes += spline->last_knot_bytes = solved.bytes;
  spline->knots[key] = solved;
  spline->first_kept = key < spline->first_kept ? key : spline->first_kept;
  spline->last_kept = key > spline->last_kept ? key : spline->last_kept;
  return KF_OK;
}

/* Null `from` stands for zeros. */
static kf_status adopt(const kf_channel *channel, const int32_t *tuples, const void *from,
                       void **to, kf_error *error) {
  if (!from) {
    KF_TRY(kf_renew_values(to, kf_channel_bytes(channel), error));
    memset(*to, 0, kf_channel_bytes(channel));
    return KF_OK;
  }
  if (tuples)
    return kf_take_tuples(channel, tuples, from, to, error);
  *to = kf_retain_values(from);
  return KF_OK;
}

static kf_status join_knots(kf_spline *spline, const kf_snapshot *end, int c, kf_kin kin,
                            kf_error *error) {
  const kf_segment *segment = &spline->segment;
  const kf_channel *channel = &segment->start->skeleton->channels[c];
  kf_curve *curve = &segment->curves[c];
  curve->values[0] = kf_retain_values(segment->start->channels[c].values);
  if (kin.channel < 0)
    return KF_OK;
  const kf_knot_channel *from = &spline->knots[segment->key].channels[c];
  const kf_knot_channel *to = &spline->knots[segment->key + 1].channels[kin.channel];
  if (from->is_constant && to->is_constant)
    return KF_OK;
  curve->run = from->run;
  curve->run.last = to->run.last;
  curve->floor = from->has_negatives || to->has_negatives ? -INFINITY : 0;
  KF_TRY(adopt(channel, kin.tuples, end->channels[kin.channel].values, &curve->values[1], error));
  KF_TRY(adopt(channel, nullptr, from->slopes, &curve->slopes[0], error));
  return adopt(channel, kin.tuples, to->slopes, &curve->slopes[1], error);
}

static kf_status build_segment(kf_spline *spline, int key, kf_error *error) {
  KF_TRY(solve_knot(spline, key, key, error));
  KF_TRY(solve_knot(spline, key + 1, key, error));
  const kf_kinship *kinship;
  kf_snapshot *start, *end;
  KF_TRY(kf_window_kinship(&spline->window, key, &kinship, error));
  KF_TRY(kf_window_key(&spline->window, key, &start, error));
  KF_TRY(kf_window_key(&spline->window, key + 1, &end, error));
  if (start->skeleton->layout != spline->knots[key].layout ||
      end->skeleton->layout != spline->knots[key + 1].layout)
    return KF_FAIL(error, KF_BAD_INPUT, "The input gave other data when a step was read again.");
  kf_segment *segment = &spline->segment;
  *segment = (kf_segment){key, kf_snapshot_retain(start), nullptr};
  KF_TRY(KF_NEW_ZEROED(segment->curves, start->skeleton->channel_count, error));
  for (int c = 0; c < start->skeleton->channel_count; c++)
    KF_TRY(join_knots(spline, end, c, kinship->later[c], error));
  return KF_OK;
}

kf_status kf_spline_segment(kf_spline *spline, int key, const kf_segment **segment,
                            kf_error *error) {
  *segment = &spline->segment;
  if (spline->segment.start && spline->segment.key == key)
    return KF_OK;
  clear_segment(spline);
  const kf_status status = build_segment(spline, key, error);
  if (status != KF_OK)
    clear_segment(spline);
  return status;
}

kf_status kf_spline_kinship(kf_spline *spline, const kf_skeleton *skeleton,
                            const kf_kinship **kinship, kf_error *error) {
  *kinship = &spline->kinship;
  if (spline->kinship.later && spline->kin_layout == skeleton->layout)
    return KF_OK;
  spline->kin_layout = skeleton->layout;
  const kf_status status =
      kf_find_kinship(spline->segment.start->skeleton, skeleton, &spline->kinship, error);
  if (status != KF_OK)
    kf_kinship_clear(&spline->kinship);
  return status;
}

kf_blend_job kf_blend_of(const kf_segment *segment, int c, double time) {
  const kf_channel *channel = &segment->start->skeleton->channels[c];
  const kf_curve *curve = &segment->curves[c];
  return (kf_blend_job){channel->is_double,
                        kf_value_count(channel),
                        {curve->values[0], curve->values[1]},
                        {curve->slopes[0], curve->slopes[1]},
                        nullptr,
                        curve->slopes[0] ? kf_blend_weights_at(&curve->run, segment->key, time)
                                         : (kf_blend_weights){},
                        curve->floor};
}
