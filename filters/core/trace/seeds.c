#include "trace/seeds.h"

#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "mesh/bounds.h"

#include <stdlib.h>

enum { BOUNDS_SAMPLES = 4096 };

static kf_point seed_at(const kf_array *lists, int64_t index) {
  while (index >= lists->tuples)
    index -= lists++->tuples;
  return kf_vector_at(*lists, index);
}

/* Only speed depends on the order, so a sample of the seeds gives bounds that are good enough. */
static kf_lattice lattice_over(const kf_array *lists, int32_t count) {
  kf_point low = kf_xyz(INFINITY, INFINITY, INFINITY), high = kf_times(low, -1);
  for (int64_t i = 0; i < count; i += count / BOUNDS_SAMPLES + 1) {
    const kf_point seed = seed_at(lists, i);
    low = kf_xyz(fmin(low.x, seed.x), fmin(low.y, seed.y), fmin(low.z, seed.z));
    high = kf_xyz(fmax(high.x, seed.x), fmax(high.y, seed.y), fmax(high.z, seed.z));
  }
  const kf_point size = kf_minus(high, low);
  return (kf_lattice){low, KF_LATTICE_SIZE / fmax(size.x, fmax(size.y, size.z))};
}

static int32_t list_seeds_at_home(const kf_array *lists, int32_t total,
                                  const kf_territory *territory, uint64_t *indices) {
  int32_t count = 0;
  for (int32_t i = 0; i < total; i++) {
    indices[count] = (uint64_t)i;
    count += kf_is_at_home(territory, seed_at(lists, i));
  }
  return count;
}

static kf_status fill(const kf_array *lists, int32_t total, const kf_territory *territory,
                      uint64_t *keys, kf_seed **seeds, int32_t *kept, kf_error *error) {
  const kf_lattice lattice = lattice_over(lists, total);
  const bool has_home = kf_hands_particles_over(territory);
  const int32_t count = has_home ? list_seeds_at_home(lists, total, territory, keys) : total;
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++) {
    const int32_t seed = has_home ? (int32_t)keys[i] : i;
    const uint64_t key = kf_morton_key(kf_nearest_lattice_point(&lattice, seed_at(lists, seed)));
    keys[(int64_t)count + i] = key << 32 | (uint32_t)seed;
  }
  KF_TRY(kf_sort_by_key(keys + count, keys, count, error));
  KF_TRY(KF_NEW(*seeds, count, error));
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++)
    (*seeds)[i] = (kf_seed){seed_at(lists, (int32_t)keys[i]), (int32_t)keys[i]};
  *kept = has_home ? count : kf_keep_own_seeds(territory, *seeds, count);
  return KF_OK;
}

kf_status kf_order_seeds(const kf_array *lists, int list_count, const kf_territory *territory,
                         kf_seed **seeds, int32_t *own_count, int32_t *count, kf_error *error) {
  int64_t total = 0;
  for (int i = 0; i < list_count; i++)
    total += lists[i].tuples;
  if (total == 0)
    return KF_FAIL(error, KF_BAD_INPUT, "There are no seeds: the seed source has no points.");
  if (total > INT32_MAX)
    return KF_FAIL(error, KF_BAD_INPUT, "There are %lld seeds; the limit is %d.", (long long)total,
                   INT32_MAX);
  *count = (int32_t)total;
  uint64_t *keys;
  KF_TRY(KF_NEW(keys, 2 * total, error));
  const kf_status status = fill(lists, *count, territory, keys, seeds, own_count, error);
  free(keys);
  return status;
}
