/* Morton order of lattice points. A list in this order is a kd-tree with midpoint splits. */
#ifndef KF_KERNELS_MORTON_H
#define KF_KERNELS_MORTON_H

#include "kernels/mesh_view.h"

enum { KF_MORTON_KEY_BITS = 30 };

KF_INLINE uint32_t kf_spread_leading_bits(int32_t coordinate) {
  const int32_t above = coordinate < 0 ? 0 : coordinate;
  const int32_t within = above < KF_LATTICE_SIZE ? above : KF_LATTICE_SIZE - 1;
  uint32_t bits = (uint32_t)within >> (KF_LATTICE_BITS - KF_MORTON_KEY_BITS / 3);
  bits = (bits | bits << 16) & 0x030000ffU;
  bits = (bits | bits << 8) & 0x0300f00fU;
  bits = (bits | bits << 4) & 0x030c30c3U;
  return (bits | bits << 2) & 0x09249249U;
}

KF_INLINE uint32_t kf_morton_key(kf_node node) {
  return kf_spread_leading_bits(node.x) | kf_spread_leading_bits(node.y) << 1 |
         kf_spread_leading_bits(node.z) << 2;
}

KF_INLINE bool kf_has_lower_top_bit(int32_t a, int32_t b) { return (a < b) & (a < (a ^ b)); }

/* The order at full resolution: the axis with the highest differing bit decides. */
KF_INLINE bool kf_morton_before(kf_node a, kf_node b) {
  const bool by_y = kf_has_lower_top_bit(a.z ^ b.z, a.y ^ b.y);
  const int32_t first = by_y ? a.y : a.z, second = by_y ? b.y : b.z;
  return kf_has_lower_top_bit(first ^ second, a.x ^ b.x) ? a.x < b.x : first < second;
}

#endif
