#include "model/loops.h"

#include "kernels/spline.h"

enum { LANES = 128, AT_ONCE = 4 };
static constexpr float FURTHEST = 1e12F; /* sums of squares of this stay finite */

#define KF_REAL float
#define KF_TYPED(name) name##_f32
#define KF_ABS fabsf
#include "model/cpu_loops_typed.h"

#define KF_REAL double
#define KF_TYPED(name) name##_f64
#define KF_ABS fabs
#include "model/cpu_loops_typed.h"

static bool to_row(const kf_scaling *scaling, const void *values, float *row) {
  return scaling->is_double ? to_row_f64(scaling, values, row) : to_row_f32(scaling, values, row);
}

static void from_row(const kf_scaling *scaling, const float *row, double floor, void *values) {
  if (scaling->is_double)
    from_row_f64(scaling, row, floor, values);
  else
    from_row_f32(scaling, row, (float)floor, values);
}

static void project(const int16_t *mode, int length, const float *rows, int count, float *products,
                    int stride) {
  for (int first = 0; first < count; first += AT_ONCE) {
    const float *at[AT_ONCE];
    for (int i = 0; i < AT_ONCE; i++)
      at[i] = rows + (int64_t)length * (first + i < count ? first + i : first);
    float a = 0, b = 0, c = 0, d = 0;
#pragma omp simd reduction(+ : a, b, c, d)
    for (int i = 0; i < length; i++) {
      const float value = mode[i];
      a += value * at[0][i];
      b += value * at[1][i];
      c += value * at[2][i];
      d += value * at[3][i];
    }
    const float sums[AT_ONCE] = {a, b, c, d};
    for (int i = 0; i < AT_ONCE && first + i < count; i++)
      products[(first + i) * stride] = sums[i];
  }
}

KF_INLINE void add_some(const int16_t *restrict modes, int64_t length, int rank,
                        const float *restrict weights, float *restrict row) {
  for (int64_t i = 0; i < length; i++) {
    float sum = row[i];
    for (int k = 0; k < rank; k++)
      sum += weights[k] * (float)modes[k * length + i];
    row[i] = sum;
  }
}

static void add_modes(const int16_t *modes, int length, int rank, const float *weights,
                      float *row) {
  int k = 0;
  for (; k + AT_ONCE <= rank; k += AT_ONCE)
    add_some(modes + (int64_t)k * length, length, AT_ONCE, weights + k, row);
  for (; k + 2 <= rank; k += 2)
    add_some(modes + (int64_t)k * length, length, 2, weights + k, row);
  if (k < rank)
    add_some(modes + (int64_t)k * length, length, 1, weights + k, row);
}

static kf_row_size size_of(const float *row, int length) {
  float energy = 0, peak = 0;
#pragma omp simd reduction(+ : energy) reduction(max : peak)
  for (int i = 0; i < length; i++) {
    energy += row[i] * row[i];
    peak = kf_larger_f32(fabsf(row[i]), peak);
  }
  return (kf_row_size){energy, peak};
}

static void find_ranges(const void *values, bool is_double, int tuples, int components,
                        double ranges[][2]) {
  if (is_double)
    find_ranges_f64(values, tuples, components, ranges);
  else
    find_ranges_f32(values, tuples, components, ranges);
}

static void copy_and_box(const kf_scaling *scaling, const void *values, void *copy,
                         kf_lane_box *box) {
  if (scaling->is_double)
    copy_and_box_f64(scaling, values, copy, box);
  else
    copy_and_box_f32(scaling, values, copy, box);
}

const kf_model_loops KF_MODEL_LOOPS = {to_row,  from_row,    project,     add_modes,
                                       size_of, find_ranges, copy_and_box};
