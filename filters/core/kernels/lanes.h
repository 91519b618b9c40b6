/* One value for each of KF_LANES particles. Kernels written with these types run one particle per
   GPU thread, and 8 or 16 per CPU vector. The compiler's target chooses the width. */
#ifndef KF_KERNELS_LANES_H
#define KF_KERNELS_LANES_H

#if defined(KF_WIDE_LANES) && defined(__AVX512F__)
#include "kernels/lanes_avx512.h"
#elif defined(KF_WIDE_LANES) && defined(__AVX2__)
#include "kernels/lanes_avx2.h"
#else
#include "kernels/lanes_scalar.h"
#endif

typedef struct {
  kf_floats x, y, z;
} kf_vectors;

typedef struct {
  kf_ints x, y, z;
} kf_places;

KF_INLINE kf_vectors kf_vectors_of(kf_floats x, kf_floats y, kf_floats z) {
  const kf_vectors vectors = {x, y, z};
  return vectors;
}

KF_INLINE kf_vectors kf_offsets(kf_places to, kf_places from) {
  return kf_vectors_of(kf_to_floats(to.x - from.x), kf_to_floats(to.y - from.y),
                       kf_to_floats(to.z - from.z));
}

KF_INLINE kf_vectors kf_scaled(kf_vectors a, kf_floats factor) {
  return kf_vectors_of(a.x * factor, a.y * factor, a.z * factor);
}

KF_INLINE kf_vectors kf_add_scaled(kf_vectors sum, kf_vectors a, kf_floats factor) {
  return kf_vectors_of(sum.x + a.x * factor, sum.y + a.y * factor, sum.z + a.z * factor);
}

KF_INLINE kf_floats kf_dots(kf_vectors a, kf_vectors b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

KF_INLINE kf_vectors kf_crosses(kf_vectors a, kf_vectors b) {
  return kf_vectors_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

KF_INLINE kf_floats kf_sum_of_sizes(kf_vectors a) {
  return kf_abs(a.x) + kf_abs(a.y) + kf_abs(a.z);
}

#endif
