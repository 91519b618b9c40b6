/* Turns arrays into the floats that a renderer takes, on all threads. */
#ifndef KF_BASE_NARROW_H
#define KF_BASE_NARROW_H

#include "kernels/narrow.h"

void kf_narrow_array(kf_array array, kf_narrowing how, float *result);

#endif
