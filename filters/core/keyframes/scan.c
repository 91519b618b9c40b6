#include "keyframes/scan.h"

#include "base/memory.h"
#include "base/values.h"
#include "keyframes/measure.h"

#include <stdlib.h>

typedef struct {
  kf_series *series;
  const kf_team *team;
  kf_scan *scan;
  kf_snapshot *first, *base;
  kf_kinship since_first, since_base;
  /* The rest is for the present layout, by channel. */
  uint64_t layout;
  int channel_count;
  kf_comparison *changes;
  kf_deviation *deviations;
  int64_t sketched_before[2]; /* the values that lower ranks have, by sketch */
} scanner;

static void forget_layout(scanner *work) {
  for (int c = 0; c < work->channel_count; c++)
    kf_release_values((void *)work->changes[c].blend.values[0]);
  free(work->changes);
  free(work->deviations);
  work->changes = nullptr;
  work->deviations = nullptr;
  work->channel_count = 0;
}

/* Changes count from the first step, or from the last break for a channel that it broke. */
static kf_status find_origin(const scanner *work, const kf_channel *channel, int c, void **origin,
                             kf_error *error) {
  const bool is_original = work->since_first.earlier[c].channel >= 0;
  const kf_kin kin = (is_original ? &work->since_first : &work->since_base)->earlier[c];
  const void *values = (is_original ? work->first : work->base)->channels[kin.channel].values;
  if (kin.tuples)
    return kf_take_tuples(channel, kin.tuples, values, origin, error);
  *origin = kf_retain_values(values);
  return KF_OK;
}

static kf_status start_anew(scanner *work, int step, kf_error *error) {
  kf_snapshot_release(work->base);
  work->base = nullptr;
  KF_TRY(kf_series_keep(work->series, step, &work->base, error));
  work->first = work->first ? work->first : kf_snapshot_retain(work->base);
  work->scan->bases[step] = step;
  const kf_skeleton *skeleton = work->base->skeleton;
  KF_TRY(kf_find_kinship(skeleton, skeleton, &work->since_base, error));
  return kf_pick_sample(&work->scan->sampler, &work->scan->catalogue, skeleton, error);
}

static kf_status place_in_sketches(scanner *work, const kf_skeleton *skeleton, kf_error *error) {
  const kf_catalogue *catalogue = &work->scan->catalogue;
  int64_t *counts = memset(work->sketched_before, 0, sizeof work->sketched_before);
  for (int c = 0; c < skeleton->channel_count; c++)
    if (catalogue->arrays[catalogue->array_of[c]].is_bounded)
      counts[skeleton->channels[c].site != KF_COORDINATES] +=
          kf_value_count(&skeleton->channels[c]);
  for (int kind = 0; kind < 2 && work->scan->sketches[kind].vectors; kind++)
    KF_TRY(kf_count_before(work->team, &counts[kind], error));
  return KF_OK;
}

static kf_status enter_layout(scanner *work, const kf_skeleton *skeleton, int step,
                              kf_error *error) {
  KF_TRY(kf_enter_together(&work->scan->catalogue, work->team, skeleton, error));
  KF_TRY(place_in_sketches(work, skeleton, error));
  if (work->base)
    KF_TRY(kf_find_kinship(work->base->skeleton, skeleton, &work->since_base, error));
  bool goes_on = work->since_base.is_whole;
  KF_TRY(kf_holds_for_all(work->team, &goes_on, error));
  if (!work->base || !goes_on)
    KF_TRY(start_anew(work, step, error));
  KF_TRY(kf_find_kinship(work->first->skeleton, skeleton, &work->since_first, error));
  forget_layout(work);
  work->layout = skeleton->layout;
  KF_TRY(KF_NEW(work->deviations, skeleton->channel_count, error));
  KF_TRY(KF_NEW_ZEROED(work->changes, skeleton->channel_count, error));
  work->channel_count = skeleton->channel_count;
  for (int c = 0; c < skeleton->channel_count; c++) {
    const kf_channel *channel = &skeleton->channels[c];
    void *origin = nullptr;
    KF_TRY(find_origin(work, channel, c, &origin, error));
    work->changes[c] =
        (kf_comparison){{channel->is_double, kf_value_count(channel), .values = {origin}},
                        nullptr,
                        channel->components,
                        true};
  }
  return KF_OK;
}

static kf_status scan_step(scanner *work, const kf_snapshot *snapshot, int step, kf_error *error) {
  kf_scan *scan = work->scan;
  const kf_skeleton *skeleton = snapshot->skeleton;
  scan->bases[step] = step > 0 ? scan->bases[step - 1] : 0;
  bool is_other = skeleton->layout != work->layout;
  KF_TRY(kf_holds_for_any(work->team, &is_other, error));
  if (step == 0 || is_other)
    KF_TRY(enter_layout(work, skeleton, step, error));
  for (int c = 0; c < skeleton->channel_count; c++)
    work->changes[c].truth = snapshot->channels[c].values;
  KF_TRY(kf_measure(work->changes, skeleton->channel_count, work->deviations, error));
  kf_record_sample(&scan->sampler, &scan->catalogue, work->base, &work->since_base, snapshot, step);
  double changing_bytes = 0;
  int64_t sketched[2] = {work->sketched_before[0], work->sketched_before[1]};
  for (int c = 0; c < skeleton->channel_count; c++) {
    kf_series_array *array = &scan->catalogue.arrays[scan->catalogue.array_of[c]];
    const bool has_changed = work->deviations[c].worst > 0;
    array->largest_change = fmax(sqrt(work->deviations[c].worst), array->largest_change);
    if (has_changed || (step > 0 && scan->bases[step] == step))
      changing_bytes += (double)kf_channel_bytes(&skeleton->channels[c]);
    const int kind = array->site != KF_COORDINATES;
    if (scan->sketches[kind].vectors && array->is_bounded && has_changed)
      kf_add_to_sketch(&scan->sketches[kind], step, &work->changes[c], sketched[kind]);
    sketched[kind] += array->is_bounded ? work->changes[c].blend.count : 0;
  }
  KF_TRY(kf_combine(work->team, KF_SUM, &changing_bytes, 1, error));
  scan->changing_bytes = fmax(changing_bytes, scan->changing_bytes);
  return KF_OK;
}

static kf_status share_findings(const kf_team *team, kf_scan *scan, kf_error *error) {
  for (const kf_sketch *at = scan->sketches; at < scan->sketches + 2; at++)
    KF_TRY(
        kf_sum_floats(team, at->vectors, (int64_t)scan->catalogue.step_count * at->length, error));
  KF_TRY(kf_holds_for_any(team, &scan->sampler.is_partial, error));
  return kf_share_changes(&scan->catalogue, team, error);
}

static kf_status scan_all(scanner *work, size_t small_bytes, kf_progress progress,
                          kf_error *error) {
  kf_scan *scan = work->scan;
  const int count = scan->catalogue.step_count;
  KF_TRY(KF_NEW(scan->bases, count, error));
  for (int i = 0; i < 2 && scan->sketches[i].length > 0; i++)
    KF_TRY(
        KF_NEW_ZEROED(scan->sketches[i].vectors, (int64_t)count * scan->sketches[i].length, error));
  for (int step = 0; step < count; step++) {
    KF_TRY(kf_report(progress, (double)step / count, error));
    size_t bytes = 0;
    for (int c = 0; c < work->channel_count; c++)
      bytes += kf_bytes_of_values(work->changes[c].blend.values[0]);
    bool is_small = bytes <= small_bytes / (size_t)count;
    KF_TRY(kf_holds_for_all(work->team, &is_small, error));
    kf_snapshot *snapshot;
    KF_TRY((is_small ? kf_series_keep : kf_series_glance)(work->series, step, &snapshot, error));
    const kf_status status = scan_step(work, snapshot, step, error);
    kf_snapshot_release(snapshot);
    KF_TRY(status);
  }
  KF_TRY(share_findings(work->team, scan, error));
  for (kf_series_array *at = scan->catalogue.arrays;
       at < scan->catalogue.arrays + scan->catalogue.count; at++)
    at->sample.weight = 1 / at->largest_change;
  return kf_check_bounded_names(&scan->catalogue, error);
}

kf_status kf_scan_series(kf_series *series, size_t small_bytes, kf_progress progress, kf_scan *scan,
                         kf_error *error) {
  scanner work = {.series = series, .team = kf_series_team(series), .scan = scan};
  const kf_status status = scan_all(&work, small_bytes, progress, error);
  forget_layout(&work);
  kf_kinship_clear(&work.since_first);
  kf_kinship_clear(&work.since_base);
  kf_snapshot_release(work.first);
  kf_snapshot_release(work.base);
  return status;
}

void kf_scan_drop_samples(kf_scan *scan) {
  kf_sampler_clear(&scan->sampler);
  for (int a = 0; a < scan->catalogue.count; a++) {
    free(scan->catalogue.arrays[a].sample.values);
    scan->catalogue.arrays[a].sample = (kf_tracks){};
  }
  for (int i = 0; i < 2; i++) {
    free(scan->sketches[i].vectors);
    scan->sketches[i] = (kf_sketch){};
  }
}

void kf_scan_clear(kf_scan *scan) {
  kf_scan_drop_samples(scan);
  kf_catalogue_clear(&scan->catalogue);
  free(scan->bases);
  *scan = (kf_scan){};
}
