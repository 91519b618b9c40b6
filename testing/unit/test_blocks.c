/* Meshes of several blocks, which repeat the points between them. */
#include "mesh/directory.h"
#include "mesh/mesh.h"
#include "run.h"

TEST(a_directory_finds_every_point_and_cell_among_any_number_of_blocks) {
  static kf_block blocks[1600];
  for (int b = 0; b < COUNT_OF(blocks); b++)
    blocks[b] = (kf_block){.points.tuples = (int)random_between(0, 4),
                           .cell_count = (int)random_between(0, 3)};
  for (int count = 1; count <= COUNT_OF(blocks); count += 1 + count / 3) {
    kf_directory directory;
    kf_directory_init(&directory, &(kf_input){.blocks = blocks, .block_count = count});
    int64_t points = 0, cells = 0;
    for (const kf_block *block = blocks; block < blocks + count; block++) {
      for (int64_t i = 0; i < block->points.tuples; i++) {
        int64_t point = points++;
        CHECK(kf_block_of_point(&directory, &point) == block && point == i);
      }
      for (int64_t i = 0; i < block->cell_count; i++) {
        int64_t cell = cells++;
        CHECK(kf_block_of_cell(&directory, &cell) == block && cell == i);
      }
    }
  }
}

static kf_point along_x(kf_point point, double time) { return kf_xyz(0.5, 0, 0); }

TEST(exactly_the_faces_between_blocks_have_twins) {
  for (int blocks = 1; blocks <= 4; blocks++) {
    scene *input = make_scene((scene_plan){
        {8, 5, 3}, KF_HEXAHEDRON, .velocity = along_x, .is_jittered = true, .block_count = blocks});
    const kf_input first = scene_input(input, 0);
    kf_mesh *mesh;
    CHECK_OK(kf_mesh_create(&first, nullptr, &mesh, &last_error));
    const kf_topology *topology = mesh->topology;
    CHECK_EQUAL(topology->twin_count, (blocks - 1) * 2 * 2 * 5 * 3);
    for (int32_t face = 0; topology->twins && face < mesh->view.face_count; face++)
      CHECK(topology->twins[face] < 0 || topology->twins[topology->twins[face]] == face);
    kf_mesh_release(mesh);
    destroy_scene(input);
  }
}

static void check_ends(scene *input, kf_trace_options options, double least_stopped) {
  const seed_list seeds = seeds_along(40, kf_xyz(-0.99, -0.7, 0.3), kf_xyz(-0.01, 0.8, -0.6));
  trace_run run = start_run(input, seeds, options);
  const kf_particle_table *alive = &frame_at(&run, 1.9)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++) {
    const double x = seeds.points[i].x + 0.5 * 1.9;
    CHECK_NEAR(position_in(alive, i).x, seeds.points[i].x < least_stopped ? fmin(x, 0) : x, 1e-5);
  }
  end_run(&run);
}

TEST(a_wall_box_closes_the_border_between_blocks) {
  scene *input =
      make_scene((scene_plan){{8, 4, 4}, KF_HEXAHEDRON, .velocity = along_x, .block_count = 2});
  kf_trace_options options = kf_default_trace_options();
  options.steady_duration = 2;
  check_ends(input, options, -1);
  options.boundaries.walls = (kf_box_list){{{0, 0, -1, 1, -1, 1}}, 1};
  check_ends(input, options, 0);
  destroy_scene(input);
}

/* Runs often start from one velocity everywhere, which hides their baffles at the first steps. */
TEST(a_border_that_was_open_closes_when_the_blocks_stop_agreeing) {
  scene *input = make_scene(with_times(
      (scene_plan){{8, 4, 4}, KF_HEXAHEDRON, .velocity = along_x, .block_count = 2}, 5, 0, 2));
  for (int step = 2; step < 5; step++) {
    const kf_array right = input->blocks[step][1].velocity.values;
    memset((void *)right.data, 0, kf_array_bytes(right));
  }
  kf_trace_options options = kf_default_trace_options();
  options.boundaries.kind = KF_ALL_WALLS;
  const seed_list seeds = seeds_along(2, kf_xyz(-0.1, 0.1, 0.2), kf_xyz(-0.7, 0.1, 0.2));
  trace_run run = start_run(input, seeds, options);
  const kf_particle_table *alive = &frame_at(&run, 2)->alive;
  CHECK_NEAR(position_in(alive, 0).x, -0.1 + 0.5 * 0.75, 1e-4);
  CHECK_NEAR(position_in(alive, 1).x, 0, 1e-6);
  end_run(&run);
  destroy_scene(input);
}
