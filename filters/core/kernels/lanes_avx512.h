#ifndef KF_KERNELS_LANES_AVX512_H
#define KF_KERNELS_LANES_AVX512_H

enum { KF_LANES = 16 };

#include "kernels/lanes_vector.h"

typedef __mmask16 kf_mask;

KF_INLINE kf_floats kf_min(kf_floats a, kf_floats b) { return _mm512_min_ps(a, b); }
KF_INLINE kf_floats kf_max(kf_floats a, kf_floats b) { return _mm512_max_ps(a, b); }
KF_INLINE kf_floats kf_sqrt(kf_floats a) { return _mm512_sqrt_ps(a); }
KF_INLINE kf_floats kf_zip_low(kf_floats a, kf_floats b) { return _mm512_unpacklo_ps(a, b); }
KF_INLINE kf_floats kf_zip_high(kf_floats a, kf_floats b) { return _mm512_unpackhi_ps(a, b); }
KF_INLINE kf_mask kf_less(kf_floats a, kf_floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
KF_INLINE int kf_count_set(kf_mask mask) { return __builtin_popcount(mask); }

KF_INLINE kf_mask kf_is_index(kf_ints a) {
  return _mm512_cmpge_epi32_mask((__m512i)a, _mm512_setzero_si512());
}

KF_INLINE kf_floats kf_pick(kf_mask mask, kf_floats a, kf_floats b) {
  return _mm512_mask_blend_ps(mask, b, a);
}

KF_INLINE kf_ints kf_pick_ints(kf_mask mask, kf_ints a, kf_ints b) {
  return (kf_ints)_mm512_mask_blend_epi32(mask, (__m512i)b, (__m512i)a);
}

KF_INLINE kf_ints kf_pack(kf_mask mask, kf_ints a) {
  return (kf_ints)_mm512_mask_compress_epi32((__m512i)a, mask, (__m512i)a);
}

KF_INLINE kf_floats kf_load_rows(const void *table, const uint32_t *index) {
  __m512 rows = _mm512_castps128_ps512(kf_load_row(table, index[0]));
  rows = _mm512_insertf32x4(rows, kf_load_row(table, index[4]), 1);
  rows = _mm512_insertf32x4(rows, kf_load_row(table, index[8]), 2);
  return _mm512_insertf32x4(rows, kf_load_row(table, index[12]), 3);
}

#endif
