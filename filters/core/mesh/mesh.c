#include "mesh/mesh.h"

#include "base/memory.h"
#include "mesh/stages.h"

#include <stdlib.h>

static kf_status build(const kf_input *input, kf_mesh *mesh, kf_error *error) {
  int32_t *ranks = NULL;
  kf_status status = kf_build_nodes(input, mesh, &ranks, error);
  if (status == KF_OK)
    status = kf_build_tets(input, ranks, mesh, error);
  free(ranks);
  KF_TRY(status);
  KF_TRY(kf_build_boxes(mesh, error));
  return kf_build_links(mesh, error);
}

kf_status kf_mesh_create(const kf_input *input, kf_mesh **mesh, kf_error *error) {
  KF_TRY(KF_NEW(*mesh, 1, error));
  **mesh = (kf_mesh){.references = 1};
  const kf_status status = build(input, *mesh, error);
  if (status != KF_OK) {
    kf_mesh_release(*mesh);
    *mesh = NULL;
  }
  return status;
}

kf_mesh *kf_mesh_retain(kf_mesh *mesh) {
  mesh->references++;
  return mesh;
}

void kf_mesh_release(kf_mesh *mesh) {
  if (!mesh || --mesh->references > 0)
    return;
  kf_mesh_array arrays[KF_MESH_ARRAY_COUNT];
  kf_mesh_arrays(&mesh->view, arrays);
  for (int i = 0; i < KF_MESH_ARRAY_COUNT; i++)
    free((void *)*arrays[i].address);
  free((void *)mesh->source_cells);
  free(mesh);
}

#define ARRAY(member, count)                                                                       \
  ((kf_mesh_array){(const void **)&view->member, sizeof *view->member * (size_t)(count)})

void kf_mesh_arrays(kf_mesh_view *view, kf_mesh_array arrays[KF_MESH_ARRAY_COUNT]) {
  arrays[0] = ARRAY(nodes, view->node_count);
  arrays[1] = ARRAY(tets, view->tet_count);
  arrays[2] = ARRAY(first_tet, view->node_count + 1);
  arrays[3] = ARRAY(first_node, (1 << view->bucket_bits) + 1);
  arrays[4] = ARRAY(boxes, view->first_box[view->box_levels]);
}

size_t kf_mesh_bytes(const kf_mesh *mesh) {
  kf_mesh_view view = mesh->view;
  kf_mesh_array arrays[KF_MESH_ARRAY_COUNT];
  kf_mesh_arrays(&view, arrays);
  size_t bytes = sizeof *mesh + sizeof *mesh->source_cells * (size_t)view.tet_count;
  for (int i = 0; i < KF_MESH_ARRAY_COUNT; i++)
    bytes += arrays[i].bytes;
  return bytes;
}
