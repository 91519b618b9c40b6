#include "analysis/ftle.h"
#include "device/cpu_device.h"
#include "run.h"

enum { MOST_POINTS = 4096 };

typedef struct {
  kf_grid grid;
  int count;
  float exponents[MOST_POINTS], times[MOST_POINTS];
} field;

static const field *compute(scene *input, kf_trace_options options, const int dimensions[3],
                            double half_side, double duration) {
  static field result;
  kf_tracer_setup setup = {.options = options};
  CHECK_OK(kf_flow_create(input->plan.times, input->plan.step_count, &setup.flow, &last_error));
  supply_step(input, setup.flow, 0);
  const double bounds[6] = {-half_side, half_side, -half_side, half_side, -half_side, half_side};
  CHECK_OK(kf_plan_grid(dimensions, bounds, kf_flat_axis(kf_flow_find(setup.flow, 0)), &result.grid,
                        &last_error));
  result.count = dimensions[0] * dimensions[1] * dimensions[2];
  CHECK_OK(kf_open_cpu(kf_widest_instruction_set(), &setup.device, &last_error));
  kf_ftle *ftle;
  CHECK_OK(kf_ftle_create(setup, &result.grid, duration, &ftle, &last_error));
  for (int step = 0; step != KF_NO_STEP;) {
    supply_step(input, setup.flow, step);
    CHECK_OK(
        kf_ftle_run(ftle, (kf_progress){0}, result.exponents, result.times, &step, &last_error));
  }
  kf_ftle_destroy(ftle);
  kf_flow_destroy(setup.flow);
  return &result;
}

/* It stretches along z, and squeezes along x three times as hard as along y, ever more strongly. */
static kf_point lopsided(kf_point p, double time) {
  return kf_times(kf_xyz(-0.3 * p.x, -0.1 * p.y, 0.4 * p.z), time);
}

TEST(ftle_of_a_lopsided_unsteady_flow_is_exact_in_both_directions_and_on_a_plane) {
  const int shapes[2][3] = {{5, 4, 6}, {9, 7, 1}};
  for (int i = 0; i < 8; i++) {
    scene *input = make_scene(
        with_times((scene_plan){{5, 5, 5}, .velocity = lopsided, .is_remeshed = i / 4}, 5, 0, 4));
    kf_trace_options options = kf_default_trace_options();
    options.backward = i % 2;
    options.use_start_time = true;
    options.start_time = 1.7;
    const field *result = compute(input, options, shapes[i / 2 % 2], 0.2, 1.2);
    for (int point = 0; point < result->count; point++) {
      CHECK_NEAR(result->exponents[point], options.backward ? 0.3 * 1.1 : 0.4 * 2.3, 2e-4);
      CHECK_NEAR(result->times[point], 1.2, 1e-6);
    }
    destroy_scene(input);
  }
}

static kf_point stretching(kf_point p, double time) { return kf_xyz(p.x, -p.y, 0); }

TEST(particles_that_leave_stop_the_stretching_and_make_no_ridge) {
  scene *input = make_scene((scene_plan){{5, 5, 5}, .velocity = stretching});
  const field *result = compute(input, kf_default_trace_options(), (int[]){101, 5, 3}, 1.25, 3);
  for (int point = 0; point < result->count; point++) {
    const double x = fabs(point % 101 * 0.025 - 1.25);
    if (x > 1.001 || point / 101 % 5 % 4 == 0 || point / 505 != 1) {
      CHECK(isnan(result->exponents[point]) && result->times[point] == 0);
      continue;
    }
    const double inside = kf_clamp(-log(x + 0.025), 0, 3);
    CHECK_NEAR(result->times[point], inside, 1e-3);
    CHECK_NEAR(result->exponents[point], inside / 3, 2e-3);
  }
  destroy_scene(input);
}

static kf_point drifting_shear(kf_point p, double time) { return kf_xyz(1 + 0.25 * p.y, 0, 0); }

TEST(a_periodic_boundary_makes_no_ridge) {
  scene *input = make_scene((scene_plan){{5, 5, 5}, .velocity = drifting_shear});
  kf_trace_options options = kf_default_trace_options();
  options.boundaries.translations[0][0] = 2;
  const field *result = compute(input, options, (int[]){20, 20, 3}, 0.95, 4);
  for (int point = 0; point < result->count; point++)
    CHECK_NEAR(result->exponents[point], asinh(0.5) / 4, 1e-4);
  destroy_scene(input);
}
