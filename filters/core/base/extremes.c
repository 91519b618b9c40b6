#include "base/extremes.h"

#include "base/parts.h"

/* Inlined for each type and number of components, so that the spread stays in registers. */
KF_INLINE kf_spread scan(kf_array array, kf_type type, int components, kf_range tuples) {
  return kf_spread_of((kf_array){array.data, type, components, 0}, tuples.begin, tuples.end, 1);
}

static kf_spread scan_any(kf_array array, kf_range tuples) {
  if (array.components == 1)
    return array.type == KF_INT32 ? scan(array, KF_INT32, 1, tuples)
                                  : scan(array, array.type, 1, tuples);
  return array.type == KF_FLOAT32 ? scan(array, KF_FLOAT32, 3, tuples)
                                  : scan(array, array.type, 3, tuples);
}

kf_extremes kf_extremes_of(const kf_spread *spreads, int count) {
  const kf_spread all = kf_join_spreads(spreads, 0, count, 1);
  return (kf_extremes){isfinite(all.sum),
                       {{all.lowest[0], all.highest[0]},
                        {all.lowest[1], all.highest[1]},
                        {all.lowest[2], all.highest[2]}},
                       {sqrt(all.lowest[KF_SQUARED_LENGTH]), sqrt(all.highest[KF_SQUARED_LENGTH])}};
}

kf_extremes kf_find_extremes(kf_array array) {
  if (array.tuples == 0 || (array.components != 1 && array.components != 3))
    return (kf_extremes){};
  const int parts = kf_part_count(array.tuples);
  kf_spread spreads[KF_MAX_PARTS];
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    spreads[part] = scan_any(array, kf_part(array.tuples, parts, part));
  return kf_extremes_of(spreads, parts);
}
