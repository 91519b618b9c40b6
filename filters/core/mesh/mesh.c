#include "mesh/mesh.h"

#include "base/memory.h"
#include "mesh/stages.h"

#include <stdlib.h>

static kf_status build_topology(const kf_input *input, kf_node_order order, kf_mesh *mesh,
                                kf_error *error) {
  KF_TRY(KF_NEW(mesh->topology, 1, error));
  *mesh->topology = (kf_topology){.references = 1};
  int32_t *ranks = nullptr, *first_tet = nullptr;
  kf_status status = kf_build_nodes(input, order, mesh, &ranks, error);
  if (status == KF_OK)
    status = kf_build_tets(input, ranks, mesh, &first_tet, error);
  free(ranks);
  if (status == KF_OK)
    status = kf_build_links(mesh, first_tet, error);
  free(first_tet);
  KF_TRY(status);
  return kf_build_faces(mesh, error);
}

static kf_status build(const kf_input *input, const kf_mesh *earlier, kf_mesh *mesh,
                       kf_error *error) {
  if (earlier) {
    mesh->topology = earlier->topology;
    mesh->topology->references++;
    mesh->cell_size = earlier->cell_size;
    mesh->view.tets = earlier->view.tets;
    mesh->view.tet_count = earlier->view.tet_count;
    mesh->view.face_count = earlier->view.face_count;
    KF_TRY(kf_move_nodes(input, earlier, mesh, error));
  } else {
    KF_TRY(build_topology(input, KF_MORTON_ORDER, mesh, error));
  }
  KF_TRY(kf_lay_out_boxes(mesh, error));
  return kf_build_landmarks(mesh, error);
}

static kf_status start_mesh(kf_mesh **mesh, kf_error *error) {
  KF_TRY(KF_NEW(*mesh, 1, error));
  **mesh = (kf_mesh){.view = {.part_count = 1}, .references = 1};
  return KF_OK;
}

static kf_status keep_if_built(kf_status status, kf_mesh **mesh) {
  if (status != KF_OK) {
    kf_mesh_release(*mesh);
    *mesh = nullptr;
  }
  return status;
}

kf_status kf_mesh_create(const kf_input *input, const kf_mesh *earlier, kf_mesh **mesh,
                         kf_error *error) {
  KF_TRY(start_mesh(mesh, error));
  return keep_if_built(build(input, earlier, *mesh, error), mesh);
}

kf_status kf_mesh_split(const kf_input *input, kf_node_order order, kf_mesh **mesh,
                        kf_error *error) {
  KF_TRY(start_mesh(mesh, error));
  return keep_if_built(build_topology(input, order, *mesh, error), mesh);
}

kf_mesh *kf_mesh_retain(kf_mesh *mesh) {
  mesh->references++;
  return mesh;
}

static void release_topology(kf_topology *topology) {
  if (!topology || --topology->references > 0)
    return;
  free(topology->tets);
  free(topology->faces);
  free(topology->twins);
  free(topology->source_cells);
  free(topology->run_marks);
  free(topology->components);
  free(topology);
}

void kf_mesh_release(kf_mesh *mesh) {
  if (!mesh || --mesh->references > 0)
    return;
  free((void *)mesh->view.nodes);
  free((void *)mesh->view.landmarks);
  free((void *)mesh->view.first_landmark);
  free((void *)mesh->view.boxes);
  release_topology(mesh->topology);
  free(mesh);
}

#define ARRAY(member, count)                                                                       \
  ((kf_mesh_array){(const void **)&view->member,                                                   \
                   view->member ? sizeof *view->member * (size_t)(count) : 0})

void kf_mesh_arrays(kf_mesh_view *view, kf_mesh_array arrays[KF_VIEW_ARRAY_COUNT]) {
  arrays[0] = ARRAY(tets, view->tet_count);
  arrays[1] = ARRAY(nodes, view->node_count);
  arrays[2] = ARRAY(landmarks, view->landmark_count);
  arrays[3] = ARRAY(first_landmark, (1 << view->bucket_bits) + 1);
  arrays[4] = ARRAY(boxes, view->first_box[view->box_levels]);
  arrays[5] = ARRAY(gates, view->face_count);
  arrays[6] = ARRAY(parts, view->node_count);
  arrays[7] = ARRAY(twists, view->part_count);
  arrays[8] = ARRAY(later_nodes, view->node_count);
  arrays[9] = ARRAY(bridges, view->face_count);
}

size_t kf_mesh_bytes(const kf_mesh *mesh) {
  kf_mesh_view view = mesh->view;
  view.tets = nullptr;
  kf_mesh_array arrays[KF_VIEW_ARRAY_COUNT];
  kf_mesh_arrays(&view, arrays);
  size_t bytes = sizeof *mesh;
  for (int i = 0; i < KF_MESH_ARRAY_COUNT; i++)
    bytes += arrays[i].bytes;
  return bytes;
}
