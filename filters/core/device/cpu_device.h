#ifndef KF_DEVICE_CPU_DEVICE_H
#define KF_DEVICE_CPU_DEVICE_H

#include "device/device.h"

/* All give the same bits. */
typedef enum { KF_SCALAR, KF_AVX2, KF_AVX512 } kf_instruction_set;

kf_instruction_set kf_widest_instruction_set();

/* `instructions` must be no wider than the processor's. */
kf_status kf_open_cpu(kf_instruction_set instructions, kf_device **device, kf_error *error);

#endif
