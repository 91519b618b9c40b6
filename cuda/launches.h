/* The kernels as the host code, which is C, calls them. Each only queues its work. */
#ifndef KF_CUDA_LAUNCHES_H
#define KF_CUDA_LAUNCHES_H

#include "kernels/chores.h"
#include "kernels/leg.h"
#include "kernels/spline.h"

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if this build has no code for the device. */
cudaError_t kf_check_kernels();

/* Adds to `tally`. `backlog` starts with a 0, and has room for `count` more. */
cudaError_t kf_launch_advance(const kf_leg *leg, kf_particle *particles, int64_t count,
                              unsigned *backlog, kf_tally *tally, cudaStream_t stream);
cudaError_t kf_launch_chore(const kf_chore *chore, cudaStream_t stream);
cudaError_t kf_launch_blend(const kf_blend_job *job, cudaStream_t stream);

/* With no `scratch`, only sets how many bytes of it are needed. */
cudaError_t kf_launch_sort(void *scratch, size_t *scratch_bytes, const uint64_t *unsorted,
                           uint64_t *sorted, int64_t count, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
