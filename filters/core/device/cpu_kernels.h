#ifndef KF_DEVICE_CPU_KERNELS_H
#define KF_DEVICE_CPU_KERNELS_H

#include "kernels/leg.h"
#include "kernels/particle.h"

/* cpu_batch.c, compiled once for each instruction set. */
typedef kf_tally kf_advance_function(const kf_leg *leg, kf_particle *particles, int count);
kf_advance_function kf_advance_scalar, kf_advance_avx2, kf_advance_avx512;

void kf_attempt_carefully_on_cpu(const kf_leg *leg, kf_particle *particle, int part, double end);

#endif
