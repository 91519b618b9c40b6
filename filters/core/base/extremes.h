#ifndef KF_BASE_EXTREMES_H
#define KF_BASE_EXTREMES_H

#include "kernels/spread.h"

/* The lowest and highest value of each component, and of a vector's length. */
typedef struct {
  bool are_known; /* never if a value is not finite */
  double of_component[3][2], of_length[2];
} kf_extremes;

/* On all threads. They are known only for scalars and three-component vectors, if there are any. */
kf_extremes kf_find_extremes(kf_array array);

kf_extremes kf_extremes_of(const kf_spread *spreads, int count);

#endif
