#include "keyframes/reducer.h"

#include "base/memory.h"
#include "keyframes/audit.h"
#include "keyframes/clustering.h"
#include "keyframes/search.h"
#include "keyframes/similarity.h"

#include <stdlib.h>

/* Tuples outside the sample are a little worse than those in it. */
static constexpr double MARGIN_FOR_UNSAMPLED = 0.93;
/* An error this many times the sample's shows that the sample has missed something. */
static constexpr double SURPRISE = 1.5;
/* So that the bound also holds for someone who checks it in single precision. */
static constexpr double MARGIN_FOR_ROUNDING = 1 - 1e-6;
enum { LONGEST_SKETCH = 1 << 14, SHORTEST_SKETCH = 256, MOST_SCANS = 3 };

typedef struct {
  kf_series *series;
  const kf_reduce_options *options;
  kf_reduction *result;
  kf_suspects suspects;
  kf_finding *findings;
  int most_keys; /* 0 if the tolerance decides */
} reducer;

kf_reduce_options kf_default_reduce_options() {
  return (kf_reduce_options){
      .tolerance = 0.01, .sample_bytes = (size_t)64 << 20, .small_series_bytes = (size_t)192 << 20};
}

static kf_status check_options(const kf_reduce_options *options, kf_error *error) {
  KF_TRY(kf_check_tolerance(options->tolerance, error));
  if (options->key_count < 0)
    return KF_FAIL(error, KF_BAD_INPUT, "NumberOfKeyFrames must be 0 or more, not %d.",
                   options->key_count);
  if (!(options->budget >= 0))
    return KF_FAIL(error, KF_BAD_INPUT, "MemoryBudget must be 0 or more.");
  if (options->method == KF_CLUSTERING && options->key_count == 0 && options->budget == 0)
    return KF_FAIL(error, KF_BAD_INPUT, "Clustering needs a number of key frames or a budget.");
  return KF_OK;
}

static kf_status scan(reducer *work, kf_progress progress, kf_error *error) {
  const kf_reduce_options *options = work->options;
  kf_scan *found = &work->result->scan;
  kf_key_set *keys = &work->result->keys;
  kf_scan_clear(found);
  found->catalogue = (kf_catalogue){.step_count = keys->step_count,
                                    .bounded = options->arrays,
                                    .bounded_count = options->array_count};
  found->sampler = (kf_sampler){.suspects = &work->suspects, .budget = options->sample_bytes};
  for (int i = 0; i < 2 && options->method == KF_CLUSTERING; i++)
    found->sketches[i].length =
        (int)kf_clamp((double)options->sample_bytes / sizeof(float) / keys->step_count,
                      SHORTEST_SKETCH, LONGEST_SKETCH);
  KF_TRY(kf_scan_series(work->series, options->small_series_bytes, progress, found, error));
  keys->bases = found->bases;
  kf_keep_only_needed_keys(keys);
  return KF_OK;
}

static kf_status count_keys(reducer *work, kf_error *error) {
  const kf_reduce_options *options = work->options;
  const kf_key_set *keys = &work->result->keys;
  const double frame_bytes = work->result->scan.changing_bytes;
  if (options->key_count == 0 && options->budget == 0)
    return KF_OK;
  const int asked = options->key_count > 0 ? options->key_count : keys->step_count;
  const double fitting = options->budget > 0 ? floor(options->budget / frame_bytes) : INFINITY;
  work->most_keys = (int)fmin(fmin(asked, fitting), keys->step_count);
  if (fitting < keys->count)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "MemoryBudget is too small: this series needs %d key frames of %.3g MB.",
                   keys->count, frame_bytes / 1e6);
  if (asked < keys->count)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "NumberOfKeyFrames is too small: this series needs %d, at its ends and wherever "
                   "its mesh or arrays are replaced.",
                   keys->count);
  return KF_OK;
}

/* The coordinates if they move and are bounded, and otherwise the first such array. */
static const kf_series_array *leading_array(const kf_catalogue *catalogue) {
  const kf_series_array *leading = nullptr;
  for (const kf_series_array *at = catalogue->arrays; at < catalogue->arrays + catalogue->count;
       at++)
    if (at->is_bounded && at->largest_change > 0 && (!leading || at->site == KF_COORDINATES))
      leading = at;
  return leading;
}

static kf_status choose_keys(reducer *work, kf_progress progress, double *expected,
                             kf_error *error) {
  const kf_scan *found = &work->result->scan;
  kf_key_set *keys = &work->result->keys;
  *expected = INFINITY;
  if (work->options->method == KF_ERROR_BOUND) {
    const double margin = found->sampler.is_partial ? MARGIN_FOR_UNSAMPLED : 0.9999;
    const kf_key_goal goal = {margin * work->options->tolerance, work->most_keys};
    KF_TRY(kf_search_keys(kf_series_team(work->series), &found->catalogue, goal, progress, keys,
                          expected, error));
    *expected = work->most_keys > 0 ? *expected : work->options->tolerance;
    return KF_OK;
  }
  if (work->most_keys == keys->step_count) {
    for (keys->count = 0; keys->count < keys->step_count; keys->count++)
      keys->steps[keys->count] = keys->count;
    return KF_OK;
  }
  const kf_series_array *leading = leading_array(&found->catalogue);
  /* Eq. 1 of Xu et al., after the keys that breaks take. */
  const int clusters = (work->most_keys - keys->count + 1) / 2;
  return kf_cluster_frames(&found->sketches[leading && leading->site != KF_COORDINATES], clusters,
                           progress, keys, error);
}

static int worst_step_after(const reducer *work, int key) {
  const int *steps = work->result->keys.steps;
  int worst = steps[key];
  for (int step = worst + 1; step < steps[key + 1]; step++)
    worst = work->findings[step].error > work->findings[worst].error ? step : worst;
  return worst;
}

static void add_suspect(kf_suspects *suspects, kf_tuple_place place) {
  for (int i = 0; i < suspects->count; i++)
    if (suspects->places[i].channel == place.channel && suspects->places[i].tuple == place.tuple)
      return;
  if (place.channel >= 0 && suspects->count < KF_MAX_SUSPECTS)
    suspects->places[suspects->count++] = place;
}

/* Scanning again pays if so many steps are far off that mending them would take as long. */
static bool finds_new_suspects(reducer *work, double expected) {
  const int known = work->suspects.count, steps = work->result->keys.step_count;
  int surprises = 0;
  for (int step = 0; step < steps; step++)
    surprises += work->findings[step].error > SURPRISE * expected;
  if (!work->result->scan.sampler.is_partial || surprises <= (work->most_keys > 0 ? 0 : steps / 10))
    return false;
  for (int key = 0; key + 1 < work->result->keys.count; key++)
    if (work->findings[worst_step_after(work, key)].error > expected)
      add_suspect(&work->suspects, work->findings[worst_step_after(work, key)].place);
  return work->suspects.count > known;
}

static kf_status audit(reducer *work, double limit, kf_progress progress, kf_error *error) {
  kf_reduction *result = work->result;
  return kf_audit_keys(work->series, &result->keys, limit, progress, &result->scan.catalogue,
                       work->findings, error);
}

static void forget_other_steps(const reducer *work) {
  const kf_key_set *keys = &work->result->keys;
  for (int key = 0; key + 1 < keys->count; key++)
    for (int step = keys->steps[key] + 1; step < keys->steps[key + 1]; step++)
      kf_series_forget(work->series, step);
}

/* Each stage takes a share of the progress that is left, since their number is not known. */
static kf_status choose_and_audit(reducer *work, kf_progress *progress, kf_error *error) {
  for (int scans = 1;; scans++) {
    double expected;
    KF_TRY(scan(work, kf_stage_of(*progress, 0, 0.4), error));
    KF_TRY(count_keys(work, error));
    KF_TRY(choose_keys(work, kf_stage_of(*progress, 0.4, 0.45), &expected, error));
    if (scans > 1)
      forget_other_steps(work);
    memset(work->findings, 0, sizeof *work->findings * (size_t)work->result->keys.step_count);
    KF_TRY(audit(work, expected, kf_stage_of(*progress, 0.45, 0.9), error));
    *progress = kf_stage_of(*progress, 0.9, 1);
    bool scans_again = scans < MOST_SCANS && finds_new_suspects(work, expected);
    KF_TRY(kf_holds_for_any(kf_series_team(work->series), &scans_again, error));
    if (!scans_again)
      return KF_OK;
  }
}

/* Makes a key of the worst step of each segment that fails, until none does. With a count of keys,
   any error fails while there is room. */
static kf_status mend(reducer *work, kf_progress progress, kf_error *error) {
  kf_key_set *keys = &work->result->keys;
  const double limit = work->most_keys > 0 ? 0 : MARGIN_FOR_ROUNDING * work->options->tolerance;
  const int most = work->most_keys > 0 ? work->most_keys : keys->step_count;
  for (;; progress = kf_stage_of(progress, 0.5, 1)) {
    const int before = keys->count;
    for (int key = keys->count - 2; key >= 0 && keys->count < most; key--)
      if (work->findings[worst_step_after(work, key)].error > limit)
        kf_insert_key(keys, worst_step_after(work, key));
    if (keys->count == before)
      return KF_OK;
    KF_TRY(audit(work, INFINITY, kf_stage_of(progress, 0, 0.5), error));
  }
}

static kf_status sum_up(const reducer *work, kf_error *error) {
  kf_reduction *result = work->result;
  kf_catalogue *catalogue = &result->scan.catalogue;
  for (int step = 0; step < result->keys.step_count; step++)
    result->worst_error = kf_larger(work->findings[step].error, result->worst_error);
  result->bytes_kept = result->scan.changing_bytes * result->keys.count;
  result->similarity = 1;
  const kf_series_array *leading = leading_array(catalogue);
  if (leading)
    KF_TRY(kf_find_similarity(kf_series_team(work->series), &leading->sample, &result->keys,
                              &result->similarity, error));
  kf_scan_drop_samples(&result->scan);
  forget_other_steps(work);
  return KF_OK;
}

static kf_status reduce(reducer *work, kf_progress progress, kf_error *error) {
  kf_key_set *keys = &work->result->keys;
  KF_TRY(check_options(work->options, error));
  keys->times = kf_series_times(work->series, &keys->step_count);
  keys->knots = work->options->knots;
  KF_TRY(KF_NEW(keys->steps, keys->step_count, error));
  KF_TRY(KF_NEW(work->findings, keys->step_count, error));
  KF_TRY(choose_and_audit(work, &progress, error));
  if (work->options->method == KF_ERROR_BOUND)
    KF_TRY(mend(work, progress, error));
  return sum_up(work, error);
}

kf_status kf_reduce(kf_series *series, const kf_reduce_options *options, kf_progress progress,
                    kf_reduction *reduction, kf_error *error) {
  reducer work = {.series = series, .options = options, .result = reduction};
  const kf_status status = reduce(&work, progress, error);
  free(work.findings);
  return status;
}

void kf_reduction_clear(kf_reduction *reduction) {
  kf_scan_clear(&reduction->scan);
  free(reduction->keys.steps);
  *reduction = (kf_reduction){};
}
