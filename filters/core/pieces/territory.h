/* How the ranks of a team share the work of tracing. */
#ifndef KF_PIECES_TERRITORY_H
#define KF_PIECES_TERRITORY_H

#include "base/team.h"
#include "kernels/chores.h"
#include "kernels/extent.h"

typedef enum {
  KF_BY_SPACE,     /* each rank has the cells around a box of space, and the particles in it */
  KF_BY_PARTICLES, /* each has all cells, and keeps its share of the seeds */
  KF_ON_FIRST_RANK
} kf_sharing;

/* Zeroed, it stands for a single process. */
typedef struct {
  kf_team team;
  kf_sharing sharing;
  const kf_extent *homes; /* by rank; they tile all of space */
} kf_territory;

static inline bool kf_hands_particles_over(const kf_territory *territory) {
  return territory->team.size > 1 && territory->sharing == KF_BY_SPACE;
}

/* Cuts space into `count` boxes with about equally many of the samples, which it reorders. */
void kf_divide_space(kf_point *samples, int64_t sample_count, kf_extent *homes, int count);

/* The first rank for a point that is not finite. */
int kf_rank_at(const kf_territory *territory, kf_point point);

/* Whether kf_rank_at gives this rank, in a time that does not grow with the team. */
static inline bool kf_is_at_home(const kf_territory *territory, kf_point point) {
  return kf_is_finite(point) ? kf_extent_holds(&territory->homes[territory->team.rank], point)
                             : kf_rank_at(territory, point) == territory->team.rank;
}

/* For ranks that do not share by space. Moves this rank's seeds to the front, and returns their
   number. */
int32_t kf_keep_own_seeds(const kf_territory *territory, kf_seed *seeds, int32_t count);

#endif
