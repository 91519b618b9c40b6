#include "kd_searches.h"

#include "kernels/start.h"

enum { RESTARTS = 10 };

kf_node centre_of_cell(const kf_mesh_view *mesh, int32_t cell) {
  kf_node centre = {};
  for (const int32_t *node = mesh->tets[cell].nodes; node < mesh->tets[cell].nodes + 4; node++)
    centre = (kf_node){centre.x + mesh->nodes[*node].x / 4, centre.y + mesh->nodes[*node].y / 4,
                       centre.z + mesh->nodes[*node].z / 4, cell};
  return centre;
}

int32_t search_in_one_pass(const kf_mesh_view *mesh, kf_node point) {
  return kf_start_cell(mesh, point);
}

static kf_point next_direction(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return kf_unit(kf_xyz((int16_t)(*state >> 48) + 0.5, (int16_t)(*state >> 32) + 0.5,
                        (int16_t)(*state >> 16) + 0.5));
}

/* Each restart aims at the sphere through the nearest landmark so far. */
int32_t search_with_restarts(const kf_mesh_view *mesh, kf_node point) {
  kf_node nearest = centre_of_cell(mesh, kf_start_cell(mesh, point));
  uint64_t state = kf_morton_key(point);
  for (int restart = 0; restart < RESTARTS; restart++) {
    const float squared = kf_squared_gap(nearest, point);
    const kf_point aim = kf_along(kf_node_point(point), next_direction(&state), sqrtf(squared));
    const kf_node found = centre_of_cell(
        mesh, kf_start_cell(mesh, (kf_node){(int32_t)aim.x, (int32_t)aim.y, (int32_t)aim.z, 0}));
    nearest = kf_squared_gap(found, point) < squared ? found : nearest;
  }
  return nearest.source;
}

typedef struct {
  const kf_node *landmarks;
  kf_node point;
  int32_t cell;
  float squared_gap;
} hunt;

static int32_t along(kf_node node, int axis) {
  return axis == 0 ? node.x : axis == 1 ? node.y : node.z;
}

/* The landmarks from `low` up to `high` agree in the bits of Morton order above `bit`. */
static void descend(hunt *best, int32_t low, int32_t high, int bit) {
  if (high - low <= 4 || bit < 0) {
    for (const kf_node *at = best->landmarks + low; at < best->landmarks + high; at++)
      if (kf_squared_gap(*at, best->point) < best->squared_gap)
        *best = (hunt){best->landmarks, best->point, at->source, kf_squared_gap(*at, best->point)};
    return;
  }
  const int axis = bit % 3, shift = bit / 3;
  const int32_t plane = (along(best->landmarks[low], axis) >> shift | 1) << shift;
  int32_t split = low;
  for (int32_t end = high; split < end;) {
    const int32_t middle = (split + end) / 2;
    if (along(best->landmarks[middle], axis) < plane)
      split = middle + 1;
    else
      end = middle;
  }
  const float beyond = (float)(along(best->point, axis) - plane);
  const int32_t ends[3] = {low, split, high};
  const int near = beyond >= 0;
  descend(best, ends[near], ends[near + 1], bit - 1);
  if (beyond * beyond < best->squared_gap)
    descend(best, ends[!near], ends[!near + 1], bit - 1);
}

int32_t search_with_backtracking(const kf_mesh_view *mesh, kf_node point) {
  hunt best = {mesh->landmarks, point, KF_NO_CELL, INFINITY};
  descend(&best, 0, mesh->landmark_count, 3 * KF_LATTICE_BITS - 1);
  return best.cell;
}
