/* Pairs the boundary faces that lie back to back on repeated points, as between blocks. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/pool.h"
#include "base/sort.h"
#include "mesh/stages.h"

/* Bounds the work at a node of very many faces. A face without a twin is only slower to cross. */
enum { MOST_FACES_COMPARED = 128 };

typedef struct {
  const kf_mesh *mesh;
  const kf_point *normals;
  int32_t *places; /* by node: the first of those that coincide with it */
  uint64_t *faces; /* the lowest place << 32 | face, sorted */
  int32_t count;
} pairing;

static int32_t place_of(const pairing *work, int32_t face, int index) {
  return work->places[kf_face_node(&work->mesh->view, work->mesh->topology->faces[face], index)];
}

static bool is_repeated(const pairing *work, int32_t place) {
  return place + 1 < work->mesh->view.node_count && work->places[place + 1] == place;
}

static int32_t twin_of(const pairing *work, int32_t at) {
  const int32_t face = (int32_t)work->faces[at];
  const int32_t second = place_of(work, face, 1), third = place_of(work, face, 2);
  for (int way = -1; way <= 1; way += 2) {
    for (int32_t i = at + way; i >= 0 && i < work->count && (i - at) * way < MOST_FACES_COMPARED &&
                               work->faces[i] >> 32 == work->faces[at] >> 32;
         i += way) {
      const int32_t other = (int32_t)work->faces[i];
      if (place_of(work, other, 1) == second && place_of(work, other, 2) == third &&
          kf_dot(work->normals[face], work->normals[other]) < 0)
        return other;
    }
  }
  return -1;
}

static kf_status list_candidates(pairing *work, kf_pool *pool, kf_error *error) {
  const kf_mesh_view *view = &work->mesh->view;
  uint64_t *unsorted;
  KF_TRY(KF_FROM_POOL(pool, work->places, view->node_count, error));
  KF_TRY(KF_FROM_POOL(pool, unsorted, view->face_count, error));
  for (int32_t node = 0; node < view->node_count; node++)
    work->places[node] = node > 0 && kf_nodes_coincide(view->nodes[node - 1], view->nodes[node])
                             ? work->places[node - 1]
                             : node;
  for (int32_t face = 0; face < view->face_count; face++)
    if (is_repeated(work, place_of(work, face, 0)) && is_repeated(work, place_of(work, face, 1)) &&
        is_repeated(work, place_of(work, face, 2)))
      unsorted[work->count++] = (uint64_t)place_of(work, face, 0) << 32 | (uint32_t)face;
  KF_TRY(KF_FROM_POOL(pool, work->faces, work->count, error));
  return kf_sort_by_key(unsorted, work->faces, work->count, error);
}

static kf_status pair_up(const pairing *work, kf_topology *topology, kf_error *error) {
  const size_t bytes = sizeof *topology->twins * (size_t)work->mesh->view.face_count;
  KF_TRY(KF_NEW(topology->twins, work->mesh->view.face_count, error));
  memset(topology->twins, 0xff, bytes);
  topology->bytes += bytes;
  int32_t count = 0;
#pragma omp parallel for reduction(+ : count) if (work->count > KF_WORTH_THREADS / 4)
  for (int32_t at = 0; at < work->count; at++) {
    const int32_t twin = twin_of(work, at);
    topology->twins[(int32_t)work->faces[at]] = twin;
    count += twin >= 0;
  }
  topology->twin_count = count;
  return KF_OK;
}

kf_status kf_find_twins(kf_mesh *mesh, const kf_point *normals, kf_error *error) {
  /* Sorting has put coincident nodes side by side. */
  int32_t node = 1;
  while (node < mesh->view.node_count &&
         !kf_nodes_coincide(mesh->view.nodes[node - 1], mesh->view.nodes[node]))
    node++;
  if (node >= mesh->view.node_count)
    return KF_OK;
  kf_pool pool = {};
  pairing work = {.mesh = mesh, .normals = normals};
  kf_status status = list_candidates(&work, &pool, error);
  if (status == KF_OK && work.count > 0)
    status = pair_up(&work, mesh->topology, error);
  kf_pool_free(&pool);
  return status;
}
