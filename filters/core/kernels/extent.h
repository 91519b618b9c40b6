/* A box of the world, which holds its lower faces and not its upper ones. */
#ifndef KF_KERNELS_EXTENT_H
#define KF_KERNELS_EXTENT_H

#include "kernels/point.h"

typedef struct {
  kf_point low, high;
} kf_extent;

KF_INLINE bool kf_extent_holds(const kf_extent *extent, kf_point p) {
  return p.x >= extent->low.x && p.x < extent->high.x && p.y >= extent->low.y &&
         p.y < extent->high.y && p.z >= extent->low.z && p.z < extent->high.z;
}

KF_INLINE kf_extent kf_extent_with(kf_extent extent, kf_point p) {
  const kf_extent wider = {kf_xyz(kf_smaller(p.x, extent.low.x), kf_smaller(p.y, extent.low.y),
                                  kf_smaller(p.z, extent.low.z)),
                           kf_xyz(kf_larger(p.x, extent.high.x), kf_larger(p.y, extent.high.y),
                                  kf_larger(p.z, extent.high.z))};
  return wider;
}

KF_INLINE kf_extent kf_empty_extent() {
  const kf_extent extent = {kf_xyz(HUGE_VAL, HUGE_VAL, HUGE_VAL),
                            kf_xyz(-HUGE_VAL, -HUGE_VAL, -HUGE_VAL)};
  return extent;
}

/* Along the axis on which they are furthest apart; negative if they overlap. */
KF_INLINE double kf_gap_between(const kf_extent *a, const kf_extent *b) {
  const kf_point below = kf_minus(a->low, b->high), above = kf_minus(b->low, a->high);
  return kf_larger(kf_larger(kf_larger(below.x, above.x), kf_larger(below.y, above.y)),
                   kf_larger(below.z, above.z));
}

KF_INLINE double kf_longest_side(const kf_extent *extent) {
  const kf_point sides = kf_minus(extent->high, extent->low);
  return kf_larger(sides.x, kf_larger(sides.y, sides.z));
}

#endif
