/* What the vector widths share. Each defines KF_LANES before it includes this. */
#ifndef KF_KERNELS_LANES_VECTOR_H
#define KF_KERNELS_LANES_VECTOR_H

#include "kernels/portable.h"

#include <immintrin.h>

/* Through a pointer, or the compiler reads and writes the whole vector. */
#define KF_LANE(lanes, lane) (((typeof((lanes)[0]) *)&(lanes))[lane])

typedef float kf_floats __attribute__((vector_size(4 * KF_LANES)));
typedef int32_t kf_ints __attribute__((vector_size(4 * KF_LANES)));

typedef struct {
  kf_ints column[4];
} kf_rows;

KF_INLINE kf_floats kf_all(float value) { return value - (kf_floats){}; }
KF_INLINE kf_ints kf_all_ints(int32_t value) { return value + (kf_ints){}; }
KF_INLINE kf_floats kf_to_floats(kf_ints a) { return __builtin_convertvector(a, kf_floats); }
KF_INLINE kf_ints kf_truncate(kf_floats a) { return __builtin_convertvector(a, kf_ints); }
KF_INLINE kf_floats kf_bits_as_floats(kf_ints bits) { return (kf_floats)bits; }
KF_INLINE kf_ints kf_bits_of(kf_floats value) { return (kf_ints)value; }
KF_INLINE kf_floats kf_abs(kf_floats a) { return (kf_floats)((kf_ints)a & INT32_MAX); }

typedef union {
  kf_ints lanes;
  uint32_t lane[KF_LANES];
} kf_indices;

/* Reloading lanes from memory is several times quicker than extracting them one by one. */
#define KF_FORCE_TO_MEMORY(object) __asm__("" : "+m"(object))

/* Rows are addressed in units of 8 bytes, the largest that a load can scale by itself. */
KF_INLINE __m128 kf_load_row(const void *table, uint32_t index) {
  return _mm_load_ps((const float *)((const double *)table + index));
}

KF_INLINE kf_floats kf_zip_low(kf_floats a, kf_floats b);
KF_INLINE kf_floats kf_zip_high(kf_floats a, kf_floats b);

/* Transposes the 4 x 4 matrix in each 128-bit part. */
KF_INLINE kf_rows kf_transpose(kf_rows rows) {
  const kf_floats a = (kf_floats)rows.column[0], b = (kf_floats)rows.column[1];
  const kf_floats c = (kf_floats)rows.column[2], d = (kf_floats)rows.column[3];
  const kf_floats low_ac = kf_zip_low(a, c), low_bd = kf_zip_low(b, d);
  const kf_floats high_ac = kf_zip_high(a, c), high_bd = kf_zip_high(b, d);
  return (kf_rows){{(kf_ints)kf_zip_low(low_ac, low_bd), (kf_ints)kf_zip_high(low_ac, low_bd),
                    (kf_ints)kf_zip_low(high_ac, high_bd), (kf_ints)kf_zip_high(high_ac, high_bd)}};
}

/* Rows index[0], index[4], index[8] and so on, side by side. */
KF_INLINE kf_floats kf_load_rows(const void *table, const uint32_t *index);

KF_INLINE kf_rows kf_gather(const void *table, size_t stride, kf_ints index) {
  kf_indices indices = {index * (int)(stride / 8)};
  KF_FORCE_TO_MEMORY(indices);
  kf_rows rows;
  KF_UNROLL
  for (int i = 0; i < 4; i++)
    rows.column[i] = (kf_ints)kf_load_rows(table, indices.lane + i);
  return kf_transpose(rows);
}

#endif
