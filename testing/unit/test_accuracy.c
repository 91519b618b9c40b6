/* Linear interpolation is exact for linear fields, so these flows have exact answers. */
#include "run.h"

static const kf_point LOW = {-0.4, -0.4, -0.8}, HIGH = {0.4, 0.4, 0};
static constexpr double DIAGONAL = 3.4641;

typedef kf_point exact_function(kf_point seed, double duration);

static double worst_error(scene_plan plan, seed_list seeds, kf_trace_options options,
                          exact_function *exact) {
  scene *input = make_scene(plan);
  trace_run run = start_run(input, seeds, options);
  const double first = plan.times[0], last = plan.times[plan.step_count - 1];
  const kf_frame *frame = frame_at(&run, options.backward ? first : last);
  CHECK_EQUAL(frame->alive.count, seeds.count);
  double worst = 0;
  for (int i = 0; i < seeds.count; i++) {
    const kf_point expected =
        exact(seeds.points[i], options.backward ? first - last : last - first);
    worst = fmax(worst, kf_distance(position_in(&frame->alive, i), expected));
  }
  end_run(&run);
  destroy_scene(input);
  return worst;
}

static kf_point quickening_helix(kf_point point, double time) {
  return kf_times(helix_velocity(point, time), 1 + time / 4);
}

static kf_point quickening_helix_after(kf_point seed, double time) {
  return helix_after(seed, time + time * time / 8);
}

TEST(each_integrator_converges_at_its_order) {
  const struct {
    kf_integrator integrator;
    double order, step;
  } methods[] = {
      {KF_EULER, 1, 1.0 / 64}, {KF_RK3, 3, 0.125}, {KF_RK4, 4, 0.25}, {KF_DOPRI5, 5, 0.4}};
  const scene_plan plan = with_times(
      (scene_plan){{5, 5, 5}, .velocity = quickening_helix, .is_remeshed = true}, 3, 0, 4);
  const seed_list seeds = random_seeds(50, LOW, HIGH);
  for (int i = 0; i < COUNT_OF(methods); i++) {
    double errors[2];
    for (int half = 0; half < 2; half++)
      errors[half] =
          worst_error(plan, seeds, fixed_steps(methods[i].integrator, methods[i].step / (1 + half)),
                      quickening_helix_after);
    CHECK_NEAR(log2(errors[0] / errors[1]), methods[i].order, 0.3);
  }
}

TEST(a_tighter_tolerance_gives_a_smaller_error) {
  const scene_plan plan =
      with_times((scene_plan){{1, 1, 1}, .velocity = quickening_helix}, 2, 0, 4);
  const seed_list seeds = random_seeds(20, LOW, HIGH);
  for (kf_integrator integrator = KF_EULER; integrator <= KF_DOPRI5; integrator++) {
    kf_trace_options options = kf_default_trace_options();
    options.integrator = integrator;
    options.tolerance = 1e-4;
    const double loose = worst_error(plan, seeds, options, quickening_helix_after);
    options.tolerance = 1e-7;
    CHECK(worst_error(plan, seeds, options, quickening_helix_after) < loose / 20);
  }
}

static bool is_in_ring(kf_point centre) { return fmax(fabs(centre.x), fabs(centre.y)) > 0.2; }

static double stretch(double coordinate) { return sinh(13 * coordinate) / sinh(13); }

/* The middle cells are about a millionth of the domain thick. */
static kf_point graded(kf_point point, double time) {
  return kf_xyz(stretch(point.x), stretch(point.y), point.z);
}

static const kf_point FAR = {5e6, -5e6, 4e6};

static kf_point far_away(kf_point point, double time) { return kf_plus(point, FAR); }

static kf_point far_helix(kf_point point, double time) {
  return helix_velocity(kf_minus(point, FAR), time);
}

static kf_point far_helix_after(kf_point seed, double time) {
  return kf_plus(helix_after(kf_minus(seed, FAR), time), FAR);
}

static void check_default_accuracy(scene_plan plan, seed_list seeds, exact_function *exact) {
  plan = with_times(plan, 6, 50, 57);
  plan.times[2] += 0.9; /* uneven */
  CHECK_NEAR(worst_error(plan, seeds, kf_default_trace_options(), exact), 0, 1e-5 * DIAGONAL);
}

TEST(defaults_are_accurate_on_hard_meshes) {
  const seed_list seeds = random_seeds(300, kf_xyz(0.35, -0.4, -0.9), kf_xyz(0.8, 0.4, 0));
  const scene_plan plans[] = {
      {{9, 9, 9}, .velocity = helix_velocity, .is_remeshed = true},
      {{10, 10, 6}, KF_WEDGE, is_in_ring, .velocity = helix_velocity, .is_remeshed = true},
      {{60, 60, 2}, KF_HEXAHEDRON, .shape = graded, .velocity = helix_velocity},
      {{8, 8, 8}, KF_PYRAMID, .velocity = helix_velocity, .is_jittered = true, .block_count = 4},
      {{8, 8, 8},
       KF_POLYHEDRON,
       .velocity = helix_velocity,
       .is_remeshed = true,
       .block_count = 3}};
  for (int i = 0; i < COUNT_OF(plans); i++)
    check_default_accuracy(plans[i], seeds, helix_after);
  for (int i = 0; i < seeds.count; i++)
    seeds.points[i] = kf_plus(seeds.points[i], FAR);
  check_default_accuracy(
      (scene_plan){{9, 9, 9}, .shape = far_away, .velocity = far_helix, .is_remeshed = true}, seeds,
      far_helix_after);
}

TEST(backward_tracing_reaches_the_first_time) {
  kf_trace_options options = kf_default_trace_options();
  options.backward = true;
  const scene_plan plan = with_times(
      (scene_plan){{6, 6, 6}, .velocity = helix_velocity, .is_remeshed = true}, 5, -1, 1);
  CHECK_NEAR(
      worst_error(plan, random_seeds(100, kf_xyz(-0.5, -0.5, 0), HIGH), options, helix_after), 0,
      1e-5);
}

/* A jet along y, three small cells wide, in a stream along x. */
static kf_point narrow_jet(kf_point point, double time) {
  return kf_xyz(1, fabs(point.x) < 1e-9 ? 10 : 0, 0);
}

static kf_point fine_in_the_middle(kf_point point, double time) {
  return kf_xyz(pow(point.x, 3), point.y, point.z);
}

static kf_point after_jet(kf_point seed, double time) {
  return kf_plus(seed, kf_xyz(time, 10 * 0.001, 0));
}

TEST(adaptive_steps_skip_no_small_cell) {
  const scene_plan plan = with_times(
      (scene_plan){{20, 2, 2}, .shape = fine_in_the_middle, .velocity = narrow_jet}, 2, 0, 1.5);
  const seed_list seeds = random_seeds(50, kf_xyz(-0.9, -0.5, -0.5), kf_xyz(-0.6, 0.5, 0.5));
  for (kf_integrator integrator = KF_RK3; integrator <= KF_DOPRI5; integrator++) {
    kf_trace_options options = kf_default_trace_options();
    options.integrator = integrator;
    CHECK_NEAR(worst_error(plan, seeds, options, after_jet), 0, 1e-4 * DIAGONAL);
  }
}

static kf_point from_rest(kf_point point, double time) {
  return kf_xyz(0, 0, 0.5 * fmax(time - 1, 0));
}

static kf_point after_rest(kf_point seed, double time) {
  return kf_plus(seed, kf_xyz(0, 0, 0.25 * (time - 1) * (time - 1)));
}

TEST(fluid_that_starts_at_rest_keeps_its_particles) {
  const scene_plan plan = with_times((scene_plan){{3, 3, 3}, .velocity = from_rest}, 6, 0, 2.5);
  CHECK_NEAR(worst_error(plan, random_seeds(30, LOW, HIGH), kf_default_trace_options(), after_rest),
             0, 1e-6);
}
