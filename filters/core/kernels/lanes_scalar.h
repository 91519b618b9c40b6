/* One lane: a GPU thread, or a CPU without wide vectors. This file documents the interface. */
#ifndef KF_KERNELS_LANES_SCALAR_H
#define KF_KERNELS_LANES_SCALAR_H

#include "kernels/portable.h"

enum { KF_LANES = 1 };
#define KF_LANE(lanes, lane) ((&(lanes))[lane])
#define KF_FORCE_TO_MEMORY(object) (void)0

typedef float kf_floats;
typedef int32_t kf_ints;
typedef int kf_mask; /* combined with & and | */

typedef struct {
  alignas(16) kf_ints column[4];
} kf_rows;

KF_INLINE kf_floats kf_all(float value) { return value; }
KF_INLINE kf_ints kf_all_ints(int32_t value) { return value; }
KF_INLINE kf_floats kf_to_floats(kf_ints a) { return (float)a; }
KF_INLINE kf_ints kf_truncate(kf_floats a) { return (int32_t)a; }

KF_INLINE kf_floats kf_bits_as_floats(kf_ints bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

KF_INLINE kf_ints kf_bits_of(kf_floats value) {
  int32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

/* Both give `b` if either is NaN, as the vector instructions do. */
KF_INLINE kf_floats kf_min(kf_floats a, kf_floats b) { return a < b ? a : b; }
KF_INLINE kf_floats kf_max(kf_floats a, kf_floats b) { return a > b ? a : b; }
KF_INLINE kf_floats kf_abs(kf_floats a) { return fabsf(a); }
KF_INLINE kf_floats kf_sqrt(kf_floats a) { return sqrtf(a); }

KF_INLINE kf_mask kf_less(kf_floats a, kf_floats b) { return a < b; }
KF_INLINE kf_mask kf_is_index(kf_ints a) { return a >= 0; }
KF_INLINE kf_floats kf_pick(kf_mask mask, kf_floats a, kf_floats b) { return mask ? a : b; }
KF_INLINE kf_ints kf_pick_ints(kf_mask mask, kf_ints a, kf_ints b) { return mask ? a : b; }
KF_INLINE int kf_count_set(kf_mask mask) { return mask; }

/* Each lane reads the 16 bytes at `table + index * stride`. */
KF_INLINE kf_rows kf_gather(const void *table, size_t stride, kf_ints index) {
  const char *row = (const char *)table + (size_t)(uint32_t)index * stride;
#ifdef __CUDACC__
  const int4 loaded = __ldg((const int4 *)row);
  const kf_rows rows = {{loaded.x, loaded.y, loaded.z, loaded.w}};
#else
  kf_rows rows;
  memcpy(&rows, row, sizeof rows);
#endif
  return rows;
}

/* Moves the lanes of the mask to the front. The others are left unspecified. */
KF_INLINE kf_ints kf_pack(kf_mask mask, kf_ints a) {
  (void)mask;
  return a;
}

#endif
