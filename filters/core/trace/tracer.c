#include "trace/tracer.h"

#include "base/capacity.h"
#include "base/memory.h"
#include "device/cpu_device.h"
#include "trace/releases.h"
#include "trace/seeds.h"
#include "trace/tableau.h"
#include "trace/tracer_state.h"
#include "trace/velocity.h"

#include <stdlib.h>

static constexpr double MAX_FIXED_STEPS = 1e9;
static constexpr double BYTES_PER_ENDED_PARTICLE = 130;
/* Of the domain at the mean speed, before slow streamlines end. */
static constexpr double STREAMLINE_CROSSINGS = 20;

static kf_status init_timeline(kf_tracer *tracer, kf_error *error) {
  kf_trace_options *options = &tracer->options, whole = tracer->options;
  int count;
  const double *times = kf_flow_times(tracer->flow, &count);
  if (options->type != KF_STREAMLINES)
    return kf_timeline_init(&tracer->timeline, times, count, options, error);
  whole.use_start_time = whole.backward = false;
  KF_TRY(kf_timeline_init(&tracer->timeline, times, count, &whole, error));
  if (isnan(options->start_time))
    return KF_FAIL(error, KF_BAD_INPUT, "The requested time is not a number.");
  kf_timeline_freeze(&tracer->timeline, options->start_time, options->backward);
  options->release_interval = 0;
  options->maximum_particles = 0;
  return KF_OK;
}

static kf_status init_analysis(kf_tracer *tracer, const kf_seed_curves *curves, kf_error *error) {
  KF_TRY(kf_list_quantities(&tracer->options.measures, &tracer->quantities, error));
  const kf_meter meter = {&tracer->quantities, &tracer->host_leg, tracer->scenery.steps};
  KF_TRY(kf_ledger_init(&tracer->ledger, &tracer->options, meter, error));
  tracer->weave = (kf_weave){.options = &tracer->options,
                             .population = &tracer->population,
                             .ledger = &tracer->ledger,
                             .leg = &tracer->host_leg};
  return kf_weave_init(&tracer->weave, curves, tracer->timeline.duration, error);
}

static kf_status join_team(kf_tracer *tracer, kf_error *error) {
  const kf_territory *territory = &tracer->territory;
  if (territory->team.size <= 1)
    return KF_OK;
  if (kf_needs_one_rank(&tracer->options) && territory->sharing != KF_ON_FIRST_RANK)
    return KF_FAIL(error, KF_BAD_INPUT, "These options need all particles on the first rank.");
  tracer->may_fall_back = false; /* the others would not start over with it */
  tracer->host_leg.has_home = kf_hands_particles_over(territory);
  tracer->host_leg.home = territory->homes[territory->team.rank];
  if (territory->sharing == KF_ON_FIRST_RANK && territory->team.rank > 0) {
    tracer->options.maximum_particles = 0;
    tracer->options.type =
        kf_joins_particles(tracer->options.type) ? KF_PARTICLES : tracer->options.type;
  }
  return KF_OK;
}

static kf_status init(kf_tracer *tracer, const kf_tracer_setup *setup, kf_error *error) {
  const kf_trace_options *options = &tracer->options;
  kf_population *population = &tracer->population;
  KF_TRY(init_timeline(tracer, error));
  KF_TRY(kf_order_seeds(setup->seeds, setup->seed_list_count, &tracer->territory, &tracer->seeds,
                        &population->seed_count, &population->ids_per_release, error));
  population->seeds = tracer->seeds;
  if (options->maximum_particles > 0 && options->maximum_particles < population->ids_per_release)
    return KF_FAIL(error, KF_BAD_INPUT, "MaximumParticles is %lld, fewer than the %d seeds.",
                   (long long)options->maximum_particles, population->ids_per_release);
  tracer->host_leg = (kf_leg){.tableau = kf_tableau_of(options->integrator),
                              .adaptive = options->adaptive,
                              .direction = (float)tracer->timeline.direction,
                              .step_size = options->step_size,
                              .step_rate = options->adaptive ? 0 : 1 / options->step_size,
                              .seed_count = population->ids_per_release,
                              .release_interval = options->release_interval,
                              .maximum_age = options->maximum_age};
  tracer->host_leg.period_count = kf_list_periods(&options->boundaries, tracer->host_leg.periods);
  KF_TRY(join_team(tracer, error));
  kf_leg_times first = kf_timeline_leg(&tracer->timeline, 0);
  first.steps[1] += options->type == KF_STREAMLINES && first.steps[1] == first.steps[0];
  if (!setup->is_guest)
    kf_flow_begin_at(tracer->flow, first.steps);
  return init_analysis(tracer, &setup->curves, error);
}

kf_status kf_tracer_create(const kf_tracer_setup *setup, kf_tracer **tracer, kf_error *error) {
  if (KF_NEW(*tracer, 1, error) != KF_OK) {
    setup->device->close(setup->device);
    return KF_OUT_OF_MEMORY;
  }
  **tracer = (kf_tracer){.flow = setup->flow,
                         .options = setup->options,
                         .territory = setup->territory,
                         .may_fall_back = setup->may_fall_back,
                         .population = kf_empty_population(setup->device),
                         .checkpoints = {.budget = SIZE_MAX},
                         .target = -1};
  const kf_status status = init(*tracer, setup, error);
  if (status != KF_OK) {
    kf_tracer_destroy(*tracer);
    *tracer = nullptr;
  }
  return status;
}

void kf_tracer_destroy(kf_tracer *tracer) {
  if (!tracer)
    return;
  kf_device *device = tracer->population.device;
  kf_window_clear(&tracer->window, device);
  kf_roster_clear(&tracer->roster, device);
  kf_table_memory_clear(&tracer->table_memory, device);
  kf_scenery_clear(&tracer->scenery);
  kf_population_destroy(&tracer->population);
  kf_checkpoints_set_budget(&tracer->checkpoints, 0);
  kf_free_mail(&tracer->mail);
  kf_weave_destroy(&tracer->weave);
  kf_ledger_destroy(&tracer->ledger);
  kf_list_free(&tracer->archived_values);
  free(tracer->quantities.list);
  device->close(device);
  free(tracer->seeds);
  free(tracer);
}

void kf_tracer_set_checkpoint_budget(kf_tracer *tracer, size_t bytes) {
  kf_checkpoints_set_budget(&tracer->checkpoints, bytes);
}

static kf_status fall_back(kf_tracer *tracer, kf_error *error) {
  kf_device *cpu;
  const kf_error reason = *error;
  KF_TRY(kf_open_cpu(kf_widest_instruction_set(), &cpu, error));
  kf_table_memory_clear(&tracer->table_memory, tracer->population.device);
  tracer->population.device->close(tracer->population.device);
  tracer->population.device = cpu;
  tracer->fallback_reason = reason;
  return KF_OK;
}

static kf_status check_target(const kf_tracer *tracer, double target, kf_error *error) {
  const kf_trace_options *options = &tracer->options;
  const double released = kf_releases_by(options, target) * tracer->host_leg.seed_count;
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
  return kf_check_capacity(released / fmax(tracer->territory.team.size, 1),
                           BYTES_PER_ENDED_PARTICLE, "particles",
                           "Use fewer seeds or a longer ReleaseInterval.", error);
}

/* How long streamlines may take is known only once the field is. */
static kf_status time_streamlines(kf_tracer *tracer, int *needed_step, kf_error *error) {
  kf_step *steps[2];
  KF_TRY(kf_find_steps(tracer, kf_timeline_leg(&tracer->timeline, 0), steps, needed_step, error));
  if (*needed_step != KF_NO_STEP)
    return KF_OK;
  double speeds[2] = {0, 0};
  for (int s = 0; s < 2; s++)
    kf_add_speeds(steps[s], s ? tracer->timeline.frozen_blend : 1 - tracer->timeline.frozen_blend,
                  speeds);
  KF_TRY(kf_combine(&tracer->territory.team, KF_SUM, speeds, 2, error));
  const double reach = fmax(steps[0]->mesh->diagonal, tracer->options.maximum_length / 2);
  if (tracer->options.maximum_age == 0)
    tracer->host_leg.maximum_age = kf_time_to_go(STREAMLINE_CROSSINGS * reach, speeds);
  KF_TRY(kf_combine(&tracer->territory.team, KF_LARGEST, &tracer->host_leg.maximum_age, 1, error));
  kf_timeline_last(&tracer->timeline, tracer->host_leg.maximum_age);
  return KF_OK;
}

/* A release that rounding has put just after the time belongs to its frame. */
static double target_for(const kf_tracer *tracer, double time) {
  if (tracer->options.type == KF_STREAMLINES)
    return tracer->timeline.limit;
  const double target = kf_elapsed_at(&tracer->timeline, time), interval = tracer->weave.interval;
  const double release = interval > 0 ? ceil(target / interval) * interval : target;
  return release - target < 1e-9 * interval && !kf_is_data_time(&tracer->timeline, time)
             ? fmin(release, tracer->timeline.limit)
             : target;
}

kf_status kf_tracer_seek(kf_tracer *tracer, double time, kf_progress progress, int *needed_step,
                         kf_error *error) {
  *needed_step = KF_NO_STEP;
  tracer->roster.is_current = false;
  if (isnan(time))
    return KF_FAIL(error, KF_BAD_INPUT, "The requested time is not a number.");
  if (tracer->options.type == KF_STREAMLINES && tracer->timeline.limit == 0)
    KF_TRY(time_streamlines(tracer, needed_step, error));
  if (*needed_step != KF_NO_STEP)
    return KF_OK;
  double target = target_for(tracer, time);
  KF_TRY(kf_combine(&tracer->territory.team, KF_LARGEST, &target, 1, error));
  KF_TRY(check_target(tracer, target, error));
  if (target != tracer->target)
    tracer->origin = tracer->cursor.reached;
  tracer->target = target;
  for (;;) {
    const kf_status status =
        target < 0 ? KF_OK : kf_seek_target(tracer, progress, needed_step, error);
    if (status == KF_OK || status == KF_CANCELLED)
      return status;
    kf_start_over(tracer);
    if (status != KF_DEVICE_FULL || !tracer->may_fall_back)
      return status;
    KF_TRY(fall_back(tracer, error));
  }
}

const char *kf_tracer_backend(const kf_tracer *tracer) { return tracer->population.device->name; }

const char *kf_tracer_fallback_reason(const kf_tracer *tracer) {
  return tracer->fallback_reason.message[0] ? tracer->fallback_reason.message : nullptr;
}

uint64_t kf_tracer_attempts(const kf_tracer *tracer) { return tracer->attempts; }

uint64_t kf_tracer_handovers(const kf_tracer *tracer) { return tracer->handovers; }
