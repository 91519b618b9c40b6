#include "model/loops.h"

#include "device/cpu_device.h"

const kf_model_loops *kf_widest_model_loops() {
#ifdef __x86_64__
  const kf_model_loops *variants[] = {&kf_model_scalar, &kf_model_avx2, &kf_model_avx512};
  return variants[kf_widest_instruction_set()];
#else
  return &kf_model_scalar;
#endif
}
