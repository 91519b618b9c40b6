#include "harness.h"
#include "kernels/search.h"
#include "kernels/start.h"
#include "mesh/fingerprint.h"
#include "mesh/mesh.h"
#include "scene.h"

#include <omp.h>

static kf_status try_mesh(const scene *made, kf_mesh **mesh) {
  const kf_input input = scene_input(made, 0);
  return kf_mesh_create(&input, nullptr, mesh, &last_error);
}

static kf_mesh *mesh_of(scene_plan plan) {
  scene *made = make_scene(plan);
  kf_mesh *mesh;
  CHECK_OK(try_mesh(made, &mesh));
  destroy_scene(made);
  kf_complete_mesh(mesh);
  return mesh;
}

static int count_unlinked_faces(const kf_mesh_view *view) {
  int unlinked = 0;
  for (int32_t face = 0; face < 4 * view->tet_count; face++) {
    const int32_t other = view->tets[face / 4].links[face % 4];
    unlinked += other < 0;
    int links_back = 0;
    for (int i = 0; other >= 0 && i < 4; i++)
      links_back += view->tets[other].links[i] == face / 4;
    CHECK_EQUAL(links_back, other >= 0);
  }
  return unlinked;
}

TEST(every_cell_type_splits_so_that_neighbours_agree) {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_VOXEL,   KF_HEXAHEDRON,
                                KF_WEDGE,       KF_PYRAMID, KF_POLYHEDRON};
  for (int i = 0; i < COUNT_OF(types); i++) {
    kf_mesh *mesh = mesh_of((scene_plan){{5, 4, 3}, types[i], .is_jittered = true});
    double volume = 0;
    for (int32_t tet = 0; tet < mesh->view.tet_count; tet++)
      volume += fabs(kf_cell_volume(kf_pose_of(&mesh->view, 0), tet)) / 6 /
                pow(mesh->view.lattice.scale, 3);
    CHECK_NEAR(volume, 8, 1e-7);
    CHECK_EQUAL(count_unlinked_faces(&mesh->view), 4 * (5 * 4 + 4 * 3 + 5 * 3));
    kf_mesh_release(mesh);
  }
}

static bool is_in_comb(kf_point point) { return point.y < -0.5 || sin(4 * M_PI * point.x) > 0; }

TEST(search_finds_exactly_the_points_inside_a_comb) {
  kf_mesh *mesh = mesh_of((scene_plan){{16, 8, 3}, .keeps = is_in_comb});
  const kf_mesh_view *view = &mesh->view;
  for (int i = 0; i < 3000; i++) {
    const kf_point point = {random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)};
    const kf_point on_lattice = kf_to_lattice(&view->lattice, point);
    const int32_t cell = kf_search(kf_pose_of(view, 0), 0, on_lattice, 0);
    CHECK_EQUAL(cell != KF_NO_CELL, is_in_comb(point));
    double least = INFINITY;
    for (int32_t tet = 0; i < 100 && tet < view->tet_count; tet++)
      least = fmin(least, kf_distance_to_cell(kf_pose_of(view, 0), tet, on_lattice));
    const int32_t nearest = kf_search_outward(kf_pose_of(view, 0), 0, on_lattice, INFINITY);
    if (i < 100)
      CHECK_NEAR(kf_distance_to_cell(kf_pose_of(view, 0), nearest, on_lattice), least, 1e-3);
  }
  kf_mesh_release(mesh);
}

TEST(one_pass_of_the_kd_tree_ends_near_the_point) {
  kf_mesh *mesh = mesh_of((scene_plan){{20, 20, 20}, .is_jittered = true});
  const kf_mesh_view *view = &mesh->view;
  double mean = 0;
  for (int i = 0; i < 1000; i++) {
    const kf_point point = {random_between(-1, 1), random_between(-1, 1), random_between(-1, 1)};
    const kf_node node = kf_nearest_lattice_point(&view->lattice, point);
    mean +=
        kf_distance_to_cell(kf_pose_of(view, 0), kf_start_cell(view, node), kf_node_point(node)) /
        view->lattice.scale / 1000;
  }
  CHECK(mean < 0.1); /* one box */
  CHECK((double)(kf_mesh_bytes(mesh) + mesh->topology->bytes) / view->tet_count < 50);
  kf_mesh_release(mesh);
}

TEST(preparation_does_not_depend_on_the_thread_count) {
  const int threads = omp_get_max_threads();
  kf_mesh *meshes[2];
  kf_mesh_array arrays[2][KF_VIEW_ARRAY_COUNT];
  for (int i = 0; i < 2; i++) {
    omp_set_num_threads(1 + 4 * i);
    meshes[i] =
        mesh_of((scene_plan){{24, 20, 20}, KF_WEDGE, .is_jittered = true, .block_count = 3});
    kf_mesh_arrays(&meshes[i]->view, arrays[i]);
  }
  omp_set_num_threads(threads);
  CHECK_EQUAL(meshes[0]->cell_size, meshes[1]->cell_size);
  for (int a = 0; a < KF_MESH_ARRAY_COUNT; a++)
    CHECK(memcmp(*arrays[0][a].address, *arrays[1][a].address, arrays[0][a].bytes) == 0);
  kf_mesh_release(meshes[0]);
  kf_mesh_release(meshes[1]);
}

TEST(any_changed_coordinate_or_id_changes_the_fingerprint) {
  scene *made = make_scene((scene_plan){.boxes = {9, 9, 9}});
  const kf_input input = scene_input(made, 0);
  const kf_fingerprint original = kf_fingerprint_of(&input, nullptr);
  for (int i = 0; i < 200; i++) {
    const kf_array array = i % 2 ? input.blocks->points : input.blocks->connectivity;
    char *byte = (char *)array.data + (size_t)random_between(0, (double)kf_array_bytes(array));
    *byte ^= 1;
    CHECK(!kf_is_same_mesh(original, kf_fingerprint_of(&input, &original)));
    *byte ^= 1;
  }
  CHECK(kf_is_same_mesh(original, kf_fingerprint_of(&input, nullptr)));
  destroy_scene(made);
}

static kf_point onto_a_line(kf_point point, double time) { return kf_xyz(point.x, 0, 0); }

TEST(bad_meshes_are_refused_with_the_cause) {
  scene *made = make_scene((scene_plan){.boxes = {2, 2, 2}});
  kf_block *block = made->blocks[0];
  kf_mesh *mesh;
  int64_t *id = (int64_t *)block->connectivity.data + 9;
  const int64_t wrong_ids[] = {27, -1, INT64_MAX};
  for (int i = 0; i < COUNT_OF(wrong_ids); i++) {
    *id = wrong_ids[i];
    CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "Cell 2 has a point id out of range");
  }
  ((uint8_t *)block->cell_types)[1] = KF_WEDGE;
  CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "Cell 1 has the wrong number of points");
  ((uint8_t *)block->cell_types)[0] = 200;
  CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "cell type 200");
  ((double *)block->points.data)[4] = NAN;
  CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "NaN");
  ((double *)block->points.data)[4] = 0;
  block->cell_count = 0;
  CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "no cells");
  block->points.tuples = (int64_t)KF_MAX_POINTS + 1;
  CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "the limit is");
  destroy_scene(made);

  made = make_scene((scene_plan){{2, 2, 2}, .shape = onto_a_line});
  CHECK_FAILS(try_mesh(made, &mesh), KF_BAD_INPUT, "all are flat");
  destroy_scene(made);
}
