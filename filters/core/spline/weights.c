#include "spline/weights.h"

static double knot_of(const kf_key_run *run, int key) {
  return run->knots == KF_UNIFORM_KNOTS ? key : run->times[run->steps[key]];
}

static double span_around(const kf_key_run *run, int key) {
  return knot_of(run, key < run->last ? key + 1 : key) -
         knot_of(run, key > run->first ? key - 1 : key);
}

/* The slope at `time` of the polynomial through up to four knots, as weights of their rises. */
static void weigh_polynomial(const double *knots, int count, double time, double *weights) {
  const double a = time - knots[0], b = time - knots[1];
  const double third =
      count > 3 ? (a * b + (a + b) * (time - knots[2])) / (knots[3] - knots[0]) : 0;
  const double early = count > 2 ? (a + b - third) / (knots[2] - knots[0]) : 0;
  const double late = count > 3 ? third / (knots[3] - knots[1]) : 0;
  const double of_secants[3] = {1 - early, early - late, late};
  for (int i = 0; i < count - 1; i++)
    weights[i] = of_secants[i] / (knots[i + 1] - knots[i]);
}

/* The same for the not-a-knot spline, at knot `wanted`. Its slopes solve a tridiagonal system, and
   one solve with the transpose tells how much each right-hand side counts. */
static void weigh_spline(const double *knots, int count, int wanted, double *weights) {
  const int last = count - 1;
  double h[KF_STENCIL] = {}, diagonal[KF_STENCIL] = {}, above[KF_STENCIL] = {},
         below[KF_STENCIL] = {}, share[KF_STENCIL] = {};
  for (int i = 0; i < last; i++)
    h[i] = knots[i + 1] - knots[i];
  for (int i = 1; i < last; i++) {
    below[i] = h[i];
    diagonal[i] = 2 * (h[i - 1] + h[i]);
    above[i] = h[i - 1];
  }
  diagonal[0] = h[1];
  above[0] = h[0] + h[1];
  diagonal[last] = h[last - 2];
  below[last] = h[last - 1] + h[last - 2];
  share[wanted] = 1;
  for (int i = 1; i <= last; i++) {
    const double factor = above[i - 1] / diagonal[i - 1];
    diagonal[i] -= factor * below[i];
    share[i] -= factor * share[i - 1];
  }
  for (int i = last; i >= 0; i--)
    share[i] = (share[i] - (i < last ? below[i + 1] * share[i + 1] : 0)) / diagonal[i];
  for (int i = 1; i < last; i++) {
    weights[i - 1] += 3 * h[i] * share[i];
    weights[i] += 3 * h[i - 1] * share[i];
  }
  for (int end = 0; end < 2; end++) {
    const int outer = end ? last - 1 : 0, inner = end ? last - 2 : 1;
    const double part = share[end ? last : 0] / (h[outer] + h[inner]);
    weights[outer] += (3 * h[outer] + 2 * h[inner]) * h[inner] * part;
    weights[inner] += h[outer] * h[outer] * part;
  }
  for (int i = 0; i < last; i++)
    weights[i] /= h[i];
}

/* The stencil has keys from place `first` to `last`. */
static void weigh_limits(const double *knots, int first, int last, kf_slope_weights *weights) {
  const int centred = KF_REACH - KF_NEAR_KEYS / 2, latest = last + 1 - KF_NEAR_KEYS;
  weights->first_near = (int)kf_larger(kf_smaller(centred, latest), first);
  weights->first_near = (int)kf_smaller(weights->first_near, KF_STENCIL - KF_NEAR_KEYS);
  const double before = knots[KF_REACH - 1], after = knots[KF_REACH + 1];
  const double across = after > -before ? after : before;
  int cubics = 0;
  for (int i = 0; i < KF_CUBICS; i++) {
    const int start = weights->first_near + i;
    const bool has_keys = start >= first && start + 3 <= last;
    weights->unused[i] = has_keys ? 0 : INFINITY;
    cubics += has_keys;
    for (int place = 0; place < 2 && has_keys; place++)
      weigh_polynomial(knots + start, 4, place * across, weights->cubics[place][i]);
  }
  weights->distrust = (double[]){INFINITY, INFINITY, 1e4, 1, 1}[cubics];
  for (int side = 0; side < 2; side++) {
    const int start = KF_REACH - 1 + side;
    if (start < first || start >= last)
      continue;
    weights->freedom[side] = 0;
    weights->lone_share[side] = start == first || start + 1 == last ? 0.5 : 0;
  }
}

kf_slope_weights kf_slope_weights_at(const kf_key_run *run, int key) {
  kf_slope_weights weights = {.rate = {1, 1}, .freedom = {INFINITY, INFINITY}};
  const int first = kf_key_in_stencil(run, key, 0) - key + KF_REACH;
  const int last = kf_key_in_stencil(run, key, KF_STENCIL - 1) - key + KF_REACH;
  if (first == last)
    return weights;
  double knots[KF_STENCIL] = {};
  for (int place = first; place <= last; place++)
    knots[place] =
        (knot_of(run, key + place - KF_REACH) - knot_of(run, key)) / span_around(run, key);
  if (last - first < 4)
    weigh_polynomial(knots + first, last - first + 1, 0, weights.spline + first);
  else
    weigh_spline(knots + first, last - first + 1, KF_REACH - first, weights.spline + first);
  weights.rate[0] = first < KF_REACH ? -1 / knots[KF_REACH - 1] : 1;
  weights.rate[1] = last > KF_REACH ? 1 / knots[KF_REACH + 1] : 1;
  if (run->knots == KF_KNOTS_AT_KEY_TIMES)
    weigh_limits(knots, first, last, &weights);
  return weights;
}

kf_blend_weights kf_blend_weights_at(const kf_key_run *run, int key, double time) {
  const double start = run->times[run->steps[key]];
  const double u = (time - start) / (run->times[run->steps[key + 1]] - start), v = 1 - u;
  const double length = knot_of(run, key + 1) - knot_of(run, key);
  const double leaving = length / span_around(run, key),
               arriving = length / span_around(run, key + 1);
  return (kf_blend_weights){
      u * u * (3 - 2 * u), {u * v * v * leaving, -u * u * v * arriving}, u * leaving};
}
