/* A leg is the time between two steps of the data. This is all that a kernel knows of it. */
#ifndef KF_KERNELS_LEG_H
#define KF_KERNELS_LEG_H

#include "kernels/extent.h"
#include "kernels/mesh_view.h"
#include "kernels/particle.h"

enum { KF_MAX_SAMPLES = 6, KF_MAX_PERIODS = 4 };

/* Slope 0 is known from the step before. Sample s gives slope s + 1, and the last sample is the
   step's end. */
typedef struct {
  int32_t samples;
  int32_t error_order;
  float time[KF_MAX_SAMPLES];
  float weights[KF_MAX_SAMPLES][KF_MAX_SAMPLES];
  float error_weights[KF_MAX_SAMPLES + 1];
} kf_tableau;

typedef struct {
  kf_mesh_view mesh[2];
  const kf_velocity *velocity[2];
  int32_t mesh_count; /* 1 if both steps have the same cells, moving or not */

  double first_step_time, blend_rate; /* the second step weighs (t - first_step_time) * rate */
  double frozen_blend;                /* or this, if the rate is 0 */
  double begin;                       /* fixed steps count from here */
  double stop;                        /* steps are cut short here */
  double pause;                       /* a step that would pass this is left for later */
  bool hands_over;                    /* particles come from the leg before */
  int32_t attempt_budget;             /* per particle and launch, so that work can be cancelled */

  kf_tableau tableau;
  bool adaptive;
  float direction;
  double step_size, step_rate; /* of fixed steps; the second is the inverse */
  float inverse_tolerance;
  float first_stride; /* how far a new particle tries to go */
  double precision;   /* how near a seed must be to the mesh, and an end to the true exit */

  kf_twist periods[KF_MAX_PERIODS]; /* each maps a periodic boundary onto its partner */
  int32_t period_count;

  bool has_home; /* then particles outside it wait to be handed to another rank */
  kf_extent home;

  int32_t seed_count;
  double release_interval, maximum_age;
  const kf_origin *origins; /* by id; null if the id tells */
  int64_t origin_count;

  /* Is shown each particle after each attempt, on any thread, and may end it. */
  void (*observe)(void *observer, kf_particle *particle);
  void *observer;
  /* A device that cannot call it appends the particles here instead, and stops when this is full.
   */
  kf_particle *log;
  unsigned long long log_room, *logged;
} kf_leg;

KF_INLINE kf_origin kf_origin_of(const kf_leg *leg, int32_t id) {
  return leg->origins ? leg->origins[id]
                      : kf_origin_by_id(id, leg->seed_count, leg->release_interval);
}

/* What one launch did. */
typedef struct {
  unsigned long long attempts, unfinished, ended, logged;
} kf_tally;

#endif
