#include "harness.h"
#include "synthetic/synthetic_flow.h"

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
