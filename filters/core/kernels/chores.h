/* The simple passes over particles or points: each does item `index` on its own. */
#ifndef KF_KERNELS_CHORES_H
#define KF_KERNELS_CHORES_H

#include "kernels/basics.h"
#include "kernels/morton.h"
#include "kernels/narrow.h"
#include "kernels/spread.h"

typedef struct {
  kf_point position;
  int32_t index;
} kf_seed;

typedef enum {
  KF_RELEASE,      /* fills `particles` from `seeds`, one release after another */
  KF_KEY_BY_PLACE, /* fills `order` with key << 32 | index; ended particles sort last */
  KF_KEY_BY_AGE,   /* the same, oldest first */
  KF_REORDER,      /* copies `particles` to `reordered` in `order` */
  KF_RETIRE,       /* ends the particles that `order` lists */
  KF_TABULATE,     /* fills `basics` and `living_count` from particles that `order` lists by age */
  KF_FIND_SPREADS, /* fills `spreads`, each from its share of `array` */
  KF_JOIN_SPREADS, /* fills `joined`, each from its share of `spreads` */
  KF_NARROW        /* fills `floats` from `array` */
} kf_chore_kind;

typedef struct {
  kf_chore_kind kind;
  int64_t count;
  kf_particle *particles, *reordered;
  uint64_t *order;
  kf_lattice lattice;
  const kf_seed *seeds;
  int32_t seed_count, ids_per_release, first_release;
  double release_interval, latest_birth;
  kf_basics basics;
  int64_t *living_count;
  kf_array array;
  kf_spread *spreads, *joined;
  int64_t spread_count;
  kf_narrowing narrowing;
  float *floats;
} kf_chore;

KF_INLINE kf_particle kf_newborn_at(kf_point position, double time, int32_t id) {
  const kf_particle particle = {
      position, time, {0, 0, 0}, INFINITY, {KF_UNLOCATED, KF_UNLOCATED}, id, KF_NEWBORN, 0, 0};
  return particle;
}

KF_INLINE kf_particle kf_newborn(const kf_chore *chore, uint32_t index) {
  const kf_seed seed = chore->seeds[index % (uint32_t)chore->seed_count];
  const int32_t release = chore->first_release + (int32_t)(index / (uint32_t)chore->seed_count);
  return kf_newborn_at(seed.position,
                       kf_smaller(release * chore->release_interval, chore->latest_birth),
                       release * chore->ids_per_release + seed.index);
}

KF_INLINE uint64_t kf_sort_key(const kf_chore *chore, const kf_particle *particle) {
  if (kf_has_ended(particle))
    return UINT32_MAX;
  if (chore->kind == KF_KEY_BY_AGE)
    return (uint64_t)particle->id;
  return kf_morton_key(kf_nearest_lattice_point(&chore->lattice, particle->position));
}

KF_INLINE bool kf_lists_living(const kf_chore *chore, uint32_t index) {
  return index < chore->count && chore->order[index] >> 32 != UINT32_MAX;
}

KF_INLINE void kf_tabulate(const kf_chore *chore, uint32_t row) {
  if (!kf_lists_living(chore, row)) {
    if (row == 0)
      *chore->living_count = 0;
    return;
  }
  if (!kf_lists_living(chore, row + 1))
    *chore->living_count = row + 1;
  const kf_particle particle = chore->particles[(uint32_t)chore->order[row]];
  kf_write_basics(&chore->basics, row, particle.position, particle.velocity, particle.time,
                  particle.id,
                  kf_origin_by_id(particle.id, chore->ids_per_release, chore->release_interval));
}

KF_INLINE void kf_do_chore(const kf_chore *chore, uint32_t index) {
  switch (chore->kind) {
  case KF_RELEASE:
    chore->particles[index] = kf_newborn(chore, index);
    break;
  case KF_KEY_BY_PLACE:
  case KF_KEY_BY_AGE:
    chore->order[index] = kf_sort_key(chore, &chore->particles[index]) << 32 | index;
    break;
  case KF_REORDER:
    chore->reordered[index] = chore->particles[(uint32_t)chore->order[index]];
    break;
  case KF_RETIRE:
    chore->particles[(uint32_t)chore->order[index]].fate = KF_OVER_POPULATION_LIMIT;
    break;
  case KF_TABULATE:
    kf_tabulate(chore, index);
    break;
  case KF_FIND_SPREADS:
    chore->spreads[index] = kf_spread_of(chore->array, index, chore->array.tuples, chore->count);
    break;
  case KF_JOIN_SPREADS:
    chore->joined[index] =
        kf_join_spreads(chore->spreads, index, chore->spread_count, chore->count);
    break;
  case KF_NARROW:
    kf_narrow_tuple(chore->array, &chore->narrowing, index, chore->floats);
    break;
  }
}

#endif
