#include "trace/tracer.h"

#include "base/memory.h"
#include "device/cpu_device.h"
#include "trace/census.h"
#include "trace/releases.h"
#include "trace/seeds.h"
#include "trace/tableau.h"
#include "trace/tracer_state.h"

#include <stdlib.h>

static const double MAX_FIXED_STEPS = 1e9;

static kf_point point_of(const double values[3]) { return kf_xyz(values[0], values[1], values[2]); }

static void list_periods(const kf_boundary_options *options, kf_leg *leg) {
  for (int i = 0; i < 3; i++)
    if (kf_length(point_of(options->translations[i])) > 0)
      leg->periods[leg->period_count++] = (kf_twist){.drift = point_of(options->translations[i])};
  if (options->angle != 0)
    leg->periods[leg->period_count++] =
        (kf_twist){.centre = point_of(options->centre),
                   .spin = kf_times(kf_unit(point_of(options->axis)), options->angle * M_PI / 180)};
}

static kf_status init(kf_tracer *tracer, const kf_tracer_setup *setup, kf_error *error) {
  const kf_trace_options *options = &tracer->options;
  kf_population *population = &tracer->population;
  int time_count;
  const double *times = kf_flow_times(setup->flow, &time_count);
  KF_TRY(kf_timeline_init(&tracer->timeline, times, time_count, options, error));
  KF_TRY(kf_order_seeds(setup->seeds, setup->seed_list_count, &tracer->seeds,
                        &population->seed_count, error));
  population->seeds = tracer->seeds;
  if (options->maximum_particles > 0 && options->maximum_particles < population->seed_count)
    return KF_FAIL(error, KF_BAD_INPUT, "MaximumParticles is %lld, fewer than the %d seeds.",
                   (long long)options->maximum_particles, population->seed_count);
  tracer->host_leg = (kf_leg){.tableau = kf_tableau_of(options->integrator),
                              .adaptive = options->adaptive,
                              .direction = (float)tracer->timeline.direction,
                              .step_size = options->step_size,
                              .step_rate = options->adaptive ? 0 : 1 / options->step_size,
                              .seed_count = population->seed_count,
                              .release_interval = options->release_interval,
                              .maximum_age = options->maximum_age};
  list_periods(&options->boundaries, &tracer->host_leg);
  if (!setup->is_guest)
    kf_flow_begin_at(tracer->flow, kf_timeline_leg(&tracer->timeline, 0).steps);
  return KF_OK;
}

kf_status kf_tracer_create(const kf_tracer_setup *setup, kf_tracer **tracer, kf_error *error) {
  if (KF_NEW(*tracer, 1, error) != KF_OK) {
    setup->device->close(setup->device);
    return KF_OUT_OF_MEMORY;
  }
  **tracer = (kf_tracer){.flow = setup->flow,
                         .options = setup->options,
                         .may_fall_back = setup->may_fall_back,
                         .population = {.device = setup->device},
                         .checkpoints = {.budget = SIZE_MAX},
                         .target = -1};
  const kf_status status = init(*tracer, setup, error);
  if (status != KF_OK) {
    kf_tracer_destroy(*tracer);
    *tracer = NULL;
  }
  return status;
}

void kf_tracer_destroy(kf_tracer *tracer) {
  if (!tracer)
    return;
  kf_device *device = tracer->population.device;
  kf_window_clear(&tracer->window, device);
  kf_scenery_clear(&tracer->scenery);
  kf_population_destroy(&tracer->population);
  kf_checkpoints_set_budget(&tracer->checkpoints, 0);
  device->close(device);
  free(tracer->seeds);
  free(tracer);
}

void kf_tracer_set_checkpoint_budget(kf_tracer *tracer, size_t bytes) {
  kf_checkpoints_set_budget(&tracer->checkpoints, bytes);
}

/* What a failure left on the device cannot be trusted. Checkpoints are on the host, and can. */
static void start_over(kf_tracer *tracer) {
  kf_window_clear(&tracer->window, tracer->population.device);
  kf_scenery_clear(&tracer->scenery);
  kf_population_leave_device(&tracer->population);
  tracer->cursor = (kf_cursor){0};
}

static kf_status fall_back(kf_tracer *tracer, kf_error *error) {
  kf_device *cpu;
  const kf_error reason = *error;
  KF_TRY(kf_open_cpu(kf_widest_instruction_set(), &cpu, error));
  tracer->population.device->close(tracer->population.device);
  tracer->population.device = cpu;
  tracer->fallback_reason = reason;
  return KF_OK;
}

static kf_status check_target(const kf_tracer *tracer, double target, kf_error *error) {
  const kf_trace_options *options = &tracer->options;
  const double released = kf_releases_by(options, target) * tracer->population.seed_count;
  if (released > INT32_MAX)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "By this time %.3g particles would be released; the limit is %d. Use fewer "
                   "seeds or a longer ReleaseInterval.",
                   released, INT32_MAX);
  if (!options->adaptive && target / options->step_size > MAX_FIXED_STEPS)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "With StepSize %g each particle would take %.3g steps; the limit is %g.",
                   options->step_size, target / options->step_size, MAX_FIXED_STEPS);
  if (target > 1e4 * tracer->timeline.duration && tracer->timeline.steady_leg > 0)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "The time is over 10,000 times SteadyDuration (%g) from the start.",
                   tracer->timeline.duration);
  return KF_OK;
}

kf_status kf_tracer_seek(kf_tracer *tracer, double time, kf_progress progress, int *needed_step,
                         kf_error *error) {
  *needed_step = KF_NO_STEP;
  if (isnan(time))
    return KF_FAIL(error, KF_BAD_INPUT, "The requested time is not a number.");
  const double target = kf_elapsed_at(&tracer->timeline, time);
  KF_TRY(check_target(tracer, target, error));
  if (target != tracer->target)
    tracer->origin = tracer->cursor.reached;
  tracer->target = target;
  for (;;) {
    const kf_status status =
        target < 0 ? KF_OK : kf_seek_target(tracer, progress, needed_step, error);
    if (status == KF_OK || status == KF_CANCELLED)
      return status;
    start_over(tracer);
    if (status != KF_DEVICE_FULL || !tracer->may_fall_back)
      return status;
    KF_TRY(fall_back(tracer, error));
  }
}

kf_status kf_tracer_frame(kf_tracer *tracer, kf_frame *frame, kf_error *error) {
  *frame = (kf_frame){.ended = {.has_ends = true}};
  if (tracer->target < 0)
    return KF_OK;
  kf_population *population = &tracer->population;
  kf_census census = {.archive = population->archive,
                      .slot_count = population->count,
                      .released = (int64_t)tracer->cursor.releases * population->seed_count,
                      .leg = &tracer->host_leg,
                      .steps = tracer->scenery.steps,
                      .timeline = &tracer->timeline};
  kf_status status = kf_population_view(population, tracer->frame_is_fork, &census.slots, error);
  if (status == KF_OK)
    status = kf_take_census(&census, frame, error);
  if (status != KF_OK)
    kf_frame_destroy(frame);
  tracer->cursor.was_shown = true;
  return status;
}

kf_status kf_tracer_draw(kf_tracer *tracer, const kf_vertex_buffer *buffer, kf_error *error) {
  return kf_population_draw(&tracer->population, tracer->frame_is_fork, buffer, error);
}

const char *kf_tracer_backend(const kf_tracer *tracer) { return tracer->population.device->name; }

const char *kf_tracer_fallback_reason(const kf_tracer *tracer) {
  return tracer->fallback_reason.message[0] ? tracer->fallback_reason.message : NULL;
}

uint64_t kf_tracer_attempts(const kf_tracer *tracer) { return tracer->attempts; }
