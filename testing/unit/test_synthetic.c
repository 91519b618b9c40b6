#include "harness.h"
#include "synthetic/synthetic_flow.h"
#include "synthetic/synthetic_structure.h"

static kf_point point_of(const float *points, int64_t id) {
  return kf_xyz(points[3 * id], points[3 * id + 1], points[3 * id + 2]);
}

TEST(synthetic_tetrahedra_are_upright_and_fill_the_box) {
  enum { N = 5, POINTS = (N + 1) * (N + 1) * (2 * N + 1), TETS = 12 * N * N * N };
  static float points[3 * POINTS], velocities[3 * POINTS];
  static int32_t tets[TETS][4];
  for (int i = 0; i < 15; i++) {
    const kf_synthetic_flow flow = {KF_FIVE_STEP, (kf_mesh_motion)(i / 5), N, 5, 4};
    CHECK(kf_synthetic_point_count(&flow) == POINTS && kf_synthetic_tet_count(&flow) == TETS);
    kf_synthetic_points(&flow, i % 5, points, velocities);
    kf_synthetic_tets(&flow, i % 5, tets[0]);
    CHECK_EQUAL(velocities[2], ((double[]){0, 2, 0, -2, 0})[i % 5]);
    double total = 0;
    for (int tet = 0; tet < TETS; tet++) {
      kf_point edges[3];
      for (int e = 0; e < 3; e++)
        edges[e] = kf_minus(point_of(points, tets[tet][e + 1]), point_of(points, tets[tet][0]));
      const double volume = kf_dot(edges[0], kf_cross(edges[1], edges[2])) / 6;
      CHECK(volume > 0);
      total += volume;
    }
    CHECK_NEAR(total, 2, 1e-9);
  }
}

enum { MOST_STRUCTURE_POINTS = 4000 };

typedef struct {
  float coordinates[3 * MOST_STRUCTURE_POINTS], displacements[3 * MOST_STRUCTURE_POINTS],
      stresses[MOST_STRUCTURE_POINTS];
  int32_t cells[MOST_STRUCTURE_POINTS][8], parts[MOST_STRUCTURE_POINTS];
  int64_t point_count, cell_count;
} built_structure;

static void build(const kf_synthetic_structure *structure, int step, built_structure *made) {
  CHECK_OK(kf_check_synthetic_structure(structure, &last_error));
  made->point_count = kf_structure_point_count(structure);
  CHECK(made->point_count <= MOST_STRUCTURE_POINTS);
  made->cell_count = kf_structure_cells(structure, step, made->cells[0], made->parts);
  kf_structure_points(structure, step, made->coordinates, made->displacements, made->stresses);
}

static bool is_sound_in_pieces(void *context) {
  static built_structure first, whole, piece;
  kf_synthetic_structure structure = {by_chance(0.7) ? KF_BRIDGE : KF_TOWER};
  structure.point_count = 1 + random_below(2500);
  structure.step_count = 1 + random_below(50);
  const int step = random_below(structure.step_count);
  build(&structure, 0, &first);
  build(&structure, step, &whole);
  CHECK(whole.cell_count <= first.cell_count);
  for (int64_t i = 0; i < 3 * whole.point_count; i++) {
    CHECK_NEAR(whole.coordinates[i] - whole.displacements[i], first.coordinates[i], 2e-4);
    CHECK(whole.stresses[i / 3] >= 0);
  }
  structure.piece_count = 1 + random_below(60);
  int64_t points = 0, cells = 0;
  for (; structure.piece < structure.piece_count; structure.piece++) {
    build(&structure, step, &piece);
    for (int64_t i = 0; i < 3 * piece.point_count; i++)
      CHECK_EQUAL(piece.coordinates[i], whole.coordinates[3 * points + i]);
    for (int64_t i = 0; i < 8 * piece.cell_count; i++) {
      const int32_t id = piece.cells[i / 8][i % 8];
      CHECK(id >= 0 && id < piece.point_count && points + id == whole.cells[cells + i / 8][i % 8]);
    }
    points += piece.point_count;
    cells += piece.cell_count;
  }
  CHECK(points == whole.point_count && cells == whole.cell_count);
  return true;
}

TEST(random_structures_move_by_their_displacement_and_their_pieces_make_the_whole) {
  fuzz(20, is_sound_in_pieces, nullptr);
}
