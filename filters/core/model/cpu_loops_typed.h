/* The loops of cpu_loops.c that touch an array's own values. It includes this for each precision.
 */

static bool KF_TYPED(to_row)(const kf_scaling *scaling, const KF_REAL *restrict values,
                             float *restrict row) {
  const KF_REAL *origin = scaling->origin, per_unit = (KF_REAL)(1 / scaling->unit);
  const int count = scaling->count;
  int has_negatives = 0;
  for (int i = 0; i < count; i++) {
    const KF_REAL offset = (values[i] - origin[i]) * per_unit;
    /* NOLINTNEXTLINE(readability-redundant-casting): not for doubles */
    row[i] = (float)(KF_ABS(offset) < FURTHEST ? offset : 0);
    has_negatives |= values[i] < 0;
  }
  return has_negatives;
}

static void KF_TYPED(from_row)(const kf_scaling *scaling, const float *restrict row, KF_REAL floor,
                               KF_REAL *restrict values) {
  const KF_REAL *origin = scaling->origin, unit = (KF_REAL)scaling->unit;
  const int count = scaling->count;
  for (int i = 0; i < count; i++)
    values[i] = KF_TYPED(kf_larger)(floor, origin[i] + unit * row[i]);
}

/* Inlined for the usual numbers of components, so that the lanes stay in registers. */
KF_INLINE void KF_TYPED(range_of)(const KF_REAL *values, int tuples, int components, int component,
                                  double range[2]) {
  KF_REAL lowest[LANES], highest[LANES];
  for (int lane = 0; lane < LANES; lane++)
    highest[lane] = -(lowest[lane] = INFINITY);
  for (int first = 0; first < tuples; first += LANES) {
    const int lanes = tuples - first < LANES ? tuples - first : LANES;
    const KF_REAL *batch = values + (int64_t)first * components;
    for (int lane = 0; lane < lanes; lane++) {
      KF_REAL value = component < components ? batch[lane * components + component] : 0;
      for (int c = 0; c < components && component == components; c++)
        value += batch[lane * components + c] * batch[lane * components + c];
      lowest[lane] = KF_TYPED(kf_smaller)(value, lowest[lane]);
      highest[lane] = KF_TYPED(kf_larger)(value, highest[lane]);
    }
  }
  range[1] = -(range[0] = INFINITY);
  for (int lane = 0; lane < LANES; lane++) {
    range[0] = kf_smaller(lowest[lane], range[0]);
    range[1] = kf_larger(highest[lane], range[1]);
  }
}

static void KF_TYPED(find_ranges)(const KF_REAL *values, int tuples, int components,
                                  double ranges[][2]) {
  if (components == 3) {
    KF_UNROLL
    for (int c = 0; c <= 3; c++)
      KF_TYPED(range_of)(values, tuples, 3, c, ranges[c]);
  } else {
    for (int c = 0; c <= components; c++)
      KF_TYPED(range_of)(values, tuples, components, c, ranges[c]);
  }
}

static void KF_TYPED(copy_and_box)(const kf_scaling *scaling, const KF_REAL *values, KF_REAL *copy,
                                   kf_lane_box *box) {
  KF_REAL lowest[KF_BOX_LANES], highest[KF_BOX_LANES], furthest[KF_BOX_LANES] = {};
  for (int lane = 0; lane < KF_BOX_LANES; lane++)
    highest[lane] = -(lowest[lane] = INFINITY);
  const KF_REAL *origin = scaling->origin;
  for (int left = scaling->count; left > 0; left -= KF_BOX_LANES) {
    const int lanes = left < KF_BOX_LANES ? left : KF_BOX_LANES;
#pragma omp simd
    for (int lane = 0; lane < lanes; lane++) {
      const KF_REAL value = values[lane];
      copy[lane] = value;
      lowest[lane] = KF_TYPED(kf_smaller)(value, lowest[lane]);
      highest[lane] = KF_TYPED(kf_larger)(value, highest[lane]);
      furthest[lane] = KF_TYPED(kf_larger)(KF_ABS(value - origin[lane]), furthest[lane]);
    }
    values += lanes, origin += lanes, copy += lanes;
  }
  for (int lane = 0; lane < KF_BOX_LANES; lane++) {
    box->lowest[lane] = lowest[lane];
    box->highest[lane] = highest[lane];
    box->furthest[lane] = furthest[lane];
  }
}

#undef KF_REAL
#undef KF_TYPED
#undef KF_ABS
