/* The CPU's loops over the spline's kernels. Each does one range of a job, on the calling thread.
 */
#ifndef KF_DEVICE_CPU_SPLINE_H
#define KF_DEVICE_CPU_SPLINE_H

#include "base/parts.h"
#include "kernels/spline.h"

/* Compares tuples with a blend, or with `blend.values[0]` alone if the blend has no slopes. */
typedef struct {
  kf_blend_job blend;
  const void *truth;
  int components;
  bool is_lenient; /* a value that is finite on one side only is left out, not infinitely far off */
} kf_comparison;

/* Squared distances. Starts zeroed. */
typedef struct {
  double worst, sum;
  kf_range worst_within; /* a few hundred tuples */
} kf_deviation;

static inline void kf_add_deviation(kf_deviation *total, kf_deviation part) {
  total->sum += part.sum;
  if (part.worst > total->worst)
    *total = (kf_deviation){part.worst, total->sum, part.worst_within};
}

typedef struct {
  void (*find_slopes)(const kf_slope_job *job, kf_range values);
  void (*blend)(const kf_blend_job *job, kf_range values);
  void (*compare)(const kf_comparison *job, kf_range tuples, kf_deviation *deviation);
} kf_spline_loops;

/* cpu_spline.c, compiled once for each instruction set. */
extern const kf_spline_loops kf_spline_scalar, kf_spline_avx2, kf_spline_avx512;

const kf_spline_loops *kf_widest_spline_loops();

/* Threads share out work in tasks of about this many values. */
enum { KF_VALUES_PER_TASK = 1 << 14 };

static inline kf_range kf_task_from(int64_t begin, int64_t size, int64_t count) {
  const kf_range range = {begin, count - begin < size ? count : begin + size};
  return range;
}

#endif
