/* The simple passes over particles or points: each does item `index` on its own. */
#ifndef KF_KERNELS_CHORES_H
#define KF_KERNELS_CHORES_H

#include "kernels/morton.h"
#include "kernels/particle.h"

typedef struct {
  kf_point position;
  int32_t index;
} kf_seed;

typedef enum {
  KF_RELEASE,        /* fills `particles` from `seeds`, one release after another */
  KF_KEY_BY_PLACE,   /* fills `order` with key << 32 | index; ended particles sort last */
  KF_KEY_BY_AGE,     /* the same, oldest first */
  KF_REORDER,        /* copies `particles` to `reordered` in `order` */
  KF_RETIRE,         /* ends the particles that `order` lists */
  KF_DRAW_PARTICLES, /* fills `vertices` from the particles that `order` lists */
  KF_DRAW_FLOATS,    /* fills `vertices` from `coordinates` */
  KF_DRAW_DOUBLES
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
  const void *coordinates;
  float *vertices;
  double origin[3]; /* of the vertices */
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

KF_INLINE void kf_set_vertex(const kf_chore *chore, uint32_t index, kf_point position) {
  float *vertex = chore->vertices + 3 * (size_t)index;
  vertex[0] = (float)(position.x - chore->origin[0]);
  vertex[1] = (float)(position.y - chore->origin[1]);
  vertex[2] = (float)(position.z - chore->origin[2]);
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
  case KF_DRAW_PARTICLES:
    kf_set_vertex(chore, index, chore->particles[(uint32_t)chore->order[index]].position);
    break;
  case KF_DRAW_FLOATS: {
    const float *point = (const float *)chore->coordinates + 3 * (size_t)index;
    kf_set_vertex(chore, index, kf_xyz(point[0], point[1], point[2]));
    break;
  }
  case KF_DRAW_DOUBLES:
    kf_set_vertex(chore, index, ((const kf_point *)chore->coordinates)[index]);
    break;
  }
}

#endif
