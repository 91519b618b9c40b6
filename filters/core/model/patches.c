#include "model/patches.h"

#include <stdlib.h>

/* The code of a value that follows the codes in full. */
static constexpr int32_t EXACT = INT32_MIN;
enum { LARGEST_CODE = 1 << 30, HEADER_WORDS = 2 };

/* A quantum is a little under twice the bound, which leaves room for rounding the result. */
static constexpr double BOUNDS_IN_A_QUANTUM = 1.97;

static double quantum_of(const kf_slab *slab, double bound) {
  return BOUNDS_IN_A_QUANTUM * bound / sqrt(slab->components);
}

/* What would just cross zero stops there, so arrays that are never negative need no more. */
static double patched(bool is_double, double value, int32_t code, double quantum) {
  const double sum = value + code * quantum;
  const double result = sum < 0 && sum >= -quantum / 2 && value >= 0 ? 0 : sum;
  return is_double ? result : (float)result;
}

static double gap_between(double a, double b) {
  return a == b || (isnan(a) && isnan(b)) ? 0 : kf_finite_or_f64(fabs(a - b), INFINITY);
}

static int32_t code_for(bool is_double, double truth, double value, double quantum) {
  const double steps = rint((truth - value) / quantum);
  if (gap_between(truth, value) == 0)
    return 0;
  if (!(fabs(steps) < LARGEST_CODE))
    return EXACT;
  const double result = patched(is_double, value, (int32_t)steps, quantum);
  if (result < 0 && truth >= 0)
    return EXACT;
  return fabs(result - truth) <= quantum / BOUNDS_IN_A_QUANTUM ? (int32_t)steps : EXACT;
}

void kf_find_codes(const kf_slab *slab, int tuples, double bound, const void *truth,
                   const void *rebuilt, int32_t *codes) {
  const bool is_double = slab->is_double;
  const double quantum = quantum_of(slab, bound);
  const int components = slab->components;
  for (int first = 0; first < tuples * components; first += components) {
    double squared = 0;
    for (int i = first; i < first + components; i++)
      squared +=
          pow(gap_between(kf_value_in(truth, is_double, i), kf_value_in(rebuilt, is_double, i)), 2);
    for (int i = first; i < first + components && squared >= bound * bound; i++)
      codes[i] = code_for(is_double, kf_value_in(truth, is_double, i),
                          kf_value_in(rebuilt, is_double, i), quantum);
  }
}

static kf_status list_words(const kf_slab *slab, double bound, const char *truth,
                            const int32_t *codes, kf_bytes *words, kf_error *error) {
  const kf_items items = kf_slab_items(slab);
  const double quantum = quantum_of(slab, bound);
  KF_TRY(kf_append(words, &quantum, sizeof quantum, error));
  KF_TRY(kf_append(words, codes, sizeof *codes * (size_t)items.count, error));
  for (int64_t i = 0; i < items.count; i++)
    if (codes[i] == EXACT)
      KF_TRY(kf_append(words, truth + i * items.size, (size_t)items.size, error));
  return KF_OK;
}

kf_status kf_pack_patch(const kf_slab *slab, double bound, const void *truth, const int32_t *codes,
                        kf_bytes *frame, kf_error *error) {
  const size_t plain_bytes = kf_slab_bytes(slab, slab->tuples);
  kf_bytes words = {};
  kf_status status = list_words(slab, bound, truth, codes, &words, error);
  if (status == KF_OK)
    status = kf_pack_words(words, frame, error);
  /* The decoder tells plain values by their size. */
  const bool is_ambiguous = words.size == plain_bytes;
  if (status == KF_OK && (is_ambiguous || frame->size > plain_bytes / 2)) {
    status = kf_compress(truth, kf_slab_items(slab), &words, error);
    if (is_ambiguous || words.size < frame->size) {
      const kf_bytes larger = *frame;
      *frame = words;
      words = larger;
    }
  }
  free(words.data);
  return status;
}

static kf_status apply_words(const kf_slab *slab, kf_word_reader *reader, void *values,
                             kf_error *error) {
  const kf_items items = kf_slab_items(slab);
  const bool is_double = slab->is_double;
  double quantum;
  int32_t *codes, *exact;
  KF_TRY(kf_take_double(reader, &quantum, error));
  KF_TRY(kf_take_words(reader, items.count, &codes, error));
  for (int64_t i = 0; i < items.count; i++) {
    if (codes[i] == EXACT) {
      KF_TRY(kf_take_words(reader, items.size / 4, &exact, error));
      memcpy((char *)values + i * items.size, exact, (size_t)items.size);
    } else if (codes[i] != 0) {
      kf_set_value(values, is_double, i,
                   patched(is_double, kf_value_in(values, is_double, i), codes[i], quantum));
    }
  }
  return KF_OK;
}

kf_status kf_apply_patch(const kf_slab *slab, kf_span frame, void *values, kf_error *error) {
  const kf_items items = kf_slab_items(slab);
  size_t size;
  KF_TRY(kf_unpacked_size(frame, &size, error));
  if (size == kf_slab_bytes(slab, slab->tuples))
    return kf_decompress(frame, items, values, error);
  kf_word_reader reader = {};
  kf_status status = kf_unpack_words(frame, HEADER_WORDS + 3 * items.count, &reader, error);
  if (status == KF_OK)
    status = apply_words(slab, &reader, values, error);
  free(reader.words);
  return status;
}
