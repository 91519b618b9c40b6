/* The first phase of cell location (Bußler et al., EGPGV 2011): one pass down a kd-tree of
   landmarks, with no backtracking, gives a cell from which a short walk reaches the point. */
#ifndef KF_KERNELS_START_H
#define KF_KERNELS_START_H

#include "kernels/morton.h"

KF_INLINE float kf_squared_gap(kf_node a, kf_node b) {
  const float x = (float)(a.x - b.x), y = (float)(a.y - b.y), z = (float)(a.z - b.z);
  return x * x + y * y + z * z;
}

KF_INLINE int32_t kf_start_cell(const kf_mesh_view *mesh, kf_node point) {
  /* A table stands for the tree's upper levels. */
  const uint32_t bucket = kf_morton_key(point) >> (KF_MORTON_KEY_BITS - mesh->bucket_bits);
  int32_t low = mesh->first_landmark[bucket], high = mesh->first_landmark[bucket + 1];
  while (high - low > 2) {
    const int32_t middle = (low + high) / 2;
    const bool beyond = kf_morton_before(mesh->landmarks[middle], point);
    low = beyond ? middle : low;
    high = beyond ? high : middle;
  }
  const int32_t after = low < mesh->landmark_count ? low : low - 1;
  const int32_t before = high > 0 ? high - 1 : 0;
  const bool is_nearer = kf_squared_gap(mesh->landmarks[before], point) <
                         kf_squared_gap(mesh->landmarks[after], point);
  return mesh->landmarks[is_nearer ? before : after].source;
}

#endif
