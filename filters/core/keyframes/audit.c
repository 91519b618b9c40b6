#include "keyframes/audit.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/values.h"
#include "keyframes/measure.h"
#include "spline/spline.h"

#include <stdlib.h>

typedef struct {
  kf_spline *spline;
  kf_catalogue *catalogue;
  double limit;
  int array_count;
  double *tallies; /* of the present step: each array's worst error, then sums, then tuples */
  /* By channel of the present step. */
  kf_comparison *comparisons;
  kf_deviation *deviations;
  /* The present segment's curves, without the tuples that have been deleted since its start. */
  kf_curve *survivors;
  int channel_count, key;
  uint64_t layout;
} auditor;

static void forget_curves(auditor *work) {
  for (int i = 0; i < 2 * work->channel_count; i++) {
    kf_release_values(work->survivors[i / 2].values[i % 2]);
    kf_release_values(work->survivors[i / 2].slopes[i % 2]);
  }
  free(work->comparisons);
  free(work->deviations);
  free(work->survivors);
  *work = (auditor){work->spline,      work->catalogue, work->limit,
                    work->array_count, work->tallies,   .key = -1};
}

static kf_status find_survivors(auditor *work, const kf_segment *segment,
                                const kf_skeleton *skeleton, const kf_kinship *kinship,
                                kf_error *error) {
  forget_curves(work);
  KF_TRY(KF_NEW(work->comparisons, skeleton->channel_count, error));
  KF_TRY(KF_NEW(work->deviations, skeleton->channel_count, error));
  KF_TRY(KF_NEW_ZEROED(work->survivors, skeleton->channel_count, error));
  work->channel_count = skeleton->channel_count;
  work->key = segment->key;
  work->layout = skeleton->layout;
  for (int i = 0; i < 2 * skeleton->channel_count; i++) {
    const int c = i / 2, end = i % 2;
    const kf_kin kin = kinship->earlier[c];
    const kf_curve *curve = &segment->curves[kin.channel];
    if (kin.tuples && curve->values[end])
      KF_TRY(kf_take_tuples(&skeleton->channels[c], kin.tuples, curve->values[end],
                            &work->survivors[c].values[end], error));
    if (kin.tuples && curve->slopes[end])
      KF_TRY(kf_take_tuples(&skeleton->channels[c], kin.tuples, curve->slopes[end],
                            &work->survivors[c].slopes[end], error));
  }
  return KF_OK;
}

static void clear_errors(const auditor *work, int step) {
  for (int a = 0; a < work->catalogue->count; a++)
    work->catalogue->arrays[a].worst[step] = work->catalogue->arrays[a].rms[step] = 0;
}

static void tally(const auditor *work, const kf_skeleton *skeleton, kf_finding *finding) {
  const kf_catalogue *catalogue = work->catalogue;
  for (int a = 0; a < work->array_count; a++) {
    const kf_series_array *array = &catalogue->arrays[a];
    double sum = 0, tuples = 0, worst = 0;
    for (int c = 0; c < skeleton->channel_count; c++) {
      const kf_deviation found = work->deviations[c];
      if (catalogue->array_of[c] != a)
        continue;
      const double share = found.worst > 0 ? sqrt(found.worst) / array->largest_change : 0;
      sum += found.sum;
      tuples += (double)skeleton->channels[c].tuples;
      worst = kf_larger(share, worst);
      if (!array->is_bounded || share <= finding->error)
        continue;
      finding->error = share;
      if (share > work->limit)
        finding->place = (kf_tuple_place){c, kf_worst_tuple(&work->comparisons[c], found)};
    }
    work->tallies[a] = worst;
    work->tallies[work->array_count + a] = sum;
    work->tallies[2 * work->array_count + a] = tuples;
  }
}

static kf_status record(const auditor *work, int step, kf_finding *finding, kf_error *error) {
  const kf_team *team = kf_series_team(kf_spline_series(work->spline));
  const int64_t count = work->array_count;
  double *worst = work->tallies, *sums = worst + count, *tuples = sums + count, leader;
  KF_TRY(kf_combine(team, KF_LARGEST, worst, count, error));
  KF_TRY(kf_combine(team, KF_SUM, sums, 2 * count, error));
  KF_TRY(kf_find_leaders(team, &finding->error, &leader, 1, error));
  if (leader != team->rank)
    finding->place.channel = -1;
  for (int a = 0; a < count; a++) {
    const kf_series_array *array = &work->catalogue->arrays[a];
    array->worst[step] = (float)worst[a];
    array->rms[step] = sums[a] > 0 ? (float)(sqrt(sums[a] / tuples[a]) / array->largest_change) : 0;
  }
  return KF_OK;
}

static kf_status compare_step(auditor *work, const kf_segment *segment, const kf_snapshot *truth,
                              int step, kf_finding *finding, kf_error *error) {
  const kf_skeleton *skeleton = truth->skeleton;
  const kf_kinship *kinship;
  KF_TRY(kf_spline_kinship(work->spline, skeleton, &kinship, error));
  if (!kinship->is_whole) {
    finding->error = INFINITY;
    return KF_OK;
  }
  KF_TRY(kf_enter_skeleton(work->catalogue, skeleton, error));
  if (work->key != segment->key || work->layout != skeleton->layout)
    KF_TRY(find_survivors(work, segment, skeleton, kinship, error));
  for (int c = 0; c < skeleton->channel_count; c++) {
    const kf_kin kin = kinship->earlier[c];
    kf_blend_job blend =
        kf_blend_of(segment, kin.channel, kf_spline_keys(work->spline)->times[step]);
    blend.count = kf_value_count(&skeleton->channels[c]);
    for (int end = 0; end < 2 && kin.tuples; end++) {
      blend.values[end] = work->survivors[c].values[end];
      blend.slopes[end] = work->survivors[c].slopes[end];
    }
    work->comparisons[c] =
        (kf_comparison){blend, truth->channels[c].values, skeleton->channels[c].components, false};
  }
  KF_TRY(kf_measure(work->comparisons, skeleton->channel_count, work->deviations, error));
  tally(work, skeleton, finding);
  return KF_OK;
}

static kf_status audit_step(auditor *work, int key, int step, kf_finding *finding,
                            kf_error *error) {
  const kf_segment *segment;
  kf_snapshot *truth;
  KF_TRY(kf_spline_segment(work->spline, key, &segment, error));
  KF_TRY(kf_series_glance(kf_spline_series(work->spline), step, &truth, error));
  memset(work->tallies, 0, sizeof(double[3]) * (size_t)work->array_count);
  const kf_status status = compare_step(work, segment, truth, step, finding, error);
  kf_snapshot_release(truth);
  return status == KF_OK ? record(work, step, finding, error) : status;
}

static kf_status audit_all(auditor *work, const kf_key_set *keys, kf_progress progress,
                           kf_finding *findings, kf_error *error) {
  const kf_key_run *run = kf_spline_keys(work->spline);
  KF_TRY(KF_NEW(work->tallies, 3 * (int64_t)work->array_count, error));
  for (int key = 0; key < keys->count; key++) {
    const int first = kf_key_in_stencil(run, key, 0),
              last = kf_key_in_stencil(run, key + 1, KF_STENCIL - 1);
    const uint64_t hash = kf_hash(0, keys->steps + first, sizeof(int) * (size_t)(last + 1 - first));
    findings[keys->steps[key]] = (kf_finding){};
    clear_errors(work, keys->steps[key]);
    for (int step = keys->steps[key] + 1; key < run->last && step < keys->steps[key + 1]; step++) {
      if (findings[step].keys == hash)
        continue;
      KF_TRY(kf_report(progress, (double)step / keys->step_count, error));
      findings[step] = (kf_finding){.keys = hash};
      KF_TRY(audit_step(work, key, step, &findings[step], error));
    }
  }
  return KF_OK;
}

kf_status kf_audit_keys(kf_series *series, const kf_key_set *keys, double limit,
                        kf_progress progress, kf_catalogue *catalogue, kf_finding *findings,
                        kf_error *error) {
  auditor work = {
      .catalogue = catalogue, .limit = limit, .array_count = catalogue->count, .key = -1};
  KF_TRY(kf_spline_create(series, keys->steps, keys->count, keys->knots, 0, &work.spline, error));
  const kf_status status = audit_all(&work, keys, progress, findings, error);
  forget_curves(&work);
  free(work.tallies);
  kf_spline_destroy(work.spline);
  return status;
}
