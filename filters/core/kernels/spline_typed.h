/* The arithmetic of spline.h, which includes this once for each precision. Arrays are worked on in
   their own, since converting floats takes longer than fetching them. */
#define SMALLER KF_TYPED(kf_smaller)
#define LARGER KF_TYPED(kf_larger)
#define FINITE_OR KF_TYPED(kf_finite_or)
#define VALUE(values) ((const KF_REAL *)(values))[index]

KF_INLINE KF_REAL SMALLER(KF_REAL a, KF_REAL b) { return a < b ? a : b; }
KF_INLINE KF_REAL LARGER(KF_REAL a, KF_REAL b) { return a > b ? a : b; }

KF_INLINE KF_REAL FINITE_OR(KF_REAL value, KF_REAL otherwise) {
  return KF_ABS(value) < INFINITY ? value : otherwise;
}

/* Widens a range of slopes where the cubics through each four of the nearest keys agree. */
KF_INLINE void KF_TYPED(kf_allow_smooth)(const kf_slope_job *job, int64_t index, KF_REAL *low,
                                         KF_REAL *high) {
  const kf_slope_weights *weights = job->weights;
  const void *const *keys = job->keys + weights->first_near;
  KF_REAL least[2] = {INFINITY, INFINITY}, most[2] = {-(KF_REAL)INFINITY, -(KF_REAL)INFINITY};
  KF_UNROLL
  for (int turn = 0; turn < 2 * KF_CUBICS; turn++) {
    const int cubic = turn / 2, place = turn % 2;
    KF_REAL slope = 0;
    KF_UNROLL
    for (int i = 0; i < 3; i++)
      slope += (KF_REAL)weights->cubics[place][cubic][i] *
               (VALUE(keys[cubic + i + 1]) - VALUE(keys[cubic + i]));
    least[place] = SMALLER(slope + (KF_REAL)weights->unused[cubic], least[place]);
    most[place] = LARGER(slope - (KF_REAL)weights->unused[cubic], most[place]);
  }
  KF_REAL variation = 0;
  KF_UNROLL
  for (int i = 0; i < KF_NEAR_KEYS - 1; i++)
    variation += KF_ABS(VALUE(keys[i + 1]) - VALUE(keys[i]));
  const KF_REAL spread = KF_ABS(2 * (most[0] - least[0]) + (most[1] - least[1]));
  const KF_REAL doubt = (KF_REAL)weights->distrust * spread;
  /* This much overshoots by at most an eighth of the variation. */
  const KF_REAL mild =
      variation * (KF_REAL)(kf_smaller(weights->rate[0], weights->rate[1]) / 2) - spread;
  *low = SMALLER(2 * most[0] + doubt, SMALLER(-mild, *low));
  *high = LARGER(2 * least[0] - doubt, LARGER(mild, *high));
}

/* The spline's own slope, unless it would carry the curve far beyond the keys next to it and the
   data there is not smooth enough to vouch for that. Near a NaN it is a secant's. */
KF_INLINE KF_REAL KF_TYPED(kf_slope)(const kf_slope_job *job, int64_t index) {
  const kf_slope_weights *weights = job->weights;
  const KF_REAL rates[2] = {(KF_REAL)weights->rate[0], (KF_REAL)weights->rate[1]};
  KF_REAL rises[KF_STENCIL - 1], slope = 0;
  KF_UNROLL
  for (int i = 0; i < KF_STENCIL - 1; i++) {
    rises[i] = VALUE(job->keys[i + 1]) - VALUE(job->keys[i]);
    slope += (KF_REAL)weights->spline[i] * rises[i];
  }
  const KF_REAL before = rises[KF_REACH - 1], after = rises[KF_REACH];
  slope = FINITE_OR(slope, FINITE_OR(before + after,
                                     FINITE_OR(before * rates[0], FINITE_OR(after * rates[1], 0))));
  const KF_REAL around[4] = {
      FINITE_OR(rises[KF_REACH - 2], 0), FINITE_OR(before, FINITE_OR(after, 0)),
      FINITE_OR(after, FINITE_OR(before, 0)), FINITE_OR(rises[KF_REACH + 1], 0)};
  KF_REAL low = -(KF_REAL)INFINITY, high = INFINITY;
  KF_UNROLL
  for (int side = 0; side < 2; side++) {
    const KF_REAL rise = 4 * around[side + 1], a = KF_ABS(around[side]),
                  b = KF_ABS(around[side + 2]);
    const KF_REAL slack = SMALLER(a, b) + (KF_REAL)weights->lone_share[side] * (a + b) +
                          (KF_REAL)weights->freedom[side];
    low = LARGER((SMALLER(rise, 0) - slack) * rates[side], low);
    high = SMALLER((LARGER(rise, 0) + slack) * rates[side], high);
  }
  KF_TYPED(kf_allow_smooth)(job, index, &low, &high);
  return SMALLER(LARGER(slope, low), high);
}

/* Relative to the first key, so that what stays the same stays exact. */
KF_INLINE KF_REAL KF_TYPED(kf_blend)(const kf_blend_job *job, int64_t index) {
  const kf_blend_weights *weights = &job->weights;
  const KF_REAL start = VALUE(job->values[0]), slope = VALUE(job->slopes[0]);
  const KF_REAL change = (KF_REAL)weights->rise * (VALUE(job->values[1]) - start) +
                         (KF_REAL)weights->slopes[0] * slope +
                         (KF_REAL)weights->slopes[1] * VALUE(job->slopes[1]);
  return LARGER((KF_REAL)job->floor, start + FINITE_OR(change, (KF_REAL)weights->run_on * slope));
}

#undef SMALLER
#undef LARGER
#undef FINITE_OR
#undef VALUE
#undef KF_REAL
#undef KF_TYPED
#undef KF_ABS
