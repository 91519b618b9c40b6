#include "launches.h"

#include "kernels/thread.h"

#include <algorithm>
#include <cub/device/device_radix_sort.cuh>

namespace {

constexpr int BLOCK = 128;
/* Enough to fill any GPU, and few enough to cost nothing when they find no work. */
constexpr unsigned MOST_SECOND_BLOCKS = 2048;

unsigned blocks_for(int64_t count) { return static_cast<unsigned>((count + BLOCK - 1) / BLOCK); }

/* Every thread of the warp must call this. */
__device__ void add_for_warp(unsigned long long *total, unsigned value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(0xffffffffU, value, distance);
  if (threadIdx.x % 32 == 0 && value > 0)
    atomicAdd(total, value);
}

template <int Meshes, bool MayMove, int Samples, kf_walk_mode Mode>
__global__ void __launch_bounds__(BLOCK, Meshes == 1 && !MayMove ? 4 : 3)
    first_pass(const __grid_constant__ kf_leg leg, kf_particle *particles, unsigned count,
               unsigned *backlog, kf_tally *tally) {
  const unsigned index = blockIdx.x * BLOCK + threadIdx.x;
  unsigned attempts = 0, ended = 0;
  if (index < count) {
    kf_particle particle = particles[index];
    attempts = kf_first_pass(&leg, {Meshes, Samples, Mode, MayMove}, &particle);
    particles[index] = particle;
    ended = kf_has_ended(&particle);
    if (double end; kf_plan_step(&leg, &particle, &end))
      backlog[1 + atomicAdd(backlog, 1)] = index;
  }
  add_for_warp(&tally->attempts, attempts);
  add_for_warp(&tally->ended, ended);
}

/* Its particles come from a list, so that its slow threads fill whole warps. */
__global__ void __launch_bounds__(BLOCK, 1)
    second_pass(const __grid_constant__ kf_leg leg, kf_particle *particles, const unsigned *backlog,
                kf_tally *tally) {
  for (unsigned first = blockIdx.x * BLOCK; first < backlog[0]; first += gridDim.x * BLOCK) {
    kf_tally own = {0, 0, 0, 0};
    if (first + threadIdx.x < backlog[0])
      own = kf_second_pass(&leg, &particles[backlog[1 + first + threadIdx.x]]);
    add_for_warp(&tally->attempts, static_cast<unsigned>(own.attempts));
    add_for_warp(&tally->unfinished, static_cast<unsigned>(own.unfinished));
    add_for_warp(&tally->ended, static_cast<unsigned>(own.ended));
  }
}

__global__ void __launch_bounds__(BLOCK) chore_pass(const __grid_constant__ kf_chore chore) {
  const unsigned index = blockIdx.x * BLOCK + threadIdx.x;
  if (index < chore.count)
    kf_do_chore(&chore, index);
}

/* Several values a thread keep enough loads in flight to fill the memory bus. */
constexpr int BLENDS_PER_THREAD = 4;

template <bool IsDouble>
__global__ void __launch_bounds__(BLOCK) blend_pass(const __grid_constant__ kf_blend_job job) {
  const int64_t first = int64_t{blockIdx.x} * BLOCK * BLENDS_PER_THREAD + threadIdx.x;
  double values[BLENDS_PER_THREAD];
#pragma unroll
  for (int i = 0; i < BLENDS_PER_THREAD; i++)
    values[i] = kf_blend_value(&job, IsDouble, min(first + int64_t{i} * BLOCK, job.count - 1));
#pragma unroll
  for (int i = 0; i < BLENDS_PER_THREAD; i++)
    if (first + int64_t{i} * BLOCK < job.count)
      kf_set_value(job.result, IsDouble, first + int64_t{i} * BLOCK, values[i]);
}

template <int Meshes, bool MayMove, int Samples> auto first_pass_for(bool adaptive) {
  return adaptive ? first_pass<Meshes, MayMove, Samples, KF_FOLLOW_AND_MEASURE>
                  : first_pass<Meshes, MayMove, Samples, KF_FOLLOW>;
}

template <int Meshes, bool MayMove> auto first_pass_for(const kf_leg &leg) {
  switch (leg.tableau.samples) {
  case 1:
    return first_pass_for<Meshes, MayMove, 1>(leg.adaptive);
  case 3:
    return first_pass_for<Meshes, MayMove, 3>(leg.adaptive);
  case 4:
    return first_pass_for<Meshes, MayMove, 4>(leg.adaptive);
  default:
    return first_pass_for<Meshes, MayMove, KF_MAX_SAMPLES>(leg.adaptive);
  }
}

} // namespace

cudaError_t kf_check_kernels() {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes, chore_pass);
}

cudaError_t kf_launch_advance(const kf_leg *leg, kf_particle *particles, int64_t count,
                              unsigned *backlog, kf_tally *tally, cudaStream_t stream) {
  const auto first = leg->mesh_count == 2 ? first_pass_for<2, false>(*leg)
                     : leg->mesh[0].parts ? first_pass_for<1, true>(*leg)
                                          : first_pass_for<1, false>(*leg);
  const unsigned blocks = blocks_for(count);
  first<<<blocks, BLOCK, 0, stream>>>(*leg, particles, static_cast<unsigned>(count), backlog,
                                      tally);
  second_pass<<<std::min(blocks, MOST_SECOND_BLOCKS), BLOCK, 0, stream>>>(*leg, particles, backlog,
                                                                          tally);
  return cudaGetLastError();
}

cudaError_t kf_launch_chore(const kf_chore *chore, cudaStream_t stream) {
  chore_pass<<<blocks_for(chore->count), BLOCK, 0, stream>>>(*chore);
  return cudaGetLastError();
}

cudaError_t kf_launch_blend(const kf_blend_job *job, cudaStream_t stream) {
  const auto pass = job->is_double ? blend_pass<true> : blend_pass<false>;
  pass<<<blocks_for((job->count + BLENDS_PER_THREAD - 1) / BLENDS_PER_THREAD), BLOCK, 0, stream>>>(
      *job);
  return cudaGetLastError();
}

cudaError_t kf_launch_sort(void *scratch, size_t *scratch_bytes, const uint64_t *unsorted,
                           uint64_t *sorted, int64_t count, cudaStream_t stream) {
  return cub::DeviceRadixSort::SortKeys(scratch, *scratch_bytes, unsorted, sorted,
                                        static_cast<int>(count), 32, 64, stream);
}
