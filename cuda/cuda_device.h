#ifndef KF_CUDA_DEVICE_H
#define KF_CUDA_DEVICE_H

#include "device/device.h"

/* Makes the rank's turn among the machine's GPUs the current one. Opening reports any failure. */
void kf_choose_gpu(int rank);

/* Opens the current CUDA device, or says why there is none. */
kf_status kf_open_cuda(kf_device **device, kf_error *error);

#endif
