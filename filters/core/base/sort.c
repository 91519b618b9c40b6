#include "base/sort.h"

#include "base/memory.h"
#include "base/parts.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 11, BINS = 1 << DIGIT_BITS };

void kf_counts_to_places(int32_t *counts, int parts, int64_t bins, int32_t *bin_starts) {
  int32_t place = 0;
  for (int64_t bin = 0; bin < bins; bin++) {
    if (bin_starts)
      bin_starts[bin] = place;
    for (int part = 0; part < parts; part++) {
      const int32_t count = counts[part * bins + bin];
      counts[part * bins + bin] = place;
      place += count;
    }
  }
  if (bin_starts)
    bin_starts[bins] = place;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, int64_t count, int shift,
                          int32_t *places, int parts) {
  memset(places, 0, sizeof *places * BINS * (size_t)parts);
#pragma omp parallel for if (parts > 1)
  for (int64_t part = 0; part < parts; part++) {
    const kf_range range = kf_part(count, parts, (int)part);
    for (int64_t i = range.begin; i < range.end; i++)
      places[part * BINS + (int64_t)(from[i] >> shift) % BINS]++;
  }
  kf_counts_to_places(places, parts, BINS, nullptr);
#pragma omp parallel for if (parts > 1)
  for (int64_t part = 0; part < parts; part++) {
    const kf_range range = kf_part(count, parts, (int)part);
    for (int64_t i = range.begin; i < range.end; i++)
      to[places[part * BINS + (int64_t)(from[i] >> shift) % BINS]++] = from[i];
  }
}

kf_status kf_sort_by_key(uint64_t *unsorted, uint64_t *sorted, int64_t count, kf_error *error) {
  const int parts = kf_part_count(count);
  int32_t *places;
  KF_TRY(KF_NEW(places, (int64_t)parts * BINS, error));
  sort_by_digit(unsorted, sorted, count, 32, places, parts);
  sort_by_digit(sorted, unsorted, count, 32 + DIGIT_BITS, places, parts);
  sort_by_digit(unsorted, sorted, count, 32 + 2 * DIGIT_BITS, places, parts);
  free(places);
  return KF_OK;
}
