/* Takes the local quantities at a particle. Arrays are taken as the velocity is. Integers are
   labels: they come from the nearest node and step, and are never blended. */
#ifndef KF_PATHS_SAMPLING_H
#define KF_PATHS_SAMPLING_H

#include "kernels/leg.h"
#include "paths/quantities.h"

/* The present leg, in host memory. */
typedef struct {
  const kf_quantities *quantities;
  const kf_leg *leg;
  kf_step *const *steps;
} kf_meter;

/* Leaves the other quantities as they are. */
void kf_sample_particle(const kf_meter *meter, const kf_particle *particle, kf_value *values);

#endif
