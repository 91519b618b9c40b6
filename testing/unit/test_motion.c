/* Moving meshes with exact answers. */
#include "run.h"

typedef kf_point exact_function(kf_point seed, double time);

static double angle_per_step;

static kf_point turned(kf_point point, double angle) {
  const kf_point flat = helix_after(point, angle);
  return kf_xyz(flat.x, flat.y, point.z);
}

static double worst_error(scene_plan plan, seed_list seeds, exact_function *exact) {
  scene *input = make_scene(plan);
  trace_run run = start_run(input, seeds, kf_default_trace_options());
  double worst = 0;
  for (int frame = 1; frame <= 7; frame++) {
    const double time = plan.times[plan.step_count - 1] * frame / 7;
    const kf_particle_table *alive = &frame_at(&run, time)->alive;
    CHECK_EQUAL(alive->count, seeds.count);
    for (int i = 0; i < seeds.count; i++)
      worst = fmax(worst, kf_distance(position_in(alive, i), exact(seeds.points[i], time)));
  }
  end_run(&run);
  destroy_scene(input);
  return worst;
}

/* A ring from radius 0.3 to 1.5 whose middle layer of boxes is left out. The two halves meet at
   radius 1, and the inner one turns. */
static bool is_beside_interface(kf_point centre) { return fabs(centre.x) > 0.01; }

static kf_point rotor_in_stator(kf_point point, double time) {
  const double share = (fabs(point.x) * 13 - 1) / 12;
  const bool is_rotor = point.x < 0;
  const kf_point spoke = kf_xyz(is_rotor ? 1 - 0.7 * share : 1 + 0.5 * share, 0, 0.2 * point.z);
  return turned(spoke, M_PI * point.y + (is_rotor ? angle_per_step * time : 0.01));
}

/* Faster than the rotor, and slowly outward through the interface. */
static kf_point swirl(kf_point point, double time) {
  return kf_xyz(0.02 * point.x - 0.9 * point.y, 0.02 * point.y + 0.9 * point.x, 0);
}

static kf_point after_swirl(kf_point seed, double time) {
  const kf_point flat = kf_times(turned(seed, 0.9 * time), exp(0.02 * time));
  return kf_xyz(flat.x, flat.y, seed.z);
}

static scene_plan rotor_plan(place_function *velocity) {
  return with_times(
      (scene_plan){{13, 72, 1}, KF_HEXAHEDRON, is_beside_interface, rotor_in_stator, velocity}, 17,
      0, 16);
}

static seed_list seeds_in_ring(int count, double inner, double outer) {
  const seed_list seeds = random_seeds(count, kf_xyz(inner, 0, -0.2), kf_xyz(outer, 0, 0.2));
  for (int i = 0; i < count; i++)
    seeds.points[i] = turned(seeds.points[i], random_between(0, 2 * M_PI));
  return seeds;
}

TEST(particles_follow_a_rotor_and_cross_its_interface) {
  const double degrees[] = {18, 45, -100};
  for (int i = 0; i < COUNT_OF(degrees); i++) {
    angle_per_step = degrees[i] * M_PI / 180;
    CHECK_NEAR(worst_error(rotor_plan(swirl), seeds_in_ring(100, 0.35, 0.99), after_swirl), 0,
               1e-3);
  }
}

/* Steady in the rotor's frame, where it stretches one way and squeezes the other. Blending such a
   field in the world's frame would be far off. */
static kf_point turning_strain(kf_point point, double time) {
  const kf_point local = turned(point, -angle_per_step * time);
  return kf_along(turned(kf_xyz(0.03 * local.x, -0.03 * local.y, 0), angle_per_step * time),
                  kf_xyz(-point.y, point.x, 0), angle_per_step);
}

static kf_point after_turning_strain(kf_point seed, double time) {
  return turned(kf_xyz(seed.x * exp(0.03 * time), seed.y * exp(-0.03 * time), seed.z),
                angle_per_step * time);
}

TEST(a_rotors_velocities_turn_with_it) {
  for (int degrees = 18; degrees <= 45; degrees += 27) {
    angle_per_step = degrees * M_PI / 180;
    CHECK_NEAR(worst_error(rotor_plan(turning_strain), seeds_in_ring(100, 0.52, 0.6),
                           after_turning_strain),
               0, 1e-5);
  }
}

/* About a skew axis that misses the box, by 60 degrees a step. */
static const kf_point PIVOT = {2, -1, 0.5}, AXIS = {2.0 / 7, 3.0 / 7, 6.0 / 7};

static kf_point tumbled(kf_point point, double time) {
  const double angle = M_PI / 3 * time;
  const kf_point arm = kf_minus(point, PIVOT), across = kf_cross(AXIS, arm);
  return kf_along(kf_along(point, across, sin(angle)), kf_cross(AXIS, across), 1 - cos(angle));
}

static kf_point tumbling(kf_point point, double time) {
  return kf_times(kf_cross(AXIS, kf_minus(point, PIVOT)), M_PI / 3);
}

TEST(a_tumbling_box_keeps_its_fluid) {
  const seed_list seeds = random_seeds(200, kf_xyz(-1, -1, -1), kf_xyz(1, 1, 1));
  for (int i = 0; i < 50; i++)
    seeds.points[i].x = 1;
  const scene_plan plan = {{4, 4, 4}, .shape = tumbled, .velocity = tumbling, .block_count = 2};
  CHECK_NEAR(worst_error(with_times(plan, 20, 0, 19), seeds, tumbled), 0, 1e-5);
}

static double stroke(double time) { return 1 + 0.6 * sin(time); }

static kf_point compressed(kf_point point, double time) {
  return kf_xyz(point.x, point.y, -1 + (point.z + 1) * stroke(time));
}

static kf_point compressing(kf_point point, double time) {
  return kf_xyz(0, 0, (point.z + 1) * 0.6 * cos(time) / stroke(time));
}

static seed_list seeds_up_to_the_piston() {
  const seed_list seeds = random_seeds(200, kf_xyz(-1, -1, -1), kf_xyz(1, 1, 1));
  for (int i = 0; i < 50; i++)
    seeds.points[i].z = 1 - i * 1e-5;
  return seeds;
}

TEST(a_piston_carries_its_fluid) {
  const scene_plan plan = {{3, 3, 8}, KF_HEXAHEDRON, .shape = compressed, .velocity = compressing};
  CHECK_NEAR(worst_error(with_times(plan, 48, 0, 3), seeds_up_to_the_piston(), compressed), 0,
             1e-3);
}

TEST(a_piston_loses_nothing_at_coarse_steps_or_when_remeshed) {
  for (int i = 0; i < 4; i++) {
    const scene_plan plan = {
        {3, 3, 8}, .shape = compressed, .velocity = compressing, .is_remeshed = i % 2};
    /* With 11 steps, two lie evenly about the turning point, so their meshes are the same. */
    const int steps = i / 2 ? 30 : 11;
    scene *input = make_scene(with_times(plan, steps, 0, 2 * M_PI));
    const seed_list seeds = seeds_up_to_the_piston();
    trace_run run = start_run(input, seeds, kf_default_trace_options());
    for (int step = 0; step < steps; step++) {
      const double time = input->plan.times[step];
      const kf_particle_table *alive = &frame_at(&run, time)->alive;
      CHECK_EQUAL(alive->count, seeds.count);
      for (int s = 0; s < seeds.count; s++)
        CHECK(position_in(alive, s).z <= compressed(kf_xyz(0, 0, 1), time).z + 1e-5);
    }
    end_run(&run);
    destroy_scene(input);
  }
}

static kf_point shrinking(kf_point point, double time) {
  return kf_xyz(point.x, point.y, -1 + (point.z + 1) * (1 - 0.1 * time));
}

static kf_point slow_rise(kf_point point, double time) { return kf_xyz(0, 0, 0.05); }

TEST(a_moving_outlet_gives_the_exact_exit) {
  scene *input = make_scene(
      with_times((scene_plan){{3, 3, 6}, .shape = shrinking, .velocity = slow_rise}, 4, 0, 4));
  const seed_list seeds = random_seeds(50, kf_xyz(-1, -1, 0.1), kf_xyz(1, 1, 1));
  trace_run run = start_run(input, seeds, kf_default_trace_options());
  const kf_particle_table *ended = &frame_at(&run, 4)->ended;
  CHECK_EQUAL(ended->count, seeds.count);
  for (int i = 0; i < seeds.count; i++)
    CHECK_NEAR(ended->times[i], (1 - seeds.points[i].z) / 0.25, 2e-5);
  end_run(&run);
  destroy_scene(input);
}

/* The stator covers half of the rotor's circumference. The rest is a wall in front of nothing. */
static bool has_half_a_stator(kf_point centre) {
  return centre.x < -0.01 || (centre.x > 0.01 && centre.y > 0);
}

static kf_point outward(kf_point point, double time) {
  const double radius = hypot(point.x, point.y);
  return kf_times(kf_xyz(point.x, point.y, 0), 0.1 * (1.5 - radius) * (radius - 0.3));
}

TEST(a_partly_open_interface_is_a_wall_where_it_is_not_covered) {
  angle_per_step = 0.3;
  scene_plan plan = rotor_plan(outward);
  plan.keeps = has_half_a_stator;
  scene *input = make_scene(plan);
  const seed_list seeds = seeds_in_ring(100, 0.8, 0.99);
  trace_run run = start_run(input, seeds, kf_default_trace_options());
  const kf_particle_table *alive = &frame_at(&run, 16)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++) {
    const kf_point at = position_in(alive, i);
    if (fabs(seeds.points[i].y) > 0.1)
      CHECK_EQUAL(hypot(at.x, at.y) > 1.01, seeds.points[i].y > 0);
  }
  end_run(&run);
  destroy_scene(input);
}
