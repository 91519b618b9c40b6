#include "harness.h"
#include "scene.h"

#include "base/hash.h"
#include "decimate/decimate.h"
#include "decimate/fabric.h"
#include "mesh/bounds.h"

#include <omp.h>
#include <stdlib.h>

static kf_point linear(kf_point p, double time) {
  return kf_xyz(1 + 2 * p.x - p.y, 0.5 * p.z - p.x, 3 * p.y + p.z);
}

static kf_point wavy(kf_point p, double time) {
  return kf_xyz(sin(3 * p.y + time), cos(2 * p.z - p.x), exp(-8 * kf_square(p)));
}

static kf_point bent(kf_point p, double time) {
  return kf_xyz((2 + 0.5 * p.x) * cos(p.y), (2 + 0.5 * p.x) * sin(p.y), p.z);
}

static kf_point far_away(kf_point p, double time) { return kf_plus(p, kf_xyz(5e6, -3e5, 100)); }
static kf_point flattened(kf_point p, double time) { return kf_xyz(p.x, p.y, 1e-3 * p.z); }
static bool around_a_tunnel(kf_point c) { return fabs(c.x) > 0.3 || fabs(c.y) > 0.3; }
static bool around_a_cave(kf_point c) { return around_a_tunnel(c) || fabs(c.z) > 0.3; }

static scene *make_cube(int boxes, place_function *field) {
  return make_scene(
      (scene_plan){.boxes = {boxes, boxes, boxes}, .is_jittered = true, .velocity = field});
}

static kf_array field_of(const scene *input, int step) {
  return input->blocks[step][0].velocity.values;
}

static kf_decimate_options reducing_by(double share) {
  kf_decimate_options options = kf_default_decimate_options();
  options.target_reduction = share;
  return options;
}

static kf_status try_decimating(const scene *input, kf_decimate_options options,
                                kf_decimation_step marks, kf_progress progress,
                                kf_coarse **coarse) {
  const kf_input mesh = scene_input(input, 0);
  kf_decimator *decimator;
  *coarse = nullptr;
  KF_TRY(kf_decimator_create(&mesh, &options, &decimator, &last_error));
  kf_status status = KF_OK;
  for (int step = 0; step < options.step_count && status == KF_OK; step++) {
    const kf_named_field field = {"U", input->blocks[step][0].velocity};
    marks.fields = &field;
    marks.field_count = mesh.block_count == 1;
    status = kf_decimator_show(decimator, &marks, &last_error);
  }
  if (status == KF_OK)
    status = kf_decimator_finish(decimator, progress, coarse, &last_error);
  kf_decimator_destroy(decimator);
  return status;
}

static kf_coarse *decimate_marked(const scene *input, kf_decimate_options options,
                                  kf_decimation_step marks) {
  kf_coarse *coarse;
  CHECK_OK(try_decimating(input, options, marks, (kf_progress){}, &coarse));
  return coarse;
}

static kf_coarse *decimate(const scene *input, kf_decimate_options options) {
  return decimate_marked(input, options, (kf_decimation_step){});
}

static kf_point *carry(const kf_coarse *coarse, kf_array values) {
  kf_point *carried = malloc(sizeof *carried * (size_t)coarse->point_count);
  CHECK(carried);
  CHECK_OK(kf_carry_values(coarse, values, 0, carried, &last_error));
  return carried;
}

static kf_field_errors errors_of(const kf_coarse *coarse, kf_array values) {
  kf_point *carried = carry(coarse, values);
  const kf_field_errors errors = kf_measure_errors(coarse, values, carried, nullptr);
  free(carried);
  return errors;
}

static void corners_of(const kf_coarse *coarse, int32_t tet, kf_point corners[4]) {
  for (int i = 0; i < 4; i++)
    corners[i] = coarse->points[coarse->tets[4 * tet + i]];
}

typedef struct {
  double volume, worst_quality;
  int slivers, euler, boundary_euler;
} census;

static int compare_keys(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

static int count_distinct(uint64_t *keys, int count) {
  qsort(keys, (size_t)count, sizeof *keys, compare_keys);
  int distinct = 0;
  for (int i = 0; i < count; i++)
    distinct += i == 0 || keys[i] != keys[i - 1];
  return distinct;
}

static uint64_t edge_key(uint64_t a, uint64_t b) { return a < b ? a << 20 | b : b << 20 | a; }

/* The lowest point, the lower and the higher of the others, and which way round they go. */
static uint64_t face_key(uint64_t a, uint64_t b, uint64_t c) {
  if (a > b || a > c)
    return face_key(b, c, a);
  return (a << 40 | edge_key(b, c)) << 1 | (b < c);
}

/* Returns the Euler characteristic of the boundary, each edge of which must have two faces. */
static int check_boundary(const uint64_t *faces, int count, uint64_t *scratch) {
  uint64_t *edges = scratch, *points = scratch + 3 * count;
  int open = 0;
  for (int i = 0; i < count; i++) {
    if ((i > 0 && faces[i - 1] >> 1 == faces[i] >> 1) ||
        (i + 1 < count && faces[i + 1] >> 1 == faces[i] >> 1))
      continue;
    const uint64_t ids[3] = {faces[i] >> 41, faces[i] >> 21 & 0xfffff, faces[i] >> 1 & 0xfffff};
    for (int j = 0; j < 3; j++, open++) {
      edges[open] = edge_key(ids[j], ids[(j + 1) % 3]);
      points[open] = ids[j];
    }
  }
  CHECK_EQUAL(2 * count_distinct(edges, open), open);
  return count_distinct(points, open) - open / 2 + open / 3;
}

/* Checks that no cell is inverted, and that a face has at most one cell on each side. */
static census take_census(const kf_coarse *coarse) {
  const int count = coarse->tet_count;
  uint64_t *faces = malloc(sizeof *faces * 28 * (size_t)count), *edges = faces + 4 * count;
  CHECK(faces);
  census result = {.worst_quality = 1};
  for (int tet = 0, edge = 0; tet < count; tet++) {
    const int32_t *ids = coarse->tets + 4 * tet;
    kf_point corners[4];
    corners_of(coarse, tet, corners);
    double squares = 0;
    for (int i = 0; i < 4; i++) {
      faces[4 * tet + i] = face_key(ids[i ^ 1], ids[i ^ 2], ids[i ^ 3]);
      for (int j = 0; j < i; j++) {
        edges[edge++] = edge_key(ids[i], ids[j]);
        squares += kf_square(kf_minus(corners[i], corners[j]));
      }
    }
    const double quality = sqrt(2) * kf_volume_of(corners) / pow(squares / 6, 1.5);
    CHECK(quality > 0);
    result.volume += kf_volume_of(corners) / 6;
    result.worst_quality = fmin(quality, result.worst_quality);
    result.slivers += quality < 0.9999 * kf_default_decimate_options().minimum_quality;
  }
  result.euler = coarse->point_count - count_distinct(edges, 6 * count) - count;
  CHECK_EQUAL(count_distinct(faces, 4 * count), 4 * count);
  result.boundary_euler = check_boundary(faces, 4 * count, edges);
  for (int i = 0; i < 4 * count; i++)
    faces[i] >>= 1;
  result.euler += count_distinct(faces, 4 * count);
  free(faces);
  return result;
}

static census census_of(const scene *input) {
  kf_coarse *split = decimate(input, reducing_by(0));
  const census result = take_census(split);
  kf_coarse_destroy(split);
  return result;
}

TEST(decimation_keeps_random_meshes_valid_with_their_topology_and_volume) {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_HEXAHEDRON, KF_WEDGE, KF_PYRAMID, KF_POLYHEDRON};
  bool (*const holes[])(kf_point) = {nullptr, around_a_tunnel, around_a_cave};
  place_function *const shapes[] = {nullptr, bent, far_away, flattened};
  for (int trial = 0; trial < 24; trial++) {
    scene *input =
        make_scene((scene_plan){.boxes = {(int)random_between(5, 9), 8, 6},
                                .cell_type = types[trial % 5],
                                .keeps = holes[trial % 3],
                                .shape = shapes[trial % 4],
                                .velocity = shapes[trial % 4] == far_away ? linear : wavy,
                                .is_jittered = true,
                                .numbering = trial});
    kf_decimate_options options = reducing_by(trial < 12 ? 1 : random_between(0.1, 0.4));
    options.boundary_tolerance = trial % 8 == 1 ? 0.2 : 1e-3;
    kf_coarse *coarse = decimate(input, options);
    const census before = census_of(input), after = take_census(coarse);
    const int euler[] = {1, 0, 2};
    CHECK_EQUAL(after.euler, euler[trial % 3]);
    CHECK_EQUAL(after.boundary_euler, 2 * euler[trial % 3]);
    CHECK_NEAR(after.volume / before.volume, 1, options.boundary_tolerance);
    CHECK(after.slivers <= before.slivers);
    CHECK(coarse->has_reached_target == (trial >= 12));
    const double wanted = (1 - options.target_reduction) * coarse->input_tet_count;
    CHECK(trial < 12 ? coarse->tet_count < 0.7 * coarse->input_tet_count
                     : coarse->tet_count <= wanted && coarse->tet_count > wanted - 20);
    kf_coarse_destroy(coarse);
    destroy_scene(input);
  }
}

TEST(decimation_keeps_a_linear_field_exact_and_a_cube_sharp) {
  scene *input = make_cube(8, linear);
  for (int run = 0; run < 3; run++) {
    kf_decimate_options options = reducing_by(run == 0 ? 0.7 : 1);
    options.maximum_error = run == 2 ? 1e-10 : 0;
    kf_coarse *coarse = decimate(input, options);
    kf_point *carried = carry(coarse, field_of(input, 0));
    int corners = 0;
    for (int32_t i = 0; i < coarse->point_count; i++) {
      CHECK_NEAR(kf_distance(carried[i], linear(coarse->points[i], 0)), 0, 1e-13);
      corners += kf_square(coarse->points[i]) == 3;
    }
    CHECK_EQUAL(corners, 8);
    CHECK(run == 0 || coarse->tet_count < 40);
    CHECK_NEAR(take_census(coarse).volume, 8, 1e-12);
    CHECK_NEAR(errors_of(coarse, field_of(input, 0)).worst, 0, 1e-13);
    free(carried);
    kf_coarse_destroy(coarse);
  }
  destroy_scene(input);
}

static uint64_t digest_with(const scene *input, int threads) {
  const int usual = omp_get_max_threads();
  omp_set_num_threads(threads);
  kf_coarse *coarse = decimate(input, reducing_by(0.4));
  kf_point *carried = carry(coarse, field_of(input, 0));
  const kf_field_errors errors = errors_of(coarse, field_of(input, 0));
  const size_t bytes = sizeof(kf_point) * (size_t)coarse->point_count;
  uint64_t hash = kf_hash(kf_hash(0, coarse->points, bytes), carried, bytes);
  hash = kf_hash(hash, coarse->tets, sizeof(int32_t[4]) * (size_t)coarse->tet_count);
  hash = kf_hash(hash, &errors, sizeof errors);
  CHECK_EQUAL(take_census(coarse).euler, 1);
  omp_set_num_threads(usual);
  free(carried);
  kf_coarse_destroy(coarse);
  return hash;
}

TEST(decimation_does_not_depend_on_the_threads) {
  scene *input = make_cube(22, wavy); /* three chunks */
  CHECK(digest_with(input, 1) == digest_with(input, 3));
  destroy_scene(input);
}

/* By trying every cell, without the decimator's own record of where each point lies. */
static double worst_error_by_search(const kf_coarse *coarse, const scene *input, int step) {
  const kf_block *block = &input->blocks[step][0];
  kf_point *carried = carry(coarse, block->velocity.values);
  double worst = 0;
  for (int64_t point = 0; point < block->points.tuples; point++) {
    double w[4] = {-1};
    int32_t tet = -1;
    while (fmin(fmin(w[0], w[1]), fmin(w[2], w[3])) < -1e-12) {
      kf_point corners[4];
      CHECK(++tet < coarse->tet_count);
      corners_of(coarse, tet, corners);
      kf_barycentric(corners, kf_vector_at(block->points, point), w);
    }
    kf_point error = kf_vector_at(block->velocity.values, point);
    for (int i = 0; i < 4; i++)
      error = kf_along(error, carried[coarse->tets[4 * tet + i]], -w[i]);
    worst = fmax(worst, kf_length(error));
  }
  free(carried);
  return worst;
}

TEST(decimation_holds_its_error_bound_at_every_point_and_step) {
  scene *input = make_scene(
      with_times((scene_plan){.boxes = {9, 9, 9}, .is_jittered = true, .velocity = wavy}, 5, 0, 3));
  for (int run = 0; run < 2; run++) {
    kf_decimate_options options = reducing_by(1);
    options.maximum_error = run ? 0.15 : 0.04;
    options.step_count = 5;
    kf_coarse *coarse = decimate(input, options);
    const double bound = options.maximum_error * coarse->scales[0].range;
    CHECK_NEAR(coarse->scales[0].range, 2, 0.01);
    CHECK(coarse->tet_count < (run ? 0.3 : 0.8) * coarse->input_tet_count);
    CHECK(coarse->obstacles[KF_HOLDS_FIELD] > 0);
    for (int step = 0; step < 5; step++) {
      const double worst = worst_error_by_search(coarse, input, step);
      CHECK(worst <= bound && worst > 0.7 * bound);
      CHECK_NEAR(errors_of(coarse, field_of(input, step)).worst, worst, 1e-6);
    }
    kf_coarse_destroy(coarse);
  }
  destroy_scene(input);
}

static kf_point kinked(kf_point p, double time) { return kf_xyz(fabs(p.x), fabs(p.y - 0.25), 0); }

TEST(decimation_finds_the_mesh_that_a_kinked_field_needs) {
  scene *input = make_scene((scene_plan){.boxes = {8, 8, 8}, .velocity = kinked});
  kf_coarse *coarse = decimate(input, reducing_by(0.8));
  CHECK(coarse->has_reached_target);
  CHECK_NEAR(worst_error_by_search(coarse, input, 0), 0, 1e-12);
  kf_coarse_destroy(coarse);
  destroy_scene(input);
}

TEST(decimation_lowers_the_error_by_fitting) {
  scene *input = make_cube(12, wavy);
  kf_decimate_options options = reducing_by(0.7);
  kf_coarse *fitted = decimate(input, options);
  options.fits_input = false;
  kf_coarse *blended = decimate(input, options);
  CHECK(errors_of(fitted, field_of(input, 0)).rms <
        0.9 * errors_of(blended, field_of(input, 0)).rms);
  kf_coarse_destroy(fitted);
  kf_coarse_destroy(blended);
  destroy_scene(input);
}

TEST(decimation_keeps_the_borders_of_materials_and_ignores_ids) {
  scene *input =
      make_scene((scene_plan){.boxes = {8, 8, 8}, .cell_type = KF_HEXAHEDRON, .velocity = wavy});
  int32_t materials[512], ids[512];
  for (int cell = 0; cell < 512; cell++) {
    const int x = cell % 8, y = cell / 8 % 8, z = cell / 64;
    materials[cell] = x >= 6 ? 1 : x >= 2 && y >= 2 && y < 6 && z >= 3 && z < 5 ? 2 : 0;
    ids[cell] = cell;
  }
  const kf_labels labels[] = {{{materials, KF_INT32, 1, 512}, true},
                              {{ids, KF_INT32, 1, 512}, true}};
  kf_coarse *coarse = decimate_marked(input, reducing_by(1),
                                      (kf_decimation_step){.labels = labels, .label_count = 2});
  double volumes[3] = {};
  for (int32_t tet = 0; tet < coarse->tet_count; tet++) {
    kf_point corners[4];
    corners_of(coarse, tet, corners);
    volumes[materials[coarse->source_cells[tet]]] += kf_volume_of(corners) / 6;
  }
  CHECK(coarse->tet_count < 0.1 * coarse->input_tet_count);
  CHECK_NEAR(volumes[1], 2, 1e-12);
  CHECK_NEAR(volumes[2], 0.5, 1e-12);
  CHECK_EQUAL(take_census(coarse).euler, 1);
  kf_coarse_destroy(coarse);
  destroy_scene(input);
}

TEST(decimation_leaves_no_crack_between_blocks) {
  scene *input =
      make_scene((scene_plan){.boxes = {8, 6, 6}, .cell_type = KF_HEXAHEDRON, .block_count = 2});
  kf_coarse *coarse = decimate(input, reducing_by(1));
  int on_seam = 0;
  for (int32_t i = 0; i < coarse->point_count; i++)
    on_seam += coarse->points[i].x == 0;
  CHECK_EQUAL(on_seam, 2 * 7 * 7);
  CHECK_EQUAL(coarse->obstacles[KF_IS_ON_SEAM], on_seam);
  CHECK(coarse->point_count < 200);
  kf_coarse_destroy(coarse);
  destroy_scene(input);
}

/* Pushes the middle point through the cells beside it. */
static kf_point tangled(kf_point p, double time) {
  return kf_square(p) < 1e-6 ? kf_xyz(0.4, 0.1, 0.05) : p;
}

TEST(decimation_removes_the_inverted_cells_of_a_tangled_mesh) {
  scene *input = make_scene((scene_plan){.boxes = {6, 6, 6}, .shape = tangled, .velocity = linear});
  kf_coarse *split = decimate(input, reducing_by(0)), *coarse = decimate(input, reducing_by(0.9));
  CHECK(split->tangled_tet_count > 0 && coarse->tangled_tet_count == 0);
  CHECK_NEAR(take_census(coarse).volume, 8, 1e-12);
  kf_coarse_destroy(split);
  kf_coarse_destroy(coarse);
  destroy_scene(input);
}

static bool until_halfway(void *latest, double fraction) {
  CHECK(fraction >= *(double *)latest);
  *(double *)latest = fraction;
  return fraction < 0.5;
}

TEST(decimation_can_be_cancelled_and_refuses_what_it_cannot_do) {
  scene *input = make_cube(6, wavy);
  const kf_decimation_step none = {};
  kf_coarse *coarse;
  double latest = 0;
  CHECK_FAILS(
      try_decimating(input, reducing_by(0.8), none, (kf_progress){until_halfway, &latest}, &coarse),
      KF_CANCELLED, "cancelled");
  CHECK(latest < 0.8);
  CHECK_FAILS(try_decimating(input, reducing_by(NAN), none, (kf_progress){}, &coarse), KF_BAD_INPUT,
              "TargetReduction");
  kf_decimate_options options = reducing_by(0.5);
  options.memory_limit = 1000;
  CHECK_FAILS(try_decimating(input, options, none, (kf_progress){}, &coarse), KF_BAD_INPUT, "MB");
  destroy_scene(input);
}
