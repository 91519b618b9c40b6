/* Short stand-ins for frame vectors, with nearly the same distances between them. Each value is
   added, with a random sign, to one of a few thousand sums. Fewer values than that stay exact. */
#ifndef KF_KEYFRAMES_SKETCH_H
#define KF_KEYFRAMES_SKETCH_H

#include "base/status.h"
#include "device/cpu_spline.h"

/* Starts zeroed, but for the length. */
typedef struct {
  int length;
  float *vectors; /* by step */
} kf_sketch;

/* Adds a comparison's differences, which start at value `first` of the frame vector. */
void kf_add_to_sketch(const kf_sketch *sketch, int step, const kf_comparison *change,
                      int64_t first);

#endif
