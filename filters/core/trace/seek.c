/* Brings the population to a time. Particles never take a step that a frame has cut short: they
   pause before it, and a fork of them takes it. That keeps paths independent of the frames. */
#include "trace/releases.h"
#include "trace/tracer_state.h"

/* Either costs about one attempt per particle, so this keeps both to a few percent. */
enum { ATTEMPTS_PER_REGROUP = 32, ATTEMPTS_PER_CHECKPOINT = 32 };
enum { SMALLEST_WAVE = 1 << 16 };

static const double PRECISION = 1e-6; /* as a share of the diagonal */

static kf_status report(const kf_tracer *tracer, kf_progress progress, kf_error *error) {
  const double done = (tracer->cursor.reached - tracer->origin) / (tracer->target - tracer->origin);
  return kf_report(progress, kf_clamp(done, 0, 1), error);
}

/* Goes back if the target has been passed, or ahead if a checkpoint is nearer to it. */
static kf_status jump(kf_tracer *tracer, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  const kf_checkpoint *checkpoint = kf_checkpoint_before(&tracer->checkpoints, tracer->target);
  const bool has_passed = tracer->target < cursor->reached ||
                          (tracer->target == cursor->reached && cursor->leg > 0 &&
                           tracer->target == kf_timeline_leg(&tracer->timeline, cursor->leg).begin);
  if (!has_passed && !(checkpoint && checkpoint->leg > cursor->leg))
    return KF_OK;
  kf_tally discarded;
  if (cursor->is_running)
    KF_TRY(kf_population_await(&tracer->population, &discarded, error));
  const kf_checkpoint from = checkpoint ? *checkpoint : (kf_checkpoint){0};
  *cursor = (kf_cursor){.leg = from.leg, .releases = from.releases, .reached = from.time};
  tracer->origin = from.time;
  return kf_population_restore(&tracer->population, from.particles, from.count, error);
}

static kf_status bind_leg(kf_tracer *tracer, kf_leg_times times, int *needed_step,
                          kf_error *error) {
  kf_step *steps[2];
  for (int i = 1; i >= 0; i--) {
    steps[i] = kf_flow_find(tracer->flow, times.steps[i]);
    if (!steps[i])
      *needed_step = kf_flow_step_to_read(tracer->flow, times.steps[i]);
  }
  if (!steps[0] || !steps[1])
    return KF_OK;
  kf_leg *leg = &tracer->host_leg;
  const kf_mesh *mesh = steps[0]->mesh;
  leg->first_step_time = times.knots[0];
  leg->blend_rate = times.knots[1] > times.knots[0] ? 1 / (times.knots[1] - times.knots[0]) : 0;
  leg->begin = times.begin;
  leg->hands_over = true;
  leg->inverse_tolerance =
      leg->adaptive ? (float)(1 / (tracer->options.tolerance * mesh->diagonal)) : 0;
  leg->first_stride = (float)(mesh->cell_size / 2);
  leg->precision = PRECISION * mesh->diagonal;
  const kf_population *population = &tracer->population;
  const double cpu_particles = population->device->shares_host_memory
                                   ? fmax((double)population->count, population->seed_count)
                                   : INFINITY;
  KF_TRY(kf_scenery_set(&tracer->scenery, steps, &tracer->options.boundaries, cpu_particles, leg,
                        error));
  tracer->leg = *leg;
  KF_TRY(kf_window_bind(&tracer->window, tracer->population.device, steps, &tracer->leg, error));
  tracer->cursor.is_bound = true;
  return KF_OK;
}

static kf_status launch(kf_tracer *tracer, kf_error *error) {
  KF_TRY(kf_population_launch(&tracer->population, &tracer->leg, false, error));
  tracer->leg.hands_over = false;
  tracer->cursor.is_running = true;
  return KF_OK;
}

static kf_status await_launch(kf_tracer *tracer, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_population *population = &tracer->population;
  kf_tally tally;
  KF_TRY(kf_population_await(population, &tally, error));
  cursor->is_running = false;
  cursor->is_settled = tally.unfinished == 0;
  population->ended = (int64_t)tally.ended;
  tracer->attempts += tally.attempts;
  const double per_particle = (double)tally.attempts / (double)(population->count + 1);
  cursor->attempts_since_regroup += per_particle;
  cursor->attempts_since_checkpoint += per_particle;
  if (cursor->attempts_since_regroup < ATTEMPTS_PER_REGROUP &&
      population->ended <= population->count / 4)
    return KF_OK;
  cursor->attempts_since_regroup = 0;
  return kf_population_regroup(population, &tracer->leg.mesh[1].lattice,
                               (int64_t)cursor->releases * population->seed_count, error);
}

static double time_of_release(const kf_tracer *tracer, double release, kf_leg_times times) {
  return fmin(release * tracer->options.release_interval, times.end);
}

/* Releases a wave of the particles that are due: few enough that ended ones free their slots in
   time. A crowded release waits until all particles have reached it. */
static kf_status release_wave(kf_tracer *tracer, kf_leg_times times, double due, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_population *population = &tracer->population;
  const double crowded = kf_first_crowded_release(&tracer->options, population->seed_count);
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

/* Sets how far the next launch goes on the way to `goal`. */
static kf_status plan_launch(kf_tracer *tracer, kf_leg_times times, double goal, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  const double due = kf_releases_by(&tracer->options, goal);
  if (cursor->releases < due)
    KF_TRY(release_wave(tracer, times, due, error));
  const double next_crowded = fmax(
      kf_first_crowded_release(&tracer->options, tracer->population.seed_count), cursor->releases);
  tracer->leg.stop = next_crowded < kf_releases_by(&tracer->options, times.end)
                         ? time_of_release(tracer, next_crowded, times)
                         : times.end;
  tracer->leg.pause =
      cursor->releases < due ? time_of_release(tracer, cursor->releases, times) : goal;
  cursor->reached = fmax(cursor->reached, tracer->leg.pause);
  cursor->is_settled = false;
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
  if (tracer->target > times.end)
    *needed_step = kf_flow_step_to_read(tracer->flow, index);
  return KF_OK;
}

static kf_status leave_leg(kf_tracer *tracer, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_population *population = &tracer->population;
  cursor->leg++;
  cursor->is_bound = cursor->is_settled = false;
  if (!cursor->was_shown && cursor->attempts_since_checkpoint < ATTEMPTS_PER_CHECKPOINT)
    return KF_OK;
  cursor->was_shown = false;
  cursor->attempts_since_checkpoint = 0;
  kf_checkpoint *checkpoint =
      kf_checkpoints_add(&tracer->checkpoints, (kf_checkpoint){.leg = cursor->leg,
                                                               .time = cursor->reached,
                                                               .releases = cursor->releases,
                                                               .count = population->count});
  if (!checkpoint)
    return KF_OK;
  const kf_status status = population->device->download(
      population->device, checkpoint->particles, population->particles.memory,
      sizeof(kf_particle) * (size_t)population->count, error);
  if (status != KF_OK)
    kf_checkpoints_remove(&tracer->checkpoints, checkpoint);
  return status;
}

static kf_status finish_on_fork(kf_tracer *tracer, kf_progress progress, kf_error *error) {
  kf_leg leg = tracer->leg;
  tracer->frame_is_fork = tracer->target < leg.stop && tracer->target > 0;
  if (!tracer->frame_is_fork)
    return KF_OK;
  leg.stop = leg.pause = tracer->target;
  KF_TRY(kf_population_fork(&tracer->population, error));
  for (kf_tally tally = {.unfinished = 1}; tally.unfinished > 0;) {
    KF_TRY(report(tracer, progress, error));
    KF_TRY(kf_population_launch(&tracer->population, &leg, true, error));
    KF_TRY(kf_population_await(&tracer->population, &tally, error));
    tracer->attempts += tally.attempts;
  }
  return KF_OK;
}

kf_status kf_seek_target(kf_tracer *tracer, kf_progress progress, int *needed_step,
                         kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  KF_TRY(jump(tracer, error));
  while (*needed_step == KF_NO_STEP) {
    const kf_leg_times times = kf_timeline_leg(&tracer->timeline, cursor->leg);
    const double goal = fmin(tracer->target, times.end);
    if (!cursor->is_bound) {
      KF_TRY(bind_leg(tracer, times, needed_step, error));
    } else if (cursor->is_running) {
      KF_TRY(look_ahead(tracer, times, needed_step, error));
      if (*needed_step == KF_NO_STEP) {
        KF_TRY(await_launch(tracer, error));
        KF_TRY(report(tracer, progress, error));
      }
    } else if (!cursor->is_settled || cursor->reached < goal ||
               cursor->releases < kf_releases_by(&tracer->options, goal)) {
      KF_TRY(plan_launch(tracer, times, goal, error));
      KF_TRY(launch(tracer, error));
    } else if (tracer->target > times.end) {
      KF_TRY(leave_leg(tracer, error));
    } else {
      return finish_on_fork(tracer, progress, error);
    }
  }
  return KF_OK;
}
