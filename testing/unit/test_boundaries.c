#include "run.h"

TEST(exits_have_their_exact_place_and_time) {
  const seed_list seeds = random_seeds(200, kf_xyz(-0.6, -0.6, 0.7), kf_xyz(0.6, 0.6, 1));
  const kf_trace_options choices[] = {kf_default_trace_options(), fixed_steps(KF_DOPRI5, 0.2)};
  for (int i = 0; i < 4; i++) {
    scene *input = make_scene(with_times(
        (scene_plan){{6, 6, 6}, .velocity = helix_velocity, .is_remeshed = i / 2}, 4, 2, 6));
    trace_run run = start_run(input, seeds, choices[i % 2]);
    const kf_particle_table *ended = &frame_at(&run, 6)->ended;
    CHECK_EQUAL(ended->count, seeds.count);
    for (int s = 0; s < seeds.count; s++) {
      const double age = (1 - seeds.points[s].z) / 0.1;
      CHECK_EQUAL(ended->end_reasons[s], KF_LEFT_DOMAIN);
      CHECK_NEAR(ended->times[s], 2 + age, 2e-6);
      CHECK_NEAR(ended->ages[s], age, 2e-6);
      CHECK_NEAR(kf_distance(position_in(ended, s), helix_after(seeds.points[s], age)), 0, 5e-6);
    }
    end_run(&run);
    destroy_scene(input);
  }
}

static bool is_beside_slit(kf_point centre) { return fabs(centre.x) > 0.01 || centre.y < -0.7; }

/* The missing layer of boxes becomes a wall a ten-thousandth thick. */
static kf_point thin_slit(kf_point point, double time) {
  return kf_xyz(fabs(point.x) < 0.2 ? copysign(5e-5, point.x) : point.x, point.y, point.z);
}

static kf_point stream(kf_point point, double time) { return kf_xyz(1, 0, 0); }

static kf_point stream_with_no_slip(kf_point point, double time) {
  return kf_xyz(fabs(point.x) < 0.2 ? 0 : 1, 0, 0);
}

TEST(no_particle_tunnels_through_a_thin_wall) {
  const seed_list seeds = random_seeds(200, kf_xyz(-0.9, 0, -1), kf_xyz(-0.5, 1, 1));
  for (int i = 0; i < 4; i++) {
    const bool is_sealed = i / 2;
    scene *input = make_scene((scene_plan){{7, 7, 2},
                                           KF_HEXAHEDRON,
                                           is_beside_slit,
                                           thin_slit,
                                           is_sealed ? stream_with_no_slip : stream});
    trace_run run =
        start_run(input, seeds, i % 2 ? fixed_steps(KF_EULER, 1.3) : kf_default_trace_options());
    const kf_frame *frame = frame_at(&run, 30);
    const kf_particle_table *table = is_sealed ? &frame->alive : &frame->ended;
    CHECK_EQUAL(table->count, seeds.count);
    for (int s = 0; s < seeds.count; s++)
      CHECK_NEAR(position_in(table, s).x, -5e-5, 1e-6);
    end_run(&run);
    destroy_scene(input);
  }
}

static kf_point flat_vortex(kf_point point, double time) { return kf_xyz(-point.y, point.x, 0); }

TEST(seeds_on_faces_live_and_seeds_outside_are_reported) {
  kf_point points[] = {{0.5, 0, 1},      {0, 0.25, -1}, {0.3, 0.1, 1 + 1e-7}, {0, 0, 0},
                       {0.5, 0, 1.0001}, {1e300, 0, 0}, {NAN, 0, 0}};
  scene *input = make_scene((scene_plan){{8, 8, 1}, KF_WEDGE, .velocity = flat_vortex});
  trace_run run =
      start_run(input, (seed_list){points, COUNT_OF(points)}, kf_default_trace_options());
  const kf_frame *frame = frame_at(&run, 2 * M_PI);
  CHECK_EQUAL(frame->alive.count, 4);
  for (int i = 0; i < 4; i++)
    CHECK_NEAR(kf_distance(position_in(&frame->alive, i), points[i]), 0, 1e-5);
  for (int i = 0; i < 3; i++) {
    CHECK_EQUAL(frame->ended.end_reasons[i], KF_SEED_OUTSIDE);
    CHECK_EQUAL(frame->ended.times[i], 0);
  }
  CHECK_EQUAL(position_in(&frame->ended, 0).z, 1.0001);
  end_run(&run);
  destroy_scene(input);
}

static kf_point disc(kf_point point, double time) {
  const double radius = 0.7 + 0.3 * point.x;
  return kf_xyz(radius * cos(M_PI * point.y), radius * sin(M_PI * point.y), 0.1 * point.z);
}

TEST(particles_slide_along_a_curved_slip_wall) {
  scene *input = make_scene((scene_plan){{3, 24, 1}, KF_HEXAHEDRON, nullptr, disc, flat_vortex});
  const seed_list seeds = random_seeds(100, kf_xyz(0.992, 0, -0.1), kf_xyz(0.9999, 0, 0.1));
  trace_run run = start_run(input, seeds, kf_default_trace_options());
  const kf_particle_table *alive = &frame_at(&run, 7)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++)
    CHECK_NEAR(atan2(position_in(alive, i).y, position_in(alive, i).x), 7 - 2 * M_PI, 0.02);
  end_run(&run);
  destroy_scene(input);
}

static kf_point stream_into_nan(kf_point point, double time) {
  return kf_xyz(point.x > 0.6 && point.y > 0.6 ? NAN : 1, 0, 0);
}

TEST(nan_velocities_end_only_the_particles_that_touch_them) {
  kf_point points[] = {{-0.9, 0.9, 0}, {-0.9, -0.5, 0}, {0.9, 0.9, 0}};
  scene *input = make_scene((scene_plan){{4, 4, 1}, .velocity = stream_into_nan});
  trace_run run = start_run(input, (seed_list){points, 3}, kf_default_trace_options());
  const kf_frame *frame = frame_at(&run, 1.8);
  CHECK_EQUAL(frame->alive.count, 1);
  CHECK_NEAR(position_in(&frame->alive, 0).x, 0.9, 1e-6);
  CHECK_EQUAL(frame->ended.end_reasons[0], KF_INVALID_VELOCITY);
  CHECK_NEAR(frame->ended.times[0], 1.4, 1e-5);
  CHECK_EQUAL(frame->ended.end_reasons[1], KF_INVALID_VELOCITY);
  CHECK_EQUAL(frame->ended.times[1], 0);
  end_run(&run);
  destroy_scene(input);
}

static kf_point wild_velocity(kf_point point, double time) {
  const double size = pow(10, random_between(-3, 1));
  return kf_xyz(random_between(-size, size), random_between(-size, size),
                random_between(-size, size));
}

static kf_point crumpled(kf_point point, double time) {
  return kf_along(point, kf_xyz(sin(91 * point.y), sin(77 * point.z), sin(83 * point.x)), 0.35);
}

TEST(tangled_meshes_and_random_velocities_never_hang) {
  for (int i = 0; i < 8; i++) {
    scene *input = make_scene(with_times((scene_plan){{5, 5, 5},
                                                      i % 2 ? KF_HEXAHEDRON : KF_TETRAHEDRON,
                                                      .shape = crumpled,
                                                      .velocity = wild_velocity,
                                                      .is_remeshed = i / 2 % 2},
                                         3, 0, 1));
    trace_run run = start_run(input, eventful_seeds(60),
                              i / 4 ? fixed_steps(KF_RK4, 0.05) : eventful_options(60));
    const kf_particle_table *alive = &frame_at(&run, 1)->alive;
    CHECK(alive->count > 0);
    for (int64_t row = 0; row < alive->count; row++)
      CHECK(kf_length(position_in(alive, row)) < 1.35 * sqrt(3));
    end_run(&run);
    destroy_scene(input);
  }
}

static int64_t count_survivors(scene_plan plan, kf_trace_options options, double time) {
  scene *input = make_scene(plan);
  trace_run run = start_run(input, random_seeds(200, kf_xyz(-1, -1, -1), kf_xyz(1, 1, 1)), options);
  const int64_t survivors = frame_at(&run, time)->alive.count;
  end_run(&run);
  destroy_scene(input);
  return survivors;
}

static kf_point closed_vortex(kf_point p, double time) {
  return kf_xyz(-cos(M_PI / 2 * p.x) * sin(M_PI / 2 * p.y),
                sin(M_PI / 2 * p.x) * cos(M_PI / 2 * p.y), 0);
}

TEST(cell_data_leaks_at_walls_but_only_openings_let_particles_out) {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_HEXAHEDRON, KF_WEDGE};
  for (int i = 0; i < COUNT_OF(types); i++) {
    scene_plan plan = {{10, 10, 3},
                       types[i],
                       .velocity = closed_vortex,
                       .is_jittered = true,
                       .has_cell_velocity = true,
                       .block_count = 1 + i};
    CHECK_EQUAL(count_survivors(plan, kf_default_trace_options(), 20), 200);
    plan.velocity = stream;
    CHECK_EQUAL(count_survivors(plan, kf_default_trace_options(), 2.01), 0);
  }
}

TEST(the_user_can_override_walls_and_openings) {
  const scene_plan plan = {{4, 4, 4}, .velocity = stream};
  const kf_box_list outlet = {{{1, 1, -1, 1, -1, 1}}, 1};
  kf_trace_options options = kf_default_trace_options();
  options.boundaries.kind = KF_ALL_WALLS;
  CHECK_EQUAL(count_survivors(plan, options, 3), 200);
  options.boundaries.openings = outlet;
  CHECK_EQUAL(count_survivors(plan, options, 3), 0);
  options.boundaries.walls = outlet;
  CHECK_EQUAL(count_survivors(plan, options, 3), 200);
  options = kf_default_trace_options();
  options.boundaries.kind = KF_ALL_OPENINGS;
  CHECK(
      count_survivors((scene_plan){{6, 6, 2}, .velocity = closed_vortex, .has_cell_velocity = true},
                      options, 20) < 200);
}

static kf_point skew_stream(kf_point point, double time) { return kf_xyz(1, -0.37, 0); }

static kf_point sector(kf_point point, double time) {
  return disc(kf_xyz(point.x, point.y / 6, point.z), time);
}

TEST(periodic_boundaries_bring_particles_back) {
  for (int is_remeshed = 0; is_remeshed < 2; is_remeshed++) {
    scene *input = make_scene(with_times(
        (scene_plan){{4, 4, 4}, .velocity = skew_stream, .is_remeshed = is_remeshed}, 3, 0, 30));
    const seed_list seeds = random_seeds(100, kf_xyz(-1, -1, -1), kf_xyz(1, 1, 1));
    kf_trace_options options = kf_default_trace_options();
    options.boundaries.translations[0][0] = options.boundaries.translations[1][1] = 2;
    trace_run run = start_run(input, seeds, options);
    const kf_particle_table *alive = &frame_at(&run, 29)->alive;
    CHECK_EQUAL(alive->count, seeds.count);
    for (int i = 0; i < seeds.count; i++) {
      CHECK_NEAR(position_in(alive, i).x, remainder(seeds.points[i].x + 29, 2), 1e-5);
      CHECK_NEAR(position_in(alive, i).y, remainder(seeds.points[i].y - 0.37 * 29, 2), 1e-5);
    }
    end_run(&run);
    destroy_scene(input);
  }
  scene *input = make_scene((scene_plan){{4, 8, 1}, KF_HEXAHEDRON, nullptr, sector, flat_vortex});
  const seed_list seeds = random_seeds(50, kf_xyz(0.5, 0, 0), kf_xyz(0.9, 0, 0));
  kf_trace_options options = kf_default_trace_options();
  options.boundaries.angle = 60;
  trace_run run = start_run(input, seeds, options);
  const kf_particle_table *alive = &frame_at(&run, 10)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++)
    CHECK_NEAR(position_in(alive, i).y, seeds.points[i].x * sin(remainder(10, M_PI / 3)), 1e-5);
  end_run(&run);
  destroy_scene(input);
}

static kf_point five_degree_wedge(kf_point point, double time) {
  const double radius = (point.y + 1) / 2;
  return kf_xyz(point.x, radius, radius * point.z * tan(M_PI / 72));
}

static kf_point towards_the_axis(kf_point point, double time) { return kf_xyz(0, -point.y, 0); }

TEST(the_sides_of_an_axisymmetric_wedge_are_walls) {
  scene *input = make_scene(
      (scene_plan){{6, 6, 1}, KF_HEXAHEDRON, nullptr, five_degree_wedge, towards_the_axis});
  const seed_list seeds = random_seeds(50, kf_xyz(-1, 0, -1), kf_xyz(1, 1, 1));
  for (int i = 0; i < seeds.count; i++)
    seeds.points[i] = five_degree_wedge(kf_xyz(seeds.points[i].x, seeds.points[i].y, i % 3 - 1), 0);
  trace_run run = start_run(input, seeds, kf_default_trace_options());
  const kf_particle_table *alive = &frame_at(&run, 3)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++)
    CHECK_NEAR(position_in(alive, i).y, seeds.points[i].y * exp(-3), 1e-3);
  end_run(&run);
  destroy_scene(input);
}

/* Two rows of two eddies, each only two cells across. */
static kf_point small_eddies(kf_point point, double time) {
  const kf_point p = kf_times(point, M_PI);
  return kf_xyz(sin(p.x) * cos(p.y), -cos(p.x) * sin(p.y), 0);
}

TEST(coarse_cell_data_keeps_its_particles) {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_HEXAHEDRON, KF_WEDGE};
  for (int i = 0; i < 18; i++) {
    const int across = 4 + i / 6;
    const scene_plan plan = {{across, across, 5},
                             types[i % 3],
                             .velocity = small_eddies,
                             .is_jittered = i / 3 % 2,
                             .has_cell_velocity = true};
    CHECK_EQUAL(count_survivors(plan, kf_default_trace_options(), 20), 200);
  }
}

static kf_point closed_slit(kf_point point, double time) {
  return kf_xyz((point.x - kf_clamp(point.x, -1.0 / 21, 1.0 / 21)) * 1.05, point.y, point.z);
}

static bool is_beside_baffle(kf_point centre) { return fabs(centre.x) > 0.01; }

/* One eddy on each side of the plane x = 0. */
static kf_point twin_eddies(kf_point point, double time) {
  return kf_xyz(sin(M_PI * point.x) * sin(M_PI / 2 * point.y) / 2,
                cos(M_PI * point.x) * cos(M_PI / 2 * point.y), 0);
}

TEST(cell_data_does_not_leak_through_a_baffle_without_thickness) {
  scene *input = make_scene((scene_plan){{21, 12, 4},
                                         KF_HEXAHEDRON,
                                         is_beside_baffle,
                                         closed_slit,
                                         twin_eddies,
                                         .has_cell_velocity = true});
  const seed_list seeds = random_seeds(300, kf_xyz(-1, -1, -1), kf_xyz(-0.01, 1, 1));
  trace_run run = start_run(input, seeds, kf_default_trace_options());
  const kf_particle_table *alive = &frame_at(&run, 20)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++)
    CHECK_NEAR(position_in(alive, i).x, -0.5, 0.5 + 1e-6);
  end_run(&run);
  destroy_scene(input);
}

/* A few particles have faces judged as they meet them, and many soon have all judged beforehand. */
TEST(paths_do_not_depend_on_how_many_other_particles_there_are) {
  for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
    scene *input = make_eventful_scene(kind);
    const seed_list many = eventful_seeds(2000), few = {many.points, 40};
    trace_run crowded = start_run(input, many, kf_default_trace_options());
    trace_run sparse = start_run(input, few, kf_default_trace_options());
    const kf_frame *all = frame_at(&crowded, 13), *some = frame_at(&sparse, 13);
    CHECK(some->alive.count > 0 && some->ended.count > 0);
    for (int i = 0; i < some->alive.count; i++)
      CHECK_EQUAL(kf_distance(position_in(&some->alive, i), position_in(&all->alive, i)), 0);
    for (int i = 0; i < some->ended.count; i++)
      CHECK_EQUAL(kf_distance(position_in(&some->ended, i), position_in(&all->ended, i)), 0);
    end_run(&crowded);
    end_run(&sparse);
    destroy_scene(input);
  }
}
