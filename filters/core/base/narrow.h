/* Turns arrays into the floats that a renderer takes, on all threads. */
#ifndef KF_BASE_NARROW_H
#define KF_BASE_NARROW_H

#include "base/array.h"

/* Three components, relative to an origin. */
void kf_narrow_vectors(kf_array vectors, const double origin[3], float *result);

/* One component of each tuple, or its length for -1. */
void kf_narrow_scalars(kf_array array, int component, float *result);

#endif
