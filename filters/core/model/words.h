/* Bases, windows and patches are lists of 32-bit integers, most of them small. */
#ifndef KF_MODEL_WORDS_H
#define KF_MODEL_WORDS_H

#include "model/packing.h"

kf_status kf_put_word(kf_bytes *words, int32_t word, kf_error *error);

/* Returns room for a sequence, or null. Once it is filled, ending it turns it into differences of
   the order that makes them smallest. */
int32_t *kf_begin_sequence(kf_bytes *words, int count, kf_error *error);
void kf_end_sequence(int32_t *sequence, int count);

kf_status kf_pack_words(kf_bytes words, kf_bytes *frame, kf_error *error);

/* Starts zeroed. `words` is given back with free(). */
typedef struct {
  int32_t *words;
  int64_t count, taken;
} kf_word_reader;

kf_status kf_unpack_words(kf_span frame, int64_t most, kf_word_reader *reader, kf_error *error);

/* These fail at the end of the words. */
kf_status kf_take_words(kf_word_reader *reader, int64_t count, int32_t **words, kf_error *error);
kf_status kf_take_word(kf_word_reader *reader, int low, int high, int *word, kf_error *error);
kf_status kf_take_double(kf_word_reader *reader, double *value, kf_error *error);
kf_status kf_take_sequence(kf_word_reader *reader, int count, int32_t **sequence, kf_error *error);

#endif
