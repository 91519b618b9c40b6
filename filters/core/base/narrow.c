#include "base/narrow.h"

#include "base/parts.h"

void kf_narrow_array(kf_array array, kf_narrowing how, float *result) {
#pragma omp parallel for firstprivate(array, how) if (array.tuples > KF_WORTH_THREADS)
  for (int64_t tuple = 0; tuple < array.tuples; tuple++)
    kf_narrow_tuple(array, &how, tuple, result);
}
