#ifndef KF_MESH_BOUNDS_H
#define KF_MESH_BOUNDS_H

#include "base/status.h"
#include "kernels/point.h"
#include "mesh/input.h"

typedef struct kf_bounds {
  kf_point low, high;
  bool is_single_precision; /* every coordinate is a float, whatever type holds it */
} kf_bounds;

/* A vector of two components lies in the x-y plane. */
static inline kf_point kf_vector_at(kf_array array, int64_t tuple) {
  const int64_t first = tuple * array.components;
  return kf_xyz(kf_real_at(array, first), kf_real_at(array, first + 1),
                array.components > 2 ? kf_real_at(array, first + 2) : 0);
}

/* Fails if there are no points or no cells, or if a coordinate is not finite. */
kf_status kf_find_bounds(const kf_input *input, kf_bounds *bounds, kf_error *error);

#endif
