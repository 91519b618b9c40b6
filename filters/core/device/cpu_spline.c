#include "device/cpu_spline.h"

#include <float.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* A blend goes through five times its result's bytes, so a large result is gone from the cache by
   the time that it is used. */
enum { BATCH_VALUES = 1536, LARGEST_CACHED_BLEND = 8 << 20 };

#define KF_REAL float
#define KF_TYPED(name) name##_f32
#include "device/cpu_spline_typed.h"

#define KF_REAL double
#define KF_TYPED(name) name##_f64
#include "device/cpu_spline_typed.h"

static void find_slopes(const kf_slope_job *job, kf_range range) {
  (job->is_double ? find_slopes_f64 : find_slopes_f32)(job, range);
}

static void blend(const kf_blend_job *job, kf_range range) {
  (job->is_double ? blend_f64 : blend_f32)(job, range);
}

static kf_deviation compare_carefully(const kf_comparison *job, kf_range tuples) {
  const bool is_double = job->blend.is_double, blends = job->blend.slopes[0];
  kf_deviation found = {0, 0, tuples};
  for (int64_t tuple = tuples.begin; tuple < tuples.end; tuple++) {
    double squared = 0;
    for (int64_t i = tuple * job->components; i < (tuple + 1) * job->components; i++) {
      const double a = blends ? kf_blend_value(&job->blend, is_double, i)
                              : kf_value_in(job->blend.values[0], is_double, i);
      const double b = kf_value_in(job->truth, is_double, i);
      if (a != b && !(isnan(a) && isnan(b)))
        squared += kf_finite_or_f64((a - b) * (a - b), job->is_lenient ? 0 : INFINITY);
    }
    found.worst = kf_larger(squared, found.worst);
    found.sum += squared;
  }
  return found;
}

static kf_deviation compare_batch(const kf_comparison *job, kf_range tuples) {
  if (job->components > BATCH_VALUES)
    return compare_carefully(job, tuples);
  const kf_deviation found = (job->blend.is_double ? compare_f64 : compare_f32)(job, tuples);
  const bool is_in_range =
      found.sum < INFINITY && (found.worst == 0 || found.worst > 1e8 * FLT_MIN);
  return is_in_range ? found : compare_carefully(job, tuples);
}

static void compare(const kf_comparison *job, kf_range tuples, kf_deviation *deviation) {
  const int batch = job->components < BATCH_VALUES ? BATCH_VALUES / job->components : 1;
  for (int64_t first = tuples.begin; first < tuples.end; first += batch)
    kf_add_deviation(deviation, compare_batch(job, kf_task_from(first, batch, tuples.end)));
}

const kf_spline_loops KF_SPLINE_LOOPS = {find_slopes, blend, compare};
