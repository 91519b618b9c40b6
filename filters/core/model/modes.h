/* A tile's spatial basis: a few shapes in 16-bit integers, whose weighted sums give its rows. */
#ifndef KF_MODEL_MODES_H
#define KF_MODEL_MODES_H

#include "model/words.h"

enum { KF_MOST_MODES = 64 };

/* Starts zeroed, which is a basis with no modes. */
typedef struct {
  int rank;
  int16_t *values; /* by mode */
  /* Only modes that were found, and not read, have these. */
  double *factor; /* Cholesky's, of the modes' products with each other */
  float *peaks;
} kf_modes;

/* Some steps of a tile, in units of the bound. */
typedef struct {
  float *values;
  int count, tuples, components;
} kf_row_table;

static inline int kf_row_length(kf_row_table rows) { return rows.tuples * rows.components; }

static inline float *kf_row_at(kf_row_table rows, int row) {
  return rows.values + (int64_t)row * kf_row_length(rows);
}

/* The rows' principal components, as many and as finely as bring the rows about within the bound,
   and no more than pay for themselves. The rows are overwritten. */
kf_status kf_find_modes(kf_row_table rows, kf_modes *modes, kf_error *error);

/* How many modes it would take to bring the rows within the bound. The rows are overwritten. */
kf_status kf_estimate_rank(kf_row_table rows, int *rank, kf_error *error);

/* Fills weights[row * stride + mode] by least squares. */
kf_status kf_fit_modes(const kf_modes *modes, kf_row_table rows, float *weights, int stride,
                       kf_error *error);

kf_status kf_put_modes(const kf_modes *modes, int tuples, int components, kf_bytes *words,
                       kf_error *error);
kf_status kf_take_modes(kf_word_reader *reader, int tuples, int components, kf_modes *modes,
                        kf_error *error);

void kf_modes_clear(kf_modes *modes);

#endif
