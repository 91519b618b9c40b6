/* Turns a tuple into the floats that a renderer takes. */
#ifndef KF_KERNELS_NARROW_H
#define KF_KERNELS_NARROW_H

#include "kernels/array.h"

enum { KF_LENGTH = -1, KF_WHOLE_VECTOR = -2 };

typedef struct {
  int component;    /* or KF_LENGTH; KF_WHOLE_VECTOR gives three floats */
  double origin[3]; /* is taken from each float, while that is still a double */
} kf_narrowing;

KF_INLINE int kf_floats_per_tuple(const kf_narrowing *how) {
  return how->component == KF_WHOLE_VECTOR ? 3 : 1;
}

KF_INLINE void kf_narrow_tuple(kf_array array, const kf_narrowing *how, int64_t tuple,
                               float *result) {
  const int64_t first = tuple * array.components;
  if (how->component == KF_WHOLE_VECTOR) {
    for (int axis = 0; axis < 3; axis++)
      result[3 * tuple + axis] = (float)(kf_real_at(array, first + axis) - how->origin[axis]);
    return;
  }
  double squared = 0;
  for (int i = 0; i < array.components && how->component == KF_LENGTH; i++)
    squared += kf_real_at(array, first + i) * kf_real_at(array, first + i);
  const double value =
      how->component == KF_LENGTH ? sqrt(squared) : kf_real_at(array, first + how->component);
  result[tuple] = (float)(value - how->origin[0]);
}

#endif
