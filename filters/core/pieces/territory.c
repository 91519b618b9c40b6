#include "pieces/territory.h"

#include <stdlib.h>

enum { LONGEST_RUN = 256 }; /* of neighbouring seeds that one rank takes */

static double *coordinate(kf_point *point, int axis) {
  return axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z;
}
static int order_of(double a, double b) { return (a > b) - (a < b); }
static int by_x(const void *a, const void *b) {
  return order_of(((const kf_point *)a)->x, ((const kf_point *)b)->x);
}
static int by_y(const void *a, const void *b) {
  return order_of(((const kf_point *)a)->y, ((const kf_point *)b)->y);
}
static int by_z(const void *a, const void *b) {
  return order_of(((const kf_point *)a)->z, ((const kf_point *)b)->z);
}

static void divide(kf_extent space, kf_point *samples, int64_t sample_count, kf_extent *homes,
                   int count) {
  if (count == 1) {
    *homes = space;
    return;
  }
  kf_extent used = kf_empty_extent(), lower = space, upper = space;
  for (int64_t i = 0; i < sample_count; i++)
    used = kf_extent_with(used, samples[i]);
  const double longest = kf_longest_side(&used);
  const int axis = used.high.x - used.low.x == longest   ? 0
                   : used.high.y - used.low.y == longest ? 1
                                                         : 2;
  qsort(samples, (size_t)sample_count, sizeof *samples, axis == 0 ? by_x : axis == 1 ? by_y : by_z);
  const int64_t below = sample_count * (count / 2) / count;
  *coordinate(&lower.high, axis) = *coordinate(&upper.low, axis) =
      *coordinate(sample_count > 0 ? &samples[below] : &space.low, axis);
  divide(lower, samples, below, homes, count / 2);
  divide(upper, samples + below, sample_count - below, homes + count / 2, count - count / 2);
}

void kf_divide_space(kf_point *samples, int64_t sample_count, kf_extent *homes, int count) {
  const kf_extent nothing = kf_empty_extent();
  divide((kf_extent){nothing.high, nothing.low}, samples, sample_count, homes, count);
}

int kf_rank_at(const kf_territory *territory, kf_point point) {
  int rank = territory->team.size - 1;
  while (rank > 0 && !kf_extent_holds(&territory->homes[rank], point))
    rank--;
  return rank;
}

int32_t kf_keep_own_seeds(const kf_territory *territory, kf_seed *seeds, int32_t count) {
  const int size = territory->team.size;
  if (size <= 1)
    return count;
  const int32_t run = (int32_t)kf_clamp(count / (8.0 * size), 1, LONGEST_RUN);
  int32_t kept = 0;
  for (int32_t i = 0; i < count; i++) {
    const int owner = territory->sharing == KF_BY_PARTICLES ? i / run % size : 0;
    if (owner == territory->team.rank)
      seeds[kept++] = seeds[i];
  }
  return kept;
}
