#include "base/memory.h"

#include "base/parts.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *kf_allocate(int64_t count, size_t item_size, kf_error *error) {
  size_t bytes;
  const bool is_absurd = ckd_mul(&bytes, count > 0 ? count : 1, item_size) || bytes > PTRDIFF_MAX;
  const int huge = bytes >= HUGE_PAGE;
  void *memory = nullptr;
  if (is_absurd || posix_memalign(&memory, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0) {
    kf_describe(error, "Out of memory: could not get another %.1f MB.",
                (double)count * (double)item_size / 1e6);
    return nullptr;
  }
  /* Faulting in small pages costs more than filling them. */
  if (huge)
    (void)madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void *kf_allocate_zeroed(int64_t count, size_t item_size, kf_error *error) {
  void *memory = kf_allocate(count, item_size, error);
  return memory ? memset(memory, 0, (size_t)count * item_size) : nullptr;
}

kf_status kf_grow(void *pointer_to_items, int count, int *room, size_t item_size, kf_error *error) {
  if (count < *room)
    return KF_OK;
  void *items, *grown = kf_allocate(2 * count + 8, item_size, error);
  if (!grown)
    return KF_OUT_OF_MEMORY;
  memcpy(&items, pointer_to_items, sizeof items);
  kf_copy(grown, items, (size_t)count * item_size);
  free(items);
  memcpy(pointer_to_items, &grown, sizeof grown);
  *room = 2 * count + 8;
  return KF_OK;
}

kf_status kf_count_up(int64_t count, int32_t first, int32_t step, int32_t **values,
                      kf_error *error) {
  int32_t *list;
  KF_TRY(KF_NEW(list, count, error));
#pragma omp parallel for if (count > 16 * KF_WORTH_THREADS)
  for (int32_t i = 0; i < (int32_t)count; i++)
    list[i] = first + i * step;
  *values = list;
  return KF_OK;
}

void kf_copy(void *to, const void *from, size_t bytes) {
  const int parts = kf_part_count((int64_t)bytes / CACHE_LINE);
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++) {
    const kf_range range = kf_part((int64_t)bytes, parts, part);
    if (range.end > range.begin)
      memcpy((char *)to + range.begin, (const char *)from + range.begin,
             (size_t)(range.end - range.begin));
  }
}
