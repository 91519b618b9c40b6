/* Decides how long each step of a particle is, and books its result. */
#ifndef KF_KERNELS_STEPPER_H
#define KF_KERNELS_STEPPER_H

#include "kernels/leg.h"
#include "kernels/particle.h"

/* Times in files are rounded, so a step may stretch by this much rather than leave a sliver. */
#define KF_STEP_STRETCH 1e-4

KF_INLINE void kf_enter_leg(const kf_leg *leg, kf_particle *particle) {
  if (!leg->hands_over || particle->fate != KF_ALIVE)
    return;
  particle->cell[0] = particle->cell[1];
  if (leg->mesh_count == 2)
    particle->cell[1] = KF_UNLOCATED;
  particle->setbacks = 0;
}

KF_INLINE double kf_time_of_death(const kf_leg *leg, const kf_particle *particle) {
  return kf_origin_of(leg, particle->id).birth + leg->maximum_age;
}

/* Finds when the particle's next step ends, or returns false if it has none in this launch. The
   first step has length zero: it finds the cell and the velocity. */
KF_INLINE bool kf_time_step(const kf_leg *leg, const kf_particle *particle, double *end) {
  *end = particle->time;
  if (particle->fate != KF_ALIVE || particle->time >= leg->stop)
    return particle->fate == KF_NEWBORN;
  double length = particle->step, planned = particle->time + length;
  if (!leg->adaptive) {
    const int64_t done =
        (int64_t)((particle->time - leg->begin) * leg->step_rate + KF_STEP_STRETCH);
    planned = kf_smaller(planned, leg->begin + (double)(done + 1) * leg->step_size);
    length = planned - particle->time;
  }
  if (planned + KF_STEP_STRETCH * length >= leg->stop)
    planned = leg->stop;
  if (leg->maximum_age > 0)
    planned = kf_smaller(planned, kf_time_of_death(leg, particle));
  *end = planned;
  return planned <= leg->pause;
}

KF_INLINE bool kf_is_abroad(const kf_leg *leg, const kf_particle *particle) {
  return leg->has_home && particle->fate == KF_ALIVE &&
         !kf_extent_holds(&leg->home, particle->position);
}

KF_INLINE bool kf_plan_step(const kf_leg *leg, const kf_particle *particle, double *end) {
  return kf_time_step(leg, particle, end) && !kf_is_abroad(leg, particle);
}

KF_INLINE void kf_retry_shorter(kf_particle *particle, double end, double factor) {
  particle->step = (float)((end - particle->time) * factor);
  if (++particle->setbacks == UINT16_MAX || !(particle->time + particle->step > particle->time))
    particle->fate = KF_STALLED;
}

/* After the particle got its new position and velocity. */
KF_INLINE void kf_complete_step(const kf_leg *leg, kf_particle *particle, double end,
                                float growth) {
  if (!leg->adaptive) {
    particle->step = INFINITY;
  } else if (particle->fate == KF_NEWBORN) {
    const double speed = kf_length(kf_widen(particle->velocity));
    particle->step = speed > 0 ? (float)(leg->first_stride / speed) : INFINITY;
  } else {
    /* A step that was cut short says little about the next. */
    const float grown = (float)(end - particle->time) * growth;
    if (growth < 1 || grown > particle->step || particle->step == INFINITY)
      particle->step = grown;
  }
  if (particle->fate == KF_ALIVE)
    particle->last_crossing = 0;
  const bool is_stuck = particle->fate == KF_ALIVE && !(end > particle->time);
  particle->fate = is_stuck ? KF_STALLED : KF_ALIVE;
  particle->time = end;
  if (leg->maximum_age > 0 && end >= kf_time_of_death(leg, particle) - 1e-6 * leg->maximum_age)
    particle->fate = KF_REACHED_MAXIMUM_AGE;
}

#endif
