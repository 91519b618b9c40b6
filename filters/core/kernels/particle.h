#ifndef KF_KERNELS_PARTICLE_H
#define KF_KERNELS_PARTICLE_H

#include "kernels/point.h"

/* The positive values are the EndReason that users see. */
typedef enum {
  KF_NEWBORN = -1, /* released or wrapped round, and without a velocity yet */
  KF_ALIVE = 0,
  KF_LEFT_DOMAIN = 1,
  KF_SEED_OUTSIDE = 2,
  KF_REACHED_MAXIMUM_AGE = 3,
  KF_OVER_POPULATION_LIMIT = 4,
  KF_INVALID_VELOCITY = 5,
  KF_STALLED = 6,
  KF_REACHED_MAXIMUM_LENGTH = 7
} kf_fate;

/* One cache line. Times in the kernels are elapsed times: they start at 0 and grow, whichever the
   direction of tracing. */
typedef struct {
  alignas(16) kf_point position;
  double time;
  float velocity[3]; /* at the position; the next step's first slope */
  float step;        /* the longest step to try next */
  int32_t cell[2];   /* in the leg's two meshes */
  int32_t id;        /* release * seed count + seed, unless the leg lists origins */
  int8_t fate;
  int8_t last_crossing; /* of a periodic boundary, until a step has followed it */
  uint16_t setbacks;    /* steps in this leg that had to be tried again */
} kf_particle;

/* Where and when a particle set out. One that was put between two others takes their mean. */
typedef struct {
  double birth;
  double coordinate; /* along the seed curve */
  int32_t seed, release;
} kf_origin;

KF_INLINE kf_origin kf_origin_by_id(int32_t id, int32_t ids_per_release, double release_interval) {
  const int32_t release = id / ids_per_release;
  const kf_origin origin = {release * release_interval, 0, id - release * ids_per_release, release};
  return origin;
}

KF_INLINE bool kf_has_ended(const kf_particle *particle) { return particle->fate > KF_ALIVE; }

#endif
