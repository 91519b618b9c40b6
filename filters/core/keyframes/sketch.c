#include "keyframes/sketch.h"

KF_INLINE void add_run(float *restrict sums, const kf_comparison *change, bool is_double,
                       int64_t begin, int count, uint32_t seed) {
  const void *now = change->truth, *before = change->blend.values[0];
  for (int i = 0; i < count; i++) {
    const double value =
        kf_value_in(now, is_double, begin + i) - kf_value_in(before, is_double, begin + i);
    uint32_t bits = (seed + (uint32_t)i) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    const float narrow = (float)value, finite = fabsf(narrow) < INFINITY ? narrow : 0;
    sums[i] += bits >> 31 ? -finite : finite;
  }
}

void kf_add_to_sketch(const kf_sketch *sketch, int step, const kf_comparison *change,
                      int64_t first) {
  const int64_t length = sketch->length, end = first + change->blend.count;
  const int parts = kf_part_count(change->blend.count / 4);
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++) {
    const kf_range columns = kf_part(length, parts, part);
    for (int64_t row = first / length * length; row < end; row += length) {
      const int64_t from = row + columns.begin > first ? row + columns.begin : first;
      const int count = (int)((row + columns.end < end ? row + columns.end : end) - from);
      float *sums = sketch->vectors + step * length + (from - row);
      if (change->blend.is_double)
        add_run(sums, change, true, from - first, count, (uint32_t)from);
      else
        add_run(sums, change, false, from - first, count, (uint32_t)from);
    }
  }
}
