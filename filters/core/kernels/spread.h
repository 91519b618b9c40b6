/* The lowest and highest values among some tuples, as they are gathered. */
#ifndef KF_KERNELS_SPREAD_H
#define KF_KERNELS_SPREAD_H

#include "kernels/array.h"
#include "kernels/point.h"

/* The measures are three components, and this. */
enum { KF_SQUARED_LENGTH = 3, KF_SPREAD_MEASURES };

typedef struct {
  double lowest[KF_SPREAD_MEASURES], highest[KF_SPREAD_MEASURES];
  double sum; /* of the squared lengths: finite if they all are */
} kf_spread;

/* Of every `stride`th tuple from `begin`. */
KF_INLINE kf_spread kf_spread_of(kf_array array, int64_t begin, int64_t end, int64_t stride) {
  kf_spread found = {
      {INFINITY, INFINITY, INFINITY, INFINITY}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, 0}, 0};
  for (int64_t tuple = begin; tuple < end; tuple += stride) {
    double values[KF_SPREAD_MEASURES] = {};
    KF_UNROLL
    for (int c = 0; c < KF_SQUARED_LENGTH; c++) {
      if (c < array.components) {
        values[c] = kf_real_at(array, tuple * array.components + c);
        values[KF_SQUARED_LENGTH] += values[c] * values[c];
      }
    }
    KF_UNROLL
    for (int m = 0; m < KF_SPREAD_MEASURES; m++) {
      if (m == 0 || array.components > 1) {
        found.lowest[m] = kf_smaller(found.lowest[m], values[m]);
        found.highest[m] = kf_larger(found.highest[m], values[m]);
      }
    }
    found.sum += values[KF_SQUARED_LENGTH];
  }
  return found;
}

/* The same for spreads, of which there is at least one. */
KF_INLINE kf_spread kf_join_spreads(const kf_spread *spreads, int64_t begin, int64_t end,
                                    int64_t stride) {
  kf_spread all = spreads[begin];
  for (int64_t i = begin + stride; i < end; i += stride) {
    all.sum += spreads[i].sum;
    KF_UNROLL
    for (int m = 0; m < KF_SPREAD_MEASURES; m++) {
      all.lowest[m] = kf_smaller(all.lowest[m], spreads[i].lowest[m]);
      all.highest[m] = kf_larger(all.highest[m], spreads[i].highest[m]);
    }
  }
  return all;
}

#endif
