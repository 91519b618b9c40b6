#include "ftle_run.h"

static ftle_run compute(scene *input, kf_trace_options options, const int dimensions[3],
                        double half_side, double duration) {
  const double bounds[6] = {-half_side, half_side, -half_side, half_side, -half_side, half_side};
  ftle_run run = {input, options, .duration = duration, .open = open_widest_cpu};
  CHECK_OK(kf_plan_grid(dimensions, bounds, -1, &run.grid, &last_error));
  CHECK_OK(try_ftle(&run, (kf_progress){}));
  return run;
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
    ftle_run result = compute(input, options, shapes[i / 2 % 2], 0.2, 1.2);
    for (int point = 0; point < ftle_point_count(&result); point++) {
      CHECK_NEAR(result.exponents[point], options.backward ? 0.3 * 1.1 : 0.4 * 2.3, 2e-4);
      CHECK_NEAR(result.times[point], 1.2, 1e-6);
    }
    end_ftle(&result);
    destroy_scene(input);
  }
}

static kf_point stretching(kf_point p, double time) { return kf_xyz(p.x, -p.y, 0); }

TEST(particles_that_leave_stop_the_stretching_and_make_no_ridge) {
  scene *input = make_scene((scene_plan){{5, 5, 5}, .velocity = stretching});
  ftle_run result = compute(input, kf_default_trace_options(), (int[]){101, 5, 3}, 1.25, 3);
  for (int point = 0; point < ftle_point_count(&result); point++) {
    const double x = fabs(point % 101 * 0.025 - 1.25);
    if (x > 1.001 || point / 101 % 5 % 4 == 0 || point / 505 != 1) {
      CHECK(isnan(result.exponents[point]) && result.times[point] == 0);
      continue;
    }
    const double inside = kf_clamp(-log(x + 0.025), 0, 3);
    CHECK_NEAR(result.times[point], inside, 1e-3);
    CHECK_NEAR(result.exponents[point], inside / 3, 2e-3);
  }
  end_ftle(&result);
  destroy_scene(input);
}

static kf_point drifting_shear(kf_point p, double time) { return kf_xyz(1 + 0.25 * p.y, 0, 0); }

TEST(a_periodic_boundary_makes_no_ridge) {
  scene *input = make_scene((scene_plan){{5, 5, 5}, .velocity = drifting_shear});
  kf_trace_options options = kf_default_trace_options();
  options.boundaries.translations[0][0] = 2;
  ftle_run result = compute(input, options, (int[]){20, 20, 3}, 0.95, 4);
  for (int point = 0; point < ftle_point_count(&result); point++)
    CHECK_NEAR(result.exponents[point], asinh(0.5) / 4, 1e-4);
  end_ftle(&result);
  destroy_scene(input);
}
