/* The same flow, described in another way, gives the same paths. */
#include "run.h"

enum { SEEDS = 100 };

static double scale = 1;
static kf_point shift;

static kf_point placed(kf_point point, double time) { return kf_along(shift, point, scale); }

static kf_point swaying(kf_point point, double time) {
  return placed(kf_xyz(point.x + 0.1 * sin(time) * (1 - point.x * point.x), point.y, point.z),
                time);
}

/* Far from linear, so that any change in how cells are split would show. */
static kf_point eddies(kf_point point, double time) {
  const kf_point p = kf_times(kf_minus(point, shift), M_PI / scale);
  return kf_times(kf_xyz(sin(p.x) * cos(p.y) * cos(p.z), -cos(p.x) * sin(p.y),
                         0.3 * sin(p.z) * sin(p.x + time)),
                  0.3 * scale);
}

static void trace(scene_plan plan, const kf_point *seeds, kf_point *ends) {
  for (int i = 0; i < SEEDS; i++)
    ends[i] = placed(seeds[i], 0);
  scene *input = make_scene(with_times(plan, 5, 0, 2));
  trace_run run = start_run(input, (seed_list){ends, SEEDS}, kf_default_trace_options());
  const kf_particle_table *alive = &frame_at(&run, 2)->alive;
  CHECK_EQUAL(alive->count, SEEDS);
  for (int i = 0; i < SEEDS; i++)
    ends[i] = kf_times(kf_minus(position_in(alive, i), shift), 1 / scale);
  end_run(&run);
  destroy_scene(input);
}

TEST(numbering_blocks_scale_and_place_do_not_change_paths) {
  const kf_cell_type types[] = {KF_HEXAHEDRON, KF_WEDGE, KF_POLYHEDRON};
  const double scales[] = {1, 1e-6, 1e6};
  for (int i = 0; i < 12; i++) {
    scene_plan plan = {{8, 12, 12},
                       types[i % 3],
                       nullptr,
                       i / 3 % 2 ? swaying : placed,
                       eddies,
                       .is_jittered = i % 2,
                       .has_cell_velocity = i / 6};
    const seed_list seeds = random_seeds(SEEDS, kf_xyz(-1, -1, -1), kf_xyz(1, 1, 1));
    kf_point expected[SEEDS], ends[SEEDS];
    scale = 1;
    shift = kf_xyz(0, 0, 0);
    trace(plan, seeds.points, expected);
    for (int variant = 0; variant < COUNT_OF(scales); variant++) {
      scale = scales[variant];
      shift = kf_times(kf_xyz(random_between(-1e3, 1e3), random_between(-1e3, 1e3), 7), scale);
      plan.numbering = 1 + variant;
      plan.block_count = 4 - variant;
      trace(plan, seeds.points, ends);
      for (int s = 0; s < SEEDS; s++)
        CHECK_NEAR(kf_distance(ends[s], expected[s]), 0, 1e-4 * sqrt(12));
    }
  }
}
