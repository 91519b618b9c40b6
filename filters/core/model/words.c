#include "model/words.h"

#include "base/memory.h"

#include <string.h>

enum { HIGHEST_ORDER = 2, JUDGED_WORDS = 192 };

kf_status kf_put_word(kf_bytes *words, int32_t word, kf_error *error) {
  return kf_append(words, &word, sizeof word, error);
}

int32_t *kf_begin_sequence(kf_bytes *words, int count, kf_error *error) {
  int32_t *room = kf_extend(words, sizeof *room * ((size_t)count + 1), error);
  return room ? room + 1 : nullptr;
}

static int bits_of(int64_t value) { return 63 - __builtin_clrsbll(2 * value) + (value < 0); }

static int cheapest_order(const int32_t *sequence, int count) {
  int bits[HIGHEST_ORDER + 1] = {}, order = 0;
  const int stride = count / JUDGED_WORDS | 1;
  for (int i = 0; i < count; i += stride) {
    const int64_t last = i > 0 ? sequence[i - 1] : 0, before = i > 1 ? sequence[i - 2] : 0;
    bits[0] += bits_of(sequence[i]);
    bits[1] += bits_of(sequence[i] - last);
    bits[2] += bits_of(sequence[i] - 2 * last + before);
  }
  for (int other = 1; other <= HIGHEST_ORDER; other++)
    order = bits[other] < bits[order] ? other : order;
  return order;
}

void kf_end_sequence(int32_t *sequence, int count) {
  const int order = sequence[-1] = cheapest_order(sequence, count);
  uint32_t *wrapping = (uint32_t *)sequence;
  for (int turn = 0; turn < order; turn++)
    for (int i = count - 1; i > 0; i--)
      wrapping[i] -= wrapping[i - 1];
}

static kf_items as_words(size_t bytes) {
  return (kf_items){(int64_t)(bytes / sizeof(int32_t)), sizeof(int32_t), 0};
}

kf_status kf_pack_words(kf_bytes words, kf_bytes *frame, kf_error *error) {
  return kf_compress(words.data, as_words(words.size), frame, error);
}

kf_status kf_unpack_words(kf_span frame, int64_t most, kf_word_reader *reader, kf_error *error) {
  size_t size;
  KF_TRY(kf_unpacked_size(frame, &size, error));
  const kf_items items = as_words(size);
  if (items.count > most)
    return KF_DAMAGED(error, "a compressed part claims an absurd size");
  KF_TRY(KF_NEW(reader->words, items.count, error));
  reader->count = items.count;
  return kf_decompress(frame, items, reader->words, error);
}

kf_status kf_take_words(kf_word_reader *reader, int64_t count, int32_t **words, kf_error *error) {
  if (count > reader->count - reader->taken)
    return KF_DAMAGED(error, "a part ends too early");
  *words = reader->words + reader->taken;
  reader->taken += count;
  return KF_OK;
}

kf_status kf_take_word(kf_word_reader *reader, int low, int high, int *word, kf_error *error) {
  int32_t *taken;
  KF_TRY(kf_take_words(reader, 1, &taken, error));
  if (*taken < low || *taken > high)
    return KF_DAMAGED(error, "a number is out of its range");
  *word = *taken;
  return KF_OK;
}

kf_status kf_take_double(kf_word_reader *reader, double *value, kf_error *error) {
  int32_t *taken;
  KF_TRY(kf_take_words(reader, 2, &taken, error));
  memcpy(value, taken, sizeof *value);
  return KF_OK;
}

kf_status kf_take_sequence(kf_word_reader *reader, int count, int32_t **sequence, kf_error *error) {
  int order;
  KF_TRY(kf_take_word(reader, 0, HIGHEST_ORDER, &order, error));
  KF_TRY(kf_take_words(reader, count, sequence, error));
  uint32_t *wrapping = (uint32_t *)*sequence;
  for (int turn = 0; turn < order; turn++)
    for (int i = 1; i < count; i++)
      wrapping[i] += wrapping[i - 1];
  return KF_OK;
}
