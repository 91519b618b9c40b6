#include "mesh/morton_sort.h"

#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "kernels/morton.h"

#include <stdlib.h>

static int compare_nodes(const void *first, const void *second) {
  const kf_node *a = first, *b = second;
  if (kf_morton_before(*a, *b))
    return -1;
  return kf_morton_before(*b, *a) ? 1 : a->source - b->source;
}

/* With the order settled by position alone, blocks that repeat a face split it alike. */
static void order_equal_keys(const uint64_t *keys, kf_node *nodes, int32_t count) {
#pragma omp parallel for schedule(dynamic, 4096) if (count > KF_WORTH_THREADS)
  for (int32_t begin = 0; begin < count; begin++) {
    if (begin > 0 && keys[begin - 1] >> 32 == keys[begin] >> 32)
      continue;
    int32_t end = begin + 1;
    while (end < count && keys[end] >> 32 == keys[begin] >> 32)
      end++;
    if (end - begin > 1)
      qsort(nodes + begin, (size_t)(end - begin), sizeof *nodes, compare_nodes);
  }
}

static kf_status sort(kf_node **nodes, int32_t count, uint64_t *keys, kf_error *error) {
  const kf_node *unordered = *nodes;
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++)
    keys[count + i] = (uint64_t)kf_morton_key(unordered[i]) << 32 | (uint32_t)i;
  KF_TRY(kf_sort_by_key(keys + count, keys, count, error));
  kf_node *ordered;
  KF_TRY(KF_NEW(ordered, count, error));
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++)
    ordered[i] = unordered[(uint32_t)keys[i]];
  order_equal_keys(keys, ordered, count);
  free(*nodes);
  *nodes = ordered;
  return KF_OK;
}

kf_status kf_morton_sort(kf_node **nodes, int32_t count, kf_error *error) {
  uint64_t *keys;
  KF_TRY(KF_NEW(keys, 2 * (int64_t)count, error));
  const kf_status status = sort(nodes, count, keys, error);
  free(keys);
  return status;
}
