/* Builds the kd-tree that kernels/start.h descends. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "kernels/morton.h"
#include "mesh/morton_sort.h"
#include "mesh/stages.h"

enum { TETS_PER_LANDMARK = 17 }; /* shares no factor with the tetrahedra of a cell */

static kf_status index_buckets(kf_mesh_view *view, kf_error *error) {
  view->bucket_bits = 1;
  while (1 << view->bucket_bits < view->landmark_count)
    view->bucket_bits++;
  const int32_t buckets = 1 << view->bucket_bits;
  int32_t *first;
  KF_TRY(KF_NEW(first, buckets + 1, error));
  view->first_landmark = first;
  memset(first, 0, sizeof *first * (size_t)(buckets + 1));
  for (int32_t i = 0; i < view->landmark_count; i++)
    first[kf_morton_key(view->landmarks[i]) >> (KF_MORTON_KEY_BITS - view->bucket_bits)]++;
  kf_counts_to_places(first, 1, buckets + 1, nullptr);
  return KF_OK;
}

kf_status kf_build_landmarks(kf_mesh *mesh, kf_error *error) {
  kf_mesh_view *view = &mesh->view;
  const int32_t count = (view->tet_count + TETS_PER_LANDMARK - 1) / TETS_PER_LANDMARK;
  kf_node *landmarks;
  KF_TRY(KF_NEW(landmarks, count, error));
  view->landmarks = landmarks;
  view->landmark_count = count;
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++) {
    kf_node centre = {.source = i * TETS_PER_LANDMARK};
    for (int corner = 0; corner < 4; corner++) {
      const kf_node node = view->nodes[view->tets[centre.source].nodes[corner]];
      centre.x += node.x / 4;
      centre.y += node.y / 4;
      centre.z += node.z / 4;
    }
    landmarks[i] = centre;
  }
  KF_TRY(kf_morton_sort((kf_node **)&view->landmarks, count, error));
  return index_buckets(view, error);
}
