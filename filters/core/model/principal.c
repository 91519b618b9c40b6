/* Finds modes. Pivoted Gram-Schmidt spans the rows at a cost that follows their rank, and LAPACK
   then turns those few directions into principal components. */
#include "model/modes.h"

#include "base/memory.h"
#include "base/pool.h"
#include "kernels/point.h"
#include "model/loops.h"

#include <lapack.h>

/* Shares of the bound. They only steer the size: what ends up outside the bound is patched. */
static constexpr double SPANNED = 0.45;
static constexpr double TRUNCATED = 0.7;
static constexpr double QUANTISED = 1.4;
/* About what a quantised value costs, as the logarithm of the energy that so many bits remove. */
static constexpr double COST_OF_A_VALUE = 4;

typedef struct {
  kf_row_table rows;
  const kf_model_loops *loops;
  double bound; /* for one component */
  kf_pool pool;
  int rank, most;
  int16_t *directions;
  double lengths[KF_MOST_MODES];
  float *weights;    /* by row, and up to `most` directions of unit length */
  kf_row_size *left; /* by row */
  /* By principal component, the largest first. */
  double *turns, energies[KF_MOST_MODES];
  float *amounts; /* by row within that */
  double shape_peaks[KF_MOST_MODES];
} finder;

static void round_row(const float *restrict row, int length, float scale, int16_t *restrict to) {
  for (int i = 0; i < length; i++)
    to[i] = (int16_t)(row[i] * scale + copysignf(0.5F, row[i]));
}

static double product_of(const int16_t *a, const int16_t *b, int length) {
  int64_t sum = 0;
  for (int i = 0; i < length; i++)
    sum += a[i] * b[i];
  return (double)sum;
}

/* -1 once all rows are small. */
static int next_pivot(const finder *work) {
  int pivot = -1;
  for (int row = 0; row < work->rows.count; row++)
    if (work->left[row].peak > SPANNED * work->bound &&
        (pivot < 0 || work->left[row].energy > work->left[pivot].energy))
      pivot = row;
  return pivot;
}

static void remove_direction(finder *work, int pivot) {
  const kf_row_table rows = work->rows;
  const int length = kf_row_length(rows), k = work->rank++;
  int16_t *direction = work->directions + (int64_t)k * length;
  round_row(kf_row_at(rows, pivot), length, (INT16_MAX - 1) / work->left[pivot].peak, direction);
  const double size = work->lengths[k] = sqrt(product_of(direction, direction, length));
  work->loops->project(direction, length, rows.values, rows.count, work->weights + k, work->most);
  for (int row = 0; row < rows.count; row++) {
    float *weight = &work->weights[row * work->most + k];
    const float opposite = (float)(-*weight / size / size);
    *weight = (float)(*weight / size);
    work->loops->add_modes(direction, length, 1, &opposite, kf_row_at(rows, row));
    work->left[row] = work->loops->size_of(kf_row_at(rows, row), length);
  }
}

static kf_status span_rows(finder *work, kf_row_table rows, kf_error *error) {
  const int length = kf_row_length(rows), fewer = length < rows.count ? length : rows.count;
  *work = (finder){.rows = rows,
                   .loops = kf_widest_model_loops(),
                   .bound = 1 / sqrt(rows.components),
                   .most = (int)kf_smaller(kf_smaller(fewer, 0.75 * rows.count), KF_MOST_MODES)};
  KF_TRY(KF_FROM_POOL(&work->pool, work->left, rows.count, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->weights, rows.count * work->most, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->directions, (int64_t)work->most * length, error));
  for (int row = 0; row < rows.count; row++)
    work->left[row] = work->loops->size_of(kf_row_at(rows, row), length);
  for (int pivot; work->rank < work->most && (pivot = next_pivot(work)) >= 0;)
    remove_direction(work, pivot);
  return KF_OK;
}

kf_status kf_estimate_rank(kf_row_table rows, int *rank, kf_error *error) {
  finder work;
  const kf_status status = span_rows(&work, rows, error);
  *rank = work.rank;
  kf_pool_free(&work.pool);
  return status;
}

static kf_status find_turns(finder *work, kf_error *error) {
  const lapack_int rank = work->rank, room = 3 * KF_MOST_MODES;
  KF_TRY(KF_FROM_POOL(&work->pool, work->turns, rank * rank, error));
  memset(work->turns, 0, sizeof *work->turns * (size_t)(rank * rank));
  /* Negated, since LAPACK puts the lowest first. */
  for (int row = 0; row < work->rows.count; row++) {
    const float *weights = work->weights + row * work->most;
    for (int i = 0; i < rank; i++)
      for (int j = i; j < rank; j++)
        work->turns[i * rank + j] -= (double)weights[i] * weights[j];
  }
  double scratch[3 * KF_MOST_MODES];
  lapack_int outcome;
  LAPACK_dsyev("V", "L", &rank, work->turns, &rank, work->energies, scratch, &room, &outcome);
  work->rank = outcome == 0 ? rank : 0;
  for (int k = 0; k < work->rank; k++)
    work->energies[k] = fabs(work->energies[k]);
  return KF_OK;
}

/* Noise loses too little energy to each mode, and is cheaper as patches. */
static int paying_rank(const finder *work) {
  const double rows = work->rows.count, length = kf_row_length(work->rows);
  double left = 1e-4 * rows * length * work->bound * work->bound, least = INFINITY;
  for (int row = 0; row < work->rows.count; row++)
    left += work->left[row].energy;
  int best = 0;
  for (int rank = work->rank; rank >= 0; rank--) {
    const double cost = rows * log(left) + rank * COST_OF_A_VALUE * (1 + rows / length);
    best = cost < least ? rank : best;
    least = kf_smaller(cost, least);
    left += rank > 0 ? work->energies[rank - 1] : 0;
  }
  return best;
}

/* The shapes take the place of the first rows. */
static kf_status make_shapes(finder *work, int count, kf_error *error) {
  const int length = kf_row_length(work->rows), rows = work->rows.count;
  KF_TRY(KF_FROM_POOL(&work->pool, work->amounts, count * rows, error));
  for (int k = 0; k < count; k++) {
    const double *turn = work->turns + k * work->rank;
    float weights[KF_MOST_MODES], *shape = kf_row_at(work->rows, k);
    for (int j = 0; j < work->rank; j++)
      weights[j] = (float)(turn[j] / work->lengths[j]);
    memset(shape, 0, sizeof *shape * (size_t)length);
    work->loops->add_modes(work->directions, length, work->rank, weights, shape);
    work->shape_peaks[k] = work->loops->size_of(shape, length).peak;
    for (int row = 0; row < rows; row++) {
      double amount = 0;
      for (int j = 0; j < work->rank; j++)
        amount += turn[j] * work->weights[row * work->most + j];
      work->amounts[k * rows + row] = (float)amount;
    }
  }
  return KF_OK;
}

/* The errors of different modes seldom peak together, so they are added as squares. */
static int needed_rank(const finder *work, int count) {
  int needed = 0;
  for (int row = 0; row < work->rows.count; row++) {
    double room = pow(TRUNCATED * work->bound, 2) -
                  pow(kf_smaller(work->left[row].peak, SPANNED * work->bound), 2);
    int k = count - 1;
    for (; k >= needed; k--) {
      const double peak = work->amounts[k * work->rows.count + row] * work->shape_peaks[k];
      room -= peak * peak;
      if (room < 0)
        break;
    }
    needed = k + 1;
  }
  return needed;
}

static kf_status quantise(const finder *work, int count, kf_modes *modes, kf_error *error) {
  const int length = kf_row_length(work->rows), rows = work->rows.count;
  KF_TRY(KF_NEW(modes->values, (int64_t)count * length, error));
  KF_TRY(KF_NEW(modes->peaks, count, error));
  for (int k = 0; k < count; k++) {
    const double amount = work->loops->size_of(work->amounts + k * rows, rows).peak;
    const double finest = amount * sqrt(count) / (QUANTISED * work->bound);
    const double peak = kf_clamp(finest * work->shape_peaks[k], 1, INT16_MAX - 1);
    round_row(kf_row_at(work->rows, k), length, (float)(peak / work->shape_peaks[k]),
              modes->values + (int64_t)k * length);
    modes->peaks[k] = (float)peak;
  }
  modes->rank = count;
  return KF_OK;
}

/* Rounding leaves the modes not quite orthogonal. If it leaves them dependent, the last go. */
static kf_status factorise(kf_modes *modes, int length, kf_error *error) {
  KF_TRY(KF_NEW(modes->factor, modes->rank * modes->rank, error));
  for (lapack_int failed_at = 1; failed_at > 0 && modes->rank > 0;) {
    const lapack_int rank = modes->rank;
    for (int64_t i = 0; i < rank; i++)
      for (int64_t j = i; j < rank; j++)
        modes->factor[i * rank + j] =
            product_of(modes->values + i * length, modes->values + j * length, length) *
            (i == j ? 1 + 1e-9 : 1);
    LAPACK_dpotrf("L", &rank, modes->factor, &rank, &failed_at);
    modes->rank = failed_at > 0 ? failed_at - 1 : rank;
  }
  return KF_OK;
}

static kf_status find_modes(finder *work, kf_row_table rows, kf_modes *modes, kf_error *error) {
  KF_TRY(span_rows(work, rows, error));
  if (work->rank == 0)
    return KF_OK;
  KF_TRY(find_turns(work, error));
  const int paying = paying_rank(work);
  KF_TRY(make_shapes(work, paying, error));
  KF_TRY(quantise(work, needed_rank(work, paying), modes, error));
  return factorise(modes, kf_row_length(rows), error);
}

kf_status kf_find_modes(kf_row_table rows, kf_modes *modes, kf_error *error) {
  finder work;
  const kf_status status = find_modes(&work, rows, modes, error);
  kf_pool_free(&work.pool);
  return status;
}
