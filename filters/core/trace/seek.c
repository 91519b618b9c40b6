/* Brings the population to a time. Particles never take a step that a frame has cut short: they
   pause before it, and a fork of them takes it. That keeps paths independent of the frames. */
#include "base/parts.h"
#include "trace/releases.h"
#include "trace/tracer_state.h"

/* It costs about one attempt per particle, so this keeps it to a few percent. */
enum { ATTEMPTS_PER_REGROUP = 32 };
enum { SMALLEST_WAVE = 1 << 16 };

static kf_status report(const kf_tracer *tracer, kf_progress progress, kf_error *error) {
  const double done = (tracer->cursor.reached - tracer->origin) / (tracer->target - tracer->origin);
  return kf_report(progress, kf_clamp(done, 0, 1), error);
}

static kf_status launch(kf_tracer *tracer, kf_leg *leg, bool on_fork, kf_error *error) {
  KF_TRY(kf_ledger_open(&tracer->ledger, on_fork, kf_ids_in_use(tracer), error));
  if (tracer->weave.pattern) {
    leg->origins = tracer->weave.web.origins.items;
    leg->origin_count = tracer->weave.web.origins.count;
  }
  KF_TRY(kf_population_launch(&tracer->population, leg, on_fork, error));
  leg->hands_over = false;
  return KF_OK;
}

static kf_status await(kf_tracer *tracer, bool on_fork, kf_tally *tally, kf_error *error) {
  KF_TRY(kf_population_await(&tracer->population, on_fork, tally, error));
  tracer->attempts += tally->attempts;
  return kf_ledger_check(&tracer->ledger, error);
}

/* Without a ledger, particles are sampled as they are archived, which must be within their leg. */
static bool samples_endings(const kf_tracer *tracer) {
  return !tracer->ledger.is_in_use && tracer->quantities.width > 0;
}

static kf_status regroup(kf_tracer *tracer, kf_error *error) {
  const int64_t ended = tracer->population.ended;
  const kf_particle *archived = nullptr;
  kf_list *values = &tracer->archived_values;
  tracer->cursor.attempts_since_regroup = 0;
  KF_TRY(kf_population_regroup(&tracer->population, &tracer->leg.mesh[1].lattice,
                               kf_ids_in_use(tracer), &archived, error));
  if (!samples_endings(tracer) || ended == 0)
    return KF_OK;
  values->item_size = sizeof(kf_value) * (size_t)tracer->quantities.width;
  KF_TRY(kf_list_resize(values, tracer->population.archive.count, error));
#pragma omp parallel for if (ended > KF_WORTH_THREADS)
  for (int64_t i = 0; i < ended; i++) {
    kf_clear_values(&tracer->quantities, kf_item(values, archived[i].id));
    kf_sample_particle(&tracer->ledger.meter, &archived[i], kf_item(values, archived[i].id));
  }
  return KF_OK;
}

static kf_status await_launch(kf_tracer *tracer, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_population *population = &tracer->population;
  kf_tally tally;
  KF_TRY(await(tracer, false, &tally, error));
  cursor->is_running = false;
  cursor->is_settled = tally.unfinished == 0;
  population->ended = (int64_t)tally.ended;
  const double per_particle = (double)tally.attempts / (double)(population->count + 1);
  cursor->attempts_since_regroup += per_particle;
  cursor->attempts_since_checkpoint += per_particle;
  const bool is_due = cursor->attempts_since_regroup >= ATTEMPTS_PER_REGROUP ||
                      population->ended > population->count / 4;
  return is_due ? regroup(tracer, error) : KF_OK;
}

static double time_of_release(const kf_tracer *tracer, double release, kf_leg_times times) {
  return fmin(release * tracer->options.release_interval, times.end);
}

/* Releases a wave of the particles that are due: few enough that ended ones free their slots in
   time. A crowded release waits until all particles have reached it. */
static kf_status release_wave(kf_tracer *tracer, kf_leg_times times, double due, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_population *population = &tracer->population;
  const double crowded = kf_first_crowded_release(&tracer->options, population->ids_per_release);
  const double wave = ceil(fmax(SMALLEST_WAVE, (double)population->count) / population->seed_count);
  double count = fmin(fmin(due, crowded) - cursor->releases, wave);
  if (cursor->releases >= crowded) {
    const double birth = time_of_release(tracer, cursor->releases, times);
    if (!cursor->is_settled || cursor->reached < birth || tracer->leg.stop != birth)
      return KF_OK;
    const int64_t excess = population->count - population->ended + population->seed_count -
                           tracer->options.maximum_particles;
    if (excess > 0)
      KF_TRY(kf_population_retire_oldest(population, excess, error));
    count = 1;
  }
  KF_TRY(kf_population_release(population, cursor->releases, (int32_t)count,
                               tracer->options.release_interval, times.end, error));
  cursor->releases += (int32_t)count;
  return KF_OK;
}

static kf_status plan_releases(kf_tracer *tracer, kf_leg_times times, double goal,
                               kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  const double due = kf_releases_by(&tracer->options, goal);
  if (cursor->releases < due)
    KF_TRY(release_wave(tracer, times, due, error));
  const double next_crowded =
      fmax(kf_first_crowded_release(&tracer->options, tracer->population.ids_per_release),
           cursor->releases);
  tracer->leg.stop = next_crowded < kf_releases_by(&tracer->options, times.end)
                         ? time_of_release(tracer, next_crowded, times)
                         : times.end;
  tracer->leg.pause =
      cursor->releases < due ? time_of_release(tracer, cursor->releases, times) : goal;
  return KF_OK;
}

static kf_status plan_weaving(kf_tracer *tracer, kf_leg_times times, double goal, kf_error *error) {
  const kf_cursor *cursor = &tracer->cursor;
  if (tracer->weave.web.progress.count == 0 ||
      (cursor->is_settled && cursor->reached >= kf_weave_next_stop(&tracer->weave, times)))
    KF_TRY(kf_weave_stop(&tracer->weave, times, error));
  tracer->leg.stop = fmin(kf_weave_next_stop(&tracer->weave, times), times.end);
  tracer->leg.pause = fmin(tracer->leg.stop, goal);
  return KF_OK;
}

static bool has_work_before(const kf_tracer *tracer, kf_leg_times times, double goal) {
  const kf_cursor *cursor = &tracer->cursor;
  return !cursor->is_settled || cursor->reached < goal ||
         (tracer->weave.pattern ? kf_weave_next_stop(&tracer->weave, times) <= goal
                                : cursor->releases < kf_releases_by(&tracer->options, goal));
}

static kf_status launch_towards(kf_tracer *tracer, kf_leg_times times, double goal,
                                kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  KF_TRY((tracer->weave.pattern ? plan_weaving : plan_releases)(tracer, times, goal, error));
  cursor->reached = fmax(cursor->reached, tracer->leg.pause);
  cursor->is_settled = false;
  KF_TRY(launch(tracer, &tracer->leg, false, error));
  cursor->is_running = true;
  return KF_OK;
}

/* While the device works, the caller can read the step after this leg's, and it can be uploaded. */
static kf_status look_ahead(kf_tracer *tracer, kf_leg_times times, int *needed_step,
                            kf_error *error) {
  if (times.end >= tracer->timeline.limit)
    return KF_OK;
  const int index = kf_timeline_leg(&tracer->timeline, tracer->cursor.leg + 1).steps[1];
  kf_step *step = kf_flow_find(tracer->flow, index);
  if (step)
    return kf_window_prefetch(&tracer->window, tracer->population.device, step, error);
  if (tracer->target > times.end && tracer->territory.team.size <= 1)
    *needed_step = kf_flow_step_to_read(tracer->flow, index);
  return KF_OK;
}

static kf_status leave_leg(kf_tracer *tracer, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  if (samples_endings(tracer) && tracer->population.ended > 0)
    KF_TRY(regroup(tracer, error));
  kf_ledger_leave_leg(&tracer->ledger);
  cursor->leg++;
  cursor->is_bound = cursor->is_settled = cursor->is_resumed = false;
  return kf_keep_leg_start(tracer, error);
}

static kf_status finish_on_fork(kf_tracer *tracer, kf_progress progress, kf_error *error) {
  kf_leg leg = tracer->leg;
  tracer->cursor.has_turned = false;
  const bool needs_tips = kf_weave_needs_tips(&tracer->weave, tracer->target);
  tracer->frame_is_fork = needs_tips || (tracer->target < leg.stop && tracer->target > 0);
  KF_TRY(kf_ledger_open(&tracer->ledger, false, kf_ids_in_use(tracer), error));
  if (!tracer->frame_is_fork)
    return KF_OK;
  leg.stop = leg.pause = tracer->target;
  KF_TRY(kf_population_fork(&tracer->population, error));
  KF_TRY(kf_ledger_fork(&tracer->ledger, error));
  if (needs_tips)
    KF_TRY(kf_weave_add_tips(&tracer->weave, tracer->target, error));
  for (bool has_work = true; has_work;) {
    kf_tally tally;
    KF_TRY(report(tracer, progress, error));
    KF_TRY(launch(tracer, &leg, true, error));
    KF_TRY(await(tracer, true, &tally, error));
    if (tally.unfinished == 0)
      KF_TRY(kf_hand_over(tracer, &leg, true, &has_work, error));
  }
  return KF_OK;
}

kf_status kf_seek_target(kf_tracer *tracer, kf_progress progress, int *needed_step,
                         kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_weave_drop_tips(&tracer->weave);
  KF_TRY(kf_jump(tracer, error));
  while (*needed_step == KF_NO_STEP) {
    const kf_leg_times times = kf_timeline_leg(&tracer->timeline, cursor->leg);
    const double goal = fmin(tracer->target, times.end);
    if (!cursor->is_bound) {
      KF_TRY(kf_bind_leg(tracer, times, needed_step, error));
    } else if (cursor->is_running) {
      KF_TRY(look_ahead(tracer, times, needed_step, error));
      if (*needed_step == KF_NO_STEP) {
        KF_TRY(await_launch(tracer, error));
        KF_TRY(report(tracer, progress, error));
      }
    } else if (has_work_before(tracer, times, goal)) {
      KF_TRY(launch_towards(tracer, times, goal, error));
    } else {
      bool has_work;
      KF_TRY(kf_hand_over(tracer, &tracer->leg, false, &has_work, error));
      if (has_work)
        cursor->is_settled = false;
      else if (tracer->target > times.end)
        KF_TRY(leave_leg(tracer, error));
      else
        return finish_on_fork(tracer, progress, error);
    }
  }
  return KF_OK;
}
