#include "base/extremes.h"

#include "base/parts.h"

#include <math.h>

enum { SQUARED_LENGTH = KF_MOST_EXTREME_COMPONENTS, MEASURES };

typedef struct {
  double lowest[MEASURES], highest[MEASURES];
  double sum; /* of the squared lengths: finite if they all are */
} tally;

/* Inlined for each type and number of components, so that the tally stays in registers. */
__attribute__((always_inline)) static inline tally scan(kf_array array, kf_type type,
                                                        int components, kf_range tuples) {
  tally found = {{INFINITY, INFINITY, INFINITY, INFINITY}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, 0}, 0};
  array.type = type;
  for (int64_t tuple = tuples.begin; tuple < tuples.end; tuple++) {
    double values[MEASURES] = {0};
    for (int c = 0; c < components; c++) {
      values[c] = kf_real_at(array, tuple * components + c);
      values[SQUARED_LENGTH] += values[c] * values[c];
    }
    for (int m = 0; m < (components == 1 ? 1 : MEASURES); m++) {
      found.lowest[m] = found.lowest[m] < values[m] ? found.lowest[m] : values[m];
      found.highest[m] = found.highest[m] > values[m] ? found.highest[m] : values[m];
    }
    found.sum += values[SQUARED_LENGTH];
  }
  return found;
}

static tally scan_any(kf_array array, kf_range tuples) {
  if (array.components == 1)
    return array.type == KF_INT32 ? scan(array, KF_INT32, 1, tuples)
                                  : scan(array, array.type, 1, tuples);
  return array.type == KF_FLOAT32 ? scan(array, KF_FLOAT32, 3, tuples)
                                  : scan(array, array.type, 3, tuples);
}

bool kf_find_extremes(kf_array array, kf_extremes *extremes) {
  if (array.tuples == 0 || (array.components != 1 && array.components != 3))
    return false;
  const int parts = kf_part_count(array.tuples);
  tally tallies[KF_MAX_PARTS], all = scan_any(array, (kf_range){0, 0});
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    tallies[part] = scan_any(array, kf_part(array.tuples, parts, part));
  for (int part = 0; part < parts; part++) {
    all.sum += tallies[part].sum;
    for (int m = 0; m < MEASURES; m++) {
      all.lowest[m] = fmin(all.lowest[m], tallies[part].lowest[m]);
      all.highest[m] = fmax(all.highest[m], tallies[part].highest[m]);
    }
  }
  *extremes = (kf_extremes){{{all.lowest[0], all.highest[0]},
                             {all.lowest[1], all.highest[1]},
                             {all.lowest[2], all.highest[2]}},
                            {sqrt(all.lowest[SQUARED_LENGTH]), sqrt(all.highest[SQUARED_LENGTH])}};
  return isfinite(all.sum);
}
