#ifndef KF_CUDA_DEVICE_H
#define KF_CUDA_DEVICE_H

#include "device/device.h"

/* Opens the current CUDA device, or says why there is none. */
kf_status kf_open_cuda(kf_device **device, kf_error *error);

#endif
