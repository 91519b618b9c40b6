/* The careful attempt has one lane, so it cannot share a translation unit with the wide kernels. */
#include "device/cpu_kernels.h"
#include "kernels/careful_attempt.h"

void kf_attempt_carefully_on_cpu(const kf_leg *leg, kf_particle *particle, int part, double end) {
  kf_attempt_carefully(leg, particle, part, end);
}
