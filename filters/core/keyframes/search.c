#include "keyframes/search.h"

#include "base/memory.h"
#include "base/pool.h"
#include "keyframes/measure.h"
#include "keyframes/moves.h"

#include <stdlib.h>

enum { WITNESSES_PER_ROUND = 24, MOST_WITNESSES = 512, IMPROVING_ROUNDS = 5 };

typedef struct {
  double error;
  int set, step;
  int64_t track;
  int rank; /* that has the track */
} violation;

typedef struct {
  const kf_team *team;
  kf_key_set *keys;
  kf_key_goal goal;
  kf_tracks *samples, *witnesses; /* the second have one set for each number of components */
  int sample_sets, witness_sets;
  violation *enlisted; /* what made each witness one */
  int enlisted_count;
  kf_fit sample_fits[KF_MAX_PARTS];
  int parts;
  kf_key_search search;
  violation *violations; /* by segment */
  double *shared;        /* room for the team to agree on those */
  int *best_steps, best_count;
  double best_error;
  kf_pool pool;
} searcher;

static kf_tracks *witnesses_for(const searcher *work, int components) {
  kf_tracks *tracks = work->witnesses;
  while (tracks < work->witnesses + work->witness_sets && tracks->components != components)
    tracks++;
  return tracks;
}

static kf_status add_sample(searcher *work, const kf_tracks *sample, kf_error *error) {
  const int set = work->sample_sets++;
  work->samples[set] = *sample;
  double count = sample->count;
  KF_TRY(kf_combine(work->team, KF_SUM, &count, 1, error));
  kf_tracks *witnesses = witnesses_for(work, sample->components);
  if (witnesses == work->witnesses + work->witness_sets)
    work->witnesses[work->witness_sets++] = (kf_tracks){sample->components, 0, 0, nullptr, 1};
  /* An odd number keeps the steps from sharing cache sets. */
  witnesses->room = (int)fmin(witnesses->room + count, MOST_WITNESSES) | 1;
  return KF_OK;
}

static kf_status set_up(searcher *work, const kf_catalogue *catalogue, kf_error *error) {
  const int steps = catalogue->step_count;
  KF_TRY(KF_FROM_POOL(&work->pool, work->samples, catalogue->count, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->witnesses, catalogue->count, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->shared, 5 * (int64_t)steps, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->violations, steps, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->best_steps, steps, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->search.segments, steps, error));
  memset(work->search.segments, 0, sizeof *work->search.segments * (size_t)steps);
  for (int a = 0; a < catalogue->count; a++)
    if (catalogue->arrays[a].is_bounded && catalogue->arrays[a].largest_change > 0)
      KF_TRY(add_sample(work, &catalogue->arrays[a].sample, error));
  for (kf_tracks *at = work->witnesses; at < work->witnesses + work->witness_sets; at++)
    KF_TRY(
        KF_FROM_POOL(&work->pool, at->values, (int64_t)steps * at->room * at->components, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->enlisted,
                      (int64_t)work->witness_sets * (MOST_WITNESSES | 1), error));
  for (; work->parts < kf_part_count(INT32_MAX); work->parts++)
    KF_TRY(kf_fit_create(work->keys, work->samples, work->sample_sets,
                         &work->sample_fits[work->parts], error));
  return kf_fit_create(work->keys, work->witnesses, work->witness_sets, &work->search.fit, error);
}

static violation worst_in_segment(kf_fit *fit, int key, double limit) {
  violation worst = {};
  for (int set = 0; set < fit->track_sets; set++) {
    const kf_misfit misfit = kf_find_misfit(fit, set, key, INFINITY);
    if (misfit.error > worst.error)
      worst = (violation){
          misfit.error, set, misfit.step,
          misfit.error > limit ? kf_worst_tuple(&misfit.comparison, misfit.deviation) : 0, 0};
  }
  return worst;
}

static int worst_first(const void *a, const void *b) {
  const violation *first = a, *second = b;
  return first->error == second->error  ? first->step - second->step
         : first->error < second->error ? 1
                                        : -1;
}

static kf_status share_violations(searcher *work, int64_t segments, kf_error *error) {
  double *errors = work->shared, *ranks = errors + segments, *places = ranks + segments;
  for (int key = 0; key < segments; key++)
    errors[key] = work->violations[key].error;
  KF_TRY(kf_find_leaders(work->team, errors, ranks, segments, error));
  for (int64_t key = 0; key < segments; key++) {
    const violation own = ranks[key] == work->team->rank ? work->violations[key] : (violation){};
    const double place[3] = {own.set, own.step, (double)own.track};
    memcpy(places + 3 * key, place, sizeof place);
  }
  KF_TRY(kf_combine(work->team, KF_SUM, places, 3 * segments, error));
  for (int key = 0; key < segments; key++, places += 3)
    work->violations[key] = (violation){errors[key], (int)places[0], (int)places[1],
                                        (int64_t)places[2], (int)ranks[key]};
  return KF_OK;
}

/* Lists the segments, worst first. */
static kf_status check_sample(searcher *work, double limit, double *worst, kf_error *error) {
  const int segments = work->keys->count - 1;
#pragma omp parallel num_threads(work->parts)
  {
    kf_fit *fit = &work->sample_fits[omp_get_thread_num()];
    kf_fit_anew(fit);
#pragma omp for schedule(guided)
    for (int key = 0; key < segments; key++)
      work->violations[key] = worst_in_segment(fit, key, limit);
  }
  KF_TRY(share_violations(work, segments, error));
  qsort(work->violations, (size_t)segments, sizeof *work->violations, worst_first);
  *worst = segments > 0 ? work->violations[0].error : 0;
  return KF_OK;
}

static bool may_enlist(const searcher *work, violation found) {
  for (const violation *at = work->enlisted; at < work->enlisted + work->enlisted_count; at++)
    if (at->set == found.set && at->track == found.track && at->rank == found.rank)
      return false;
  const kf_tracks *witnesses = witnesses_for(work, work->samples[found.set].components);
  return witnesses->count < witnesses->room;
}

static kf_status enlist(searcher *work, violation found, kf_error *error) {
  const kf_tracks *sample = &work->samples[found.set];
  const int64_t components = sample->components, count = components * work->keys->step_count;
  float *history;
  KF_TRY(KF_NEW_ZEROED(history, count, error));
  for (int step = 0; step < work->keys->step_count && found.rank == work->team->rank; step++)
    for (int64_t i = 0; i < components; i++)
      history[step * components + i] =
          (float)(kf_tracks_at(sample, step)[found.track * components + i] * sample->weight);
  const kf_status status = kf_sum_floats(work->team, history, count, error);
  kf_tracks *witnesses = witnesses_for(work, sample->components);
  for (int step = 0; step < work->keys->step_count; step++)
    memcpy(kf_tracks_at(witnesses, step) + witnesses->count * components,
           history + step * components, sizeof *history * (size_t)components);
  witnesses->count++;
  work->enlisted[work->enlisted_count++] = found;
  free(history);
  return status;
}

static kf_status enlist_worst(searcher *work, double limit, bool *has_learnt, kf_error *error) {
  const int known = work->enlisted_count;
  for (int i = 0; i + 1 < work->keys->count && work->violations[i].error > limit &&
                  work->enlisted_count < known + WITNESSES_PER_ROUND;
       i++)
    if (may_enlist(work, work->violations[i]))
      KF_TRY(enlist(work, work->violations[i], error));
  *has_learnt = work->enlisted_count > known;
  if (*has_learnt)
    kf_measure_segments(&work->search);
  return KF_OK;
}

static void remember(searcher *work, double error_reached) {
  work->best_count = work->keys->count;
  work->best_error = error_reached;
  memcpy(work->best_steps, work->keys->steps, sizeof(int) * (size_t)work->best_count);
}

/* Adds keys until the whole sample is within the limit. */
static kf_status satisfy_sample(searcher *work, kf_progress progress, kf_error *error) {
  const double limit = work->goal.limit;
  for (;;) {
    KF_TRY(kf_report(progress, 0, error));
    double worst;
    KF_TRY(check_sample(work, limit, &worst, error));
    if (worst <= limit) {
      if (work->keys->count < work->best_count)
        remember(work, worst);
      return KF_OK;
    }
    bool has_learnt;
    KF_TRY(enlist_worst(work, limit, &has_learnt, error));
    if (has_learnt) {
      kf_add_keys(&work->search, 1.3 * limit, INT32_MAX);
      if (work->best_count < INT32_MAX)
        kf_even_out(&work->search, limit);
      kf_add_keys(&work->search, limit, INT32_MAX);
      continue;
    }
    const int segments = work->keys->count - 1;
    for (int i = 0; i < segments && work->violations[i].error > limit; i++)
      kf_insert_key(work->keys, work->violations[i].step);
    kf_measure_segments(&work->search);
  }
}

static void thin_out(searcher *work, double limit, int direction) {
  kf_squeeze_out_keys(&work->search, limit, direction);
  kf_even_out(&work->search, limit);
}

static kf_status find_fewest(searcher *work, kf_progress progress, kf_error *error) {
  KF_TRY(satisfy_sample(work, kf_stage_of(progress, 0, 0), error));
  for (int round = 0; round < IMPROVING_ROUNDS; round++) {
    /* Tracks that are not witnesses are mostly a little worse. */
    thin_out(work, 0.99 * work->goal.limit, round % 2 ? -1 : 1);
    KF_TRY(satisfy_sample(work, kf_stage_of(progress, (round + 1.0) / IMPROVING_ROUNDS, 1), error));
  }
  return KF_OK;
}

/* Thins the keys out under the present error, and spends those that come free on the worst steps.
 */
static void redistribute(searcher *work, int direction) {
  const double limit = kf_worst_segment(&work->search);
  for (int turn = 0; turn < 2; turn++)
    thin_out(work, limit, turn ? -direction : direction);
  kf_add_keys(&work->search, 0, work->goal.count);
  kf_even_out(&work->search, 0);
}

static kf_status find_least_error(searcher *work, kf_progress progress, kf_error *error) {
  for (int round = 0, idle = 0; idle < IMPROVING_ROUNDS; round++) {
    KF_TRY(kf_report(progress, 1 - 1 / (1 + 0.1 * round), error));
    const double known = kf_worst_segment(&work->search);
    double worst;
    KF_TRY(check_sample(work, known, &worst, error));
    const bool is_full = work->keys->count == work->goal.count;
    const bool is_better = worst < 0.98 * work->best_error;
    if (worst <= work->best_error)
      remember(work, worst);
    bool has_learnt;
    KF_TRY(enlist_worst(work, known, &has_learnt, error));
    if (!has_learnt && (!is_full || worst == 0))
      break;
    idle = is_better || (has_learnt && worst > 1.25 * known) ? 0 : idle + 1;
    redistribute(work, round % 2 ? -1 : 1);
  }
  return KF_OK;
}

kf_status kf_search_keys(const kf_team *team, const kf_catalogue *catalogue, kf_key_goal goal,
                         kf_progress progress, kf_key_set *keys, double *error_reached,
                         kf_error *error) {
  searcher work = {.team = team,
                   .keys = keys,
                   .goal = goal,
                   .search = {.keys = keys},
                   .best_count = INT32_MAX,
                   .best_error = INFINITY};
  kf_status status = set_up(&work, catalogue, error);
  if (status == KF_OK)
    status = (goal.count > 0 ? find_least_error : find_fewest)(&work, progress, error);
  if (status == KF_OK) {
    keys->count = work.best_count;
    memcpy(keys->steps, work.best_steps, sizeof(int) * (size_t)keys->count);
    *error_reached = work.best_error;
  }
  for (int part = 0; part < KF_MAX_PARTS; part++)
    kf_fit_clear(&work.sample_fits[part]);
  kf_fit_clear(&work.search.fit);
  kf_pool_free(&work.pool);
  return status;
}
