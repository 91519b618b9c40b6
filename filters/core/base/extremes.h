#ifndef KF_BASE_EXTREMES_H
#define KF_BASE_EXTREMES_H

#include "base/array.h"

enum { KF_MOST_EXTREME_COMPONENTS = 3 };

/* The lowest and highest value of each component, and of a vector's length. */
typedef struct {
  double of_component[KF_MOST_EXTREME_COMPONENTS][2], of_length[2];
} kf_extremes;

/* For scalars and three-component vectors, on all threads. It gives false for any other array, for
   an empty one, and for one with a value that is not finite. */
bool kf_find_extremes(kf_array array, kf_extremes *extremes);

#endif
