#ifndef KF_KERNELS_LANES_AVX2_H
#define KF_KERNELS_LANES_AVX2_H

enum { KF_LANES = 8 };

#include "kernels/lanes_vector.h"

typedef kf_ints kf_mask;

KF_INLINE kf_floats kf_min(kf_floats a, kf_floats b) { return _mm256_min_ps(a, b); }
KF_INLINE kf_floats kf_max(kf_floats a, kf_floats b) { return _mm256_max_ps(a, b); }
KF_INLINE kf_floats kf_sqrt(kf_floats a) { return _mm256_sqrt_ps(a); }
KF_INLINE kf_floats kf_zip_low(kf_floats a, kf_floats b) { return _mm256_unpacklo_ps(a, b); }
KF_INLINE kf_floats kf_zip_high(kf_floats a, kf_floats b) { return _mm256_unpackhi_ps(a, b); }
KF_INLINE kf_mask kf_less(kf_floats a, kf_floats b) { return a < b; }
KF_INLINE kf_mask kf_is_index(kf_ints a) { return a >= 0; }

KF_INLINE int kf_count_set(kf_mask mask) {
  return __builtin_popcount((unsigned)_mm256_movemask_ps((__m256)mask));
}

KF_INLINE kf_floats kf_pick(kf_mask mask, kf_floats a, kf_floats b) {
  return _mm256_blendv_ps(b, a, (__m256)mask);
}

KF_INLINE kf_ints kf_pick_ints(kf_mask mask, kf_ints a, kf_ints b) {
  return (kf_ints)kf_pick(mask, (kf_floats)a, (kf_floats)b);
}

/* Entry m lists the set bits of the four-bit mask m, one per byte. */
static const uint32_t kf_set_bits[16] = {0,     0,       0x1,     0x100,    0x2,   0x200,
                                         0x201, 0x20100, 0x3,     0x300,    0x301, 0x30100,
                                         0x302, 0x30200, 0x30201, 0x3020100};

KF_INLINE kf_ints kf_pack(kf_mask mask, kf_ints a) {
  const unsigned bits = (unsigned)_mm256_movemask_ps((__m256)mask);
  const uint64_t upper = kf_set_bits[bits >> 4] + 0x04040404U;
  const uint64_t order = kf_set_bits[bits & 15] | upper << (8 * __builtin_popcount(bits & 15));
  const __m256i lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)order));
  return (kf_ints)_mm256_permutevar8x32_epi32((__m256i)a, lanes);
}

KF_INLINE kf_floats kf_load_rows(const void *table, const uint32_t *index) {
  return _mm256_set_m128(kf_load_row(table, index[4]), kf_load_row(table, index[0]));
}

#endif
