/* The arrays that every table of particles has. */
#ifndef KF_KERNELS_BASICS_H
#define KF_KERNELS_BASICS_H

#include "kernels/array.h"
#include "kernels/particle.h"

typedef enum { KF_POSITIONS, KF_VELOCITIES, KF_AGES, KF_IDS, KF_SEEDS, KF_RELEASES } kf_basic;
enum { KF_BASIC_COUNT = KF_RELEASES + 1 };

typedef struct {
  void *of[KF_BASIC_COUNT];
} kf_basics;

static inline kf_array kf_basic_array(const kf_basics *basics, kf_basic basic, int64_t rows) {
  const kf_type type = basic >= KF_IDS          ? KF_INT32
                       : basic == KF_VELOCITIES ? KF_FLOAT32
                                                : KF_FLOAT64;
  const kf_array array = {basics->of[basic], type, basic <= KF_VELOCITIES ? 3 : 1, rows};
  return array;
}

KF_INLINE void kf_write_basics(const kf_basics *basics, int64_t row, kf_point position,
                               const float velocity[3], double time, int32_t id, kf_origin origin) {
  ((kf_point *)basics->of[KF_POSITIONS])[row] = position;
  for (int axis = 0; axis < 3; axis++)
    ((float *)basics->of[KF_VELOCITIES])[3 * row + axis] = velocity[axis];
  ((double *)basics->of[KF_AGES])[row] = kf_larger(time - origin.birth, 0);
  ((int32_t *)basics->of[KF_IDS])[row] = id;
  ((int32_t *)basics->of[KF_SEEDS])[row] = origin.seed;
  ((int32_t *)basics->of[KF_RELEASES])[row] = origin.release;
}

#endif
