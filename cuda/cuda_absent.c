#include "cuda_device.h"

void kf_choose_gpu(int rank) {}

kf_status kf_open_cuda(kf_device **device, kf_error *error) {
  return KF_FAIL(error, KF_DEVICE_FAILED,
                 "CUDA is not available: Kineflow was built without the CUDA toolkit.");
}
