#include "base/pool.h"

#include "base/memory.h"

#include <stdckdint.h>
#include <stdlib.h>

struct kf_pooled_array {
  struct kf_pooled_array *earlier;
  max_align_t values[];
};

void *kf_pool_allocate(kf_pool *pool, int64_t count, size_t item_size, kf_error *error) {
  size_t bytes;
  if (ckd_mul(&bytes, count, item_size) || bytes > PTRDIFF_MAX)
    bytes = PTRDIFF_MAX;
  struct kf_pooled_array *array = kf_allocate(1, sizeof *array + bytes, error);
  if (!array)
    return nullptr;
  array->earlier = pool->latest;
  pool->latest = array;
  return array->values;
}

void kf_pool_free(kf_pool *pool) {
  while (pool->latest) {
    struct kf_pooled_array *earlier = pool->latest->earlier;
    free(pool->latest);
    pool->latest = earlier;
  }
}
