#include "base/narrow.h"

#include "base/parts.h"

#include <math.h>

void kf_narrow_vectors(kf_array vectors, const double origin[3], float *result) {
#pragma omp parallel for if (vectors.tuples > KF_WORTH_THREADS)
  for (int64_t tuple = 0; tuple < vectors.tuples; tuple++)
    for (int axis = 0; axis < 3; axis++)
      result[3 * tuple + axis] = (float)(kf_real_at(vectors, 3 * tuple + axis) - origin[axis]);
}

void kf_narrow_scalars(kf_array array, int component, float *result) {
#pragma omp parallel for if (array.tuples > KF_WORTH_THREADS)
  for (int64_t tuple = 0; tuple < array.tuples; tuple++) {
    const int64_t first = tuple * array.components;
    double squared = 0;
    for (int i = 0; i < array.components && component < 0; i++)
      squared += kf_real_at(array, first + i) * kf_real_at(array, first + i);
    result[tuple] = (float)(component < 0 ? sqrt(squared) : kf_real_at(array, first + component));
  }
}
