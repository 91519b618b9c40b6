#include "trace/rigid_fit.h"

void kf_add_pair(kf_point_pairs *pairs, kf_point from, kf_point to) {
  if (pairs->count++ == 0) {
    pairs->first_from = from;
    pairs->first_to = to;
  }
  from = kf_minus(from, pairs->first_from);
  to = kf_minus(to, pairs->first_to);
  pairs->from = kf_plus(pairs->from, from);
  pairs->to = kf_plus(pairs->to, to);
  pairs->products[0] = kf_along(pairs->products[0], to, from.x);
  pairs->products[1] = kf_along(pairs->products[1], to, from.y);
  pairs->products[2] = kf_along(pairs->products[2], to, from.z);
}

/* Squaring a positive matrix again and again leaves only its leading eigenvector in the rows. */
static void square_until_rank_one(double matrix[4][4]) {
  for (int turn = 0; turn < 48; turn++) {
    const double trace = matrix[0][0] + matrix[1][1] + matrix[2][2] + matrix[3][3];
    double squared[4][4] = {{}};
    for (int i = 0; i < 16; i++)
      for (int k = 0; k < 4; k++)
        squared[i / 4][i % 4] += matrix[i / 4][k] / trace * (matrix[k][i % 4] / trace);
    memcpy(matrix, squared, sizeof squared);
  }
}

/* Horn's method (J. Opt. Soc. Am. A 4, 1987): the best turn's quaternion is an eigenvector. */
static kf_point fit_spin(kf_point x, kf_point y, kf_point z) {
  const double shift = 2 * (kf_length(x) + kf_length(y) + kf_length(z));
  double matrix[4][4] = {{shift + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                         {y.z - z.y, shift + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                         {z.x - x.z, x.y + y.x, shift - x.x + y.y - z.z, y.z + z.y},
                         {x.y - y.x, z.x + x.z, y.z + z.y, shift - x.x - y.y + z.z}};
  square_until_rank_one(matrix);
  int largest = 0;
  for (int i = 1; i < 4; i++)
    largest = matrix[i][i] > matrix[largest][largest] ? i : largest;
  const double *quaternion = matrix[largest];
  const kf_point axis = kf_xyz(quaternion[1], quaternion[2], quaternion[3]);
  const double sine = kf_length(axis);
  if (!(sine > 0))
    return kf_xyz(0, 0, 0);
  return kf_times(axis, copysign(2 * atan2(sine, fabs(quaternion[0])), quaternion[0]) / sine);
}

kf_twist kf_fit_twist(const kf_point_pairs *pairs) {
  const kf_point from = kf_times(pairs->from, 1 / pairs->count);
  const kf_point spin = fit_spin(kf_along(pairs->products[0], pairs->to, -from.x),
                                 kf_along(pairs->products[1], pairs->to, -from.y),
                                 kf_along(pairs->products[2], pairs->to, -from.z));
  const kf_point shift = kf_plus(kf_minus(pairs->first_to, pairs->first_from),
                                 kf_along(kf_times(from, -1), pairs->to, 1 / pairs->count));
  /* The drift whose arc ends where the shift does. */
  const double half = kf_length(spin) / 2;
  const double twice = half > 1e-3 ? (1 - half / tan(half)) / (4 * half * half) : 1.0 / 12;
  return (kf_twist){kf_plus(pairs->first_from, from), spin, kf_spun(shift, spin, -0.5, twice)};
}
