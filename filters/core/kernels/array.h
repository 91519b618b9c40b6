/* An array that the caller lends to the core, in the type that it already has. */
#ifndef KF_KERNELS_ARRAY_H
#define KF_KERNELS_ARRAY_H

#include "kernels/portable.h"

#include <stddef.h>

typedef enum { KF_FLOAT32, KF_FLOAT64, KF_INT32, KF_INT64 } kf_type;

typedef struct {
  const void *data; /* null when the array is absent */
  kf_type type;
  int components;
  int64_t tuples;
} kf_array;

static inline bool kf_holds_integers(kf_array array) {
  return array.type == KF_INT32 || array.type == KF_INT64;
}

static inline size_t kf_array_bytes(kf_array array) {
  const size_t item = array.type == KF_FLOAT32 || array.type == KF_INT32 ? 4 : 8;
  return item * (size_t)array.components * (size_t)array.tuples;
}

/* For arrays that hold integers. */
KF_INLINE int64_t kf_integer_at(kf_array array, int64_t index) {
  return array.type == KF_INT32 ? ((const int32_t *)array.data)[index]
                                : ((const int64_t *)array.data)[index];
}

KF_INLINE double kf_real_at(kf_array array, int64_t index) {
  if (array.type == KF_FLOAT32)
    return ((const float *)array.data)[index];
  if (array.type == KF_FLOAT64)
    return ((const double *)array.data)[index];
  return (double)kf_integer_at(array, index);
}

#endif
