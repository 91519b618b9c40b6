#include "device/cpu_spline.h"

enum { BATCH_VALUES = 768 };

/* In these loops the jobs are copies, which no store can alias. */
KF_INLINE void find_slopes_as(kf_slope_job job, bool is_double, kf_range range) {
  const kf_slope_weights weights = *job.weights;
  job.weights = &weights;
#pragma GCC ivdep
  for (int64_t i = range.begin; i < range.end; i++)
    kf_set_value(job.slopes, is_double, i, kf_slope_at(&job, is_double, i));
}

static void find_slopes(const kf_slope_job *job, kf_range range) {
  if (job->is_double)
    find_slopes_as(*job, true, range);
  else
    find_slopes_as(*job, false, range);
}

KF_INLINE void blend_as(kf_blend_job job, bool is_double, kf_range range) {
#pragma GCC ivdep
  for (int64_t i = range.begin; i < range.end; i++)
    kf_set_value(job.result, is_double, i, kf_blend_value(&job, is_double, i));
}

static void blend(const kf_blend_job *job, kf_range range) {
  if (job->is_double)
    blend_as(*job, true, range);
  else
    blend_as(*job, false, range);
}

KF_INLINE double rebuilt_value(const kf_comparison *job, bool is_double, bool blends, int64_t i) {
  return blends ? kf_blend_value(&job->blend, is_double, i)
                : kf_value_in(job->blend.values[0], is_double, i);
}

static kf_deviation compare_carefully(const kf_comparison *job, kf_range tuples) {
  const bool is_double = job->blend.is_double, blends = job->blend.slopes[0];
  kf_deviation found = {0, 0, tuples};
  for (int64_t tuple = tuples.begin; tuple < tuples.end; tuple++) {
    double squared = 0;
    for (int64_t i = tuple * job->components; i < (tuple + 1) * job->components; i++) {
      const double a = rebuilt_value(job, is_double, blends, i);
      const double b = kf_value_in(job->truth, is_double, i);
      if (a != b && !(isnan(a) && isnan(b)))
        squared += kf_finite_or((a - b) * (a - b), job->is_lenient ? 0 : INFINITY);
    }
    found.worst = kf_larger(squared, found.worst);
    found.sum += squared;
  }
  return found;
}

KF_INLINE void square_differences(kf_comparison job, bool is_double, bool blends, kf_range tuples,
                                  double *restrict squares) {
  const int64_t first = tuples.begin * job.components;
  for (int64_t i = first; i < tuples.end * job.components; i++) {
    const double gap =
        rebuilt_value(&job, is_double, blends, i) - kf_value_in(job.truth, is_double, i);
    squares[i - first] = gap * gap;
  }
}

KF_INLINE kf_deviation sum_tuples(const double *squares, int components, kf_range tuples) {
  double worst = 0, sum = 0;
#pragma omp simd reduction(max : worst) reduction(+ : sum)
  for (int64_t tuple = 0; tuple < tuples.end - tuples.begin; tuple++) {
    double squared = squares[tuple * components];
    for (int i = 1; i < components; i++)
      squared += squares[tuple * components + i];
    worst = kf_larger(squared, worst);
    sum += squared;
  }
  return (kf_deviation){worst, sum, tuples};
}

static kf_deviation compare_batch(const kf_comparison *job, kf_range tuples) {
  if (job->components > BATCH_VALUES)
    return compare_carefully(job, tuples);
  alignas(64) double squares[BATCH_VALUES];
  if (job->blend.is_double && job->blend.slopes[0])
    square_differences(*job, true, true, tuples, squares);
  else if (job->blend.is_double)
    square_differences(*job, true, false, tuples, squares);
  else if (job->blend.slopes[0])
    square_differences(*job, false, true, tuples, squares);
  else
    square_differences(*job, false, false, tuples, squares);
  const kf_deviation found = job->components == 1   ? sum_tuples(squares, 1, tuples)
                             : job->components == 3 ? sum_tuples(squares, 3, tuples)
                                                    : sum_tuples(squares, job->components, tuples);
  return found.sum < INFINITY ? found : compare_carefully(job, tuples);
}

static void compare(const kf_comparison *job, kf_range tuples, kf_deviation *deviation) {
  const int batch = job->components < BATCH_VALUES ? BATCH_VALUES / job->components : 1;
  for (int64_t first = tuples.begin; first < tuples.end; first += batch)
    kf_add_deviation(deviation, compare_batch(job, kf_task_from(first, batch, tuples.end)));
}

const kf_spline_loops KF_SPLINE_LOOPS = {find_slopes, blend, compare};
