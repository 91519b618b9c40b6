#include "model/modes.h"

#include "base/memory.h"
#include "model/loops.h"

#include <lapack.h>
#include <stdlib.h>

kf_status kf_fit_modes(const kf_modes *modes, kf_row_table rows, float *weights, int stride,
                       kf_error *error) {
  const int length = kf_row_length(rows);
  const lapack_int rank = modes->rank, count = rows.count;
  if (rank == 0)
    return KF_OK;
  for (int k = 0; k < rank; k++)
    kf_widest_model_loops()->project(modes->values + (int64_t)k * length, length, rows.values,
                                     rows.count, weights + k, stride);
  double *solved;
  KF_TRY(KF_NEW(solved, rank * count, error));
  for (int row = 0; row < count; row++)
    for (int k = 0; k < rank; k++)
      solved[row * rank + k] = weights[row * stride + k];
  lapack_int outcome;
  LAPACK_dpotrs("L", &rank, &count, modes->factor, &rank, solved, &rank, &outcome);
  for (int row = 0; row < count; row++)
    for (int k = 0; k < rank; k++)
      weights[row * stride + k] = (float)solved[row * rank + k];
  free(solved);
  return KF_OK;
}

kf_status kf_put_modes(const kf_modes *modes, int tuples, int components, kf_bytes *words,
                       kf_error *error) {
  KF_TRY(kf_put_word(words, modes->rank, error));
  for (int64_t k = 0; k < modes->rank; k++) {
    for (int c = 0; c < components; c++) {
      const int16_t *from = modes->values + k * tuples * components + c;
      int32_t *sequence = kf_begin_sequence(words, tuples, error);
      if (!sequence)
        return KF_OUT_OF_MEMORY;
      for (int64_t tuple = 0; tuple < tuples; tuple++)
        sequence[tuple] = from[tuple * components];
      kf_end_sequence(sequence, tuples);
    }
  }
  return KF_OK;
}

kf_status kf_take_modes(kf_word_reader *reader, int tuples, int components, kf_modes *modes,
                        kf_error *error) {
  const int64_t length = (int64_t)tuples * components, fitting = reader->count / length;
  KF_TRY(kf_take_word(reader, 0, fitting < KF_MOST_MODES ? (int)fitting : KF_MOST_MODES,
                      &modes->rank, error));
  if (modes->rank > 0)
    KF_TRY(KF_NEW(modes->values, modes->rank * length, error));
  for (int k = 0; k < modes->rank; k++) {
    for (int c = 0; c < components; c++) {
      int16_t *to = modes->values + k * length + c;
      int32_t *sequence;
      KF_TRY(kf_take_sequence(reader, tuples, &sequence, error));
      for (int64_t tuple = 0; tuple < tuples; tuple++)
        to[tuple * components] = (int16_t)sequence[tuple];
    }
  }
  return KF_OK;
}

void kf_modes_clear(kf_modes *modes) {
  free(modes->values);
  free(modes->factor);
  free(modes->peaks);
  *modes = (kf_modes){};
}
