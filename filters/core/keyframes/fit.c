#include "keyframes/fit.h"

#include "base/memory.h"

#include <stdlib.h>

kf_status kf_fit_create(const kf_key_set *keys, const kf_tracks *tracks, int track_sets,
                        kf_fit *fit, kf_error *error) {
  *fit = (kf_fit){keys, tracks, track_sets, kf_widest_spline_loops(), nullptr, 0, {}};
  for (int set = 0; set < track_sets; set++)
    fit->slot_size += (int64_t)tracks[set].room * tracks[set].components;
  kf_fit_anew(fit);
  return KF_NEW(fit->slopes, KF_FIT_SLOTS * fit->slot_size, error);
}

void kf_fit_clear(kf_fit *fit) {
  free(fit->slopes);
  fit->slopes = nullptr;
}

void kf_fit_anew(kf_fit *fit) { memset(fit->slot_keys, 0xff, sizeof fit->slot_keys); }

static float *slopes_in(const kf_fit *fit, int set, int key) {
  float *slopes = fit->slopes + key % KF_FIT_SLOTS * fit->slot_size;
  for (const kf_tracks *at = fit->tracks; at < fit->tracks + set; at++)
    slopes += (int64_t)at->room * at->components;
  return slopes;
}

static void solve(kf_fit *fit, const kf_key_run *run, int key) {
  if (fit->slot_keys[key % KF_FIT_SLOTS] == key)
    return;
  fit->slot_keys[key % KF_FIT_SLOTS] = key;
  const kf_slope_weights weights = kf_slope_weights_at(run, key);
  for (int set = 0; set < fit->track_sets; set++) {
    const kf_tracks *tracks = &fit->tracks[set];
    kf_slope_job job = {.count = (int64_t)tracks->count * tracks->components,
                        .slopes = slopes_in(fit, set, key),
                        .weights = &weights};
    for (int place = 0; place < KF_STENCIL; place++)
      job.keys[place] = kf_tracks_at(tracks, run->steps[kf_key_in_stencil(run, key, place)]);
    fit->loops->find_slopes(&job, (kf_range){0, job.count});
  }
}

static kf_blend_job blend_after(kf_fit *fit, const kf_key_run *run, int set, int key) {
  solve(fit, run, key);
  solve(fit, run, key + 1);
  const kf_tracks *tracks = &fit->tracks[set];
  return (kf_blend_job){
      .count = (int64_t)tracks->count * tracks->components,
      .values = {kf_tracks_at(tracks, run->steps[key]), kf_tracks_at(tracks, run->steps[key + 1])},
      .slopes = {slopes_in(fit, set, key), slopes_in(fit, set, key + 1)},
      .floor = -INFINITY};
}

kf_misfit kf_find_misfit(kf_fit *fit, int set, int key, double enough) {
  const kf_tracks *tracks = &fit->tracks[set];
  const int first = fit->keys->steps[key] + 1, count = fit->keys->steps[key + 1] - first;
  kf_misfit worst = {};
  if (count == 0 || tracks->count == 0)
    return worst;
  const kf_key_run run = kf_run_around(fit->keys, key);
  kf_comparison comparison = {blend_after(fit, &run, set, key), nullptr, tracks->components, true};
  /* From the middle outward, as the error is mostly largest there. */
  for (int i = 0; i < count && worst.error <= enough; i++) {
    const int step = first + (count - 1) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
    comparison.blend.weights = kf_blend_weights_at(&run, key, run.times[step]);
    comparison.truth = kf_tracks_at(tracks, step);
    kf_deviation deviation = {};
    fit->loops->compare(&comparison, (kf_range){0, tracks->count}, &deviation);
    if (deviation.worst > worst.deviation.worst)
      worst = (kf_misfit){sqrt(deviation.worst) * tracks->weight, step, comparison, deviation};
  }
  return worst;
}

void kf_rebuild_tracks(kf_fit *fit, int set, int key, int step, float *values) {
  const kf_key_run run = kf_run_around(fit->keys, key);
  kf_blend_job job = blend_after(fit, &run, set, key);
  job.weights = kf_blend_weights_at(&run, key, run.times[step]);
  job.result = values;
  fit->loops->blend(&job, (kf_range){0, job.count});
}
