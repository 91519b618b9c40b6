/* The host build of the GPU's kernels: the same source, one thread after another. */
#include "launches.h"

#include "base/sort.h"
#include "harness.h"
#include "kernels/thread.h"
#include "mesh/mesh.h"
#include "stand_in.h"

typedef struct {
  kf_leg leg;
  kf_particle *particles;
  int64_t count;
  const unsigned *backlog;
  kf_tally *tally;
} advance_job;

typedef struct {
  uint64_t *scratch;
  const uint64_t *unsorted;
  uint64_t *sorted;
  int64_t count;
} sort_job;

cudaError_t kf_check_kernels() { return cudaSuccess; }

static void run_advance(const void *argument) {
  const advance_job *job = argument;
  const kf_leg *leg = &job->leg;
  CHECK_EQUAL(job->backlog[0], 0);
  for (int64_t i = 0; i < job->count; i++) {
    job->tally->attempts += (unsigned)kf_first_pass(leg, kf_traits_of(leg), &job->particles[i]);
    const kf_tally own = kf_second_pass(leg, &job->particles[i]);
    job->tally->attempts += own.attempts;
    job->tally->unfinished += own.unfinished;
    job->tally->ended += own.ended;
  }
}

cudaError_t kf_launch_advance(const kf_leg *leg, kf_particle *particles, int64_t count,
                              unsigned *backlog, kf_tally *tally, cudaStream_t stream) {
  advance_job job = {*leg, particles, count, backlog, tally};
  stand_in_check_device_memory(backlog, sizeof *backlog * (size_t)(count + 1));
  CHECK(count > 0); /* CUDA refuses an empty grid */
  stand_in_check_device_memory(particles, sizeof *particles * (size_t)count);
  if (leg->log)
    stand_in_check_device_memory(leg->log, sizeof *leg->log * leg->log_room);
  if (leg->origins)
    stand_in_check_device_memory(leg->origins, sizeof *leg->origins * (size_t)leg->origin_count);
  for (int m = 0; m < 2; m++) {
    kf_mesh_array arrays[KF_VIEW_ARRAY_COUNT];
    kf_mesh_arrays(&job.leg.mesh[m], arrays);
    for (int i = 0; i < KF_VIEW_ARRAY_COUNT; i++)
      if (arrays[i].bytes > 0)
        stand_in_check_device_memory(*arrays[i].address, arrays[i].bytes);
    stand_in_check_device_memory(leg->velocity[m],
                                 sizeof(kf_velocity) * (size_t)leg->mesh[m].node_count);
  }
  return stand_in_launch(stream, run_advance, &job, sizeof job);
}

static void run_chore(const void *argument) {
  const kf_chore *chore = argument;
  for (int64_t index = chore->count - 1; index >= 0; index--)
    kf_do_chore(chore, (uint32_t)index);
}

cudaError_t kf_launch_chore(const kf_chore *chore, cudaStream_t stream) {
  CHECK(chore->count > 0);
  if (chore->array.data)
    stand_in_check_device_memory(chore->array.data, kf_array_bytes(chore->array));
  else
    stand_in_check_device_memory(chore->particles, sizeof(kf_particle) * (size_t)chore->count);
  if (chore->kind == KF_NARROW)
    stand_in_check_device_memory(
        chore->floats,
        sizeof(float) * (size_t)(kf_floats_per_tuple(&chore->narrowing) * chore->count));
  for (kf_basic basic = 0; chore->kind == KF_TABULATE && (int)basic < KF_BASIC_COUNT; basic++)
    stand_in_check_device_memory(
        chore->basics.of[basic],
        kf_array_bytes(kf_basic_array(&chore->basics, basic, chore->count)));
  if (chore->kind == KF_RELEASE)
    stand_in_check_device_memory(chore->seeds, sizeof(kf_seed) * (size_t)chore->seed_count);
  return stand_in_launch(stream, run_chore, chore, sizeof *chore);
}

static void run_blend(const void *argument) {
  const kf_blend_job *job = argument;
  for (int64_t i = 0; i < job->count; i++)
    kf_set_value(job->result, job->is_double, i, kf_blend_value(job, job->is_double, i));
}

cudaError_t kf_launch_blend(const kf_blend_job *job, cudaStream_t stream) {
  const void *arrays[] = {job->values[0], job->values[1], job->slopes[0], job->slopes[1],
                          job->result};
  CHECK(job->count > 0);
  for (int i = 0; i < COUNT_OF(arrays); i++)
    stand_in_check_device_memory(arrays[i], (size_t)job->count * (job->is_double ? 8 : 4));
  return stand_in_launch(stream, run_blend, job, sizeof *job);
}

static void run_sort(const void *argument) {
  const sort_job *job = argument;
  kf_status status;
  do { /* a test may fail the host's allocations, of which a GPU makes none */
    memcpy(job->scratch, job->unsorted, sizeof(uint64_t) * (size_t)job->count);
    status = kf_sort_by_key(job->scratch, job->sorted, job->count, &(kf_error){});
  } while (status != KF_OK);
}

cudaError_t kf_launch_sort(void *scratch, size_t *scratch_bytes, const uint64_t *unsorted,
                           uint64_t *sorted, int64_t count, cudaStream_t stream) {
  *scratch_bytes = sizeof(uint64_t) * (size_t)count + 1;
  if (!scratch)
    return cudaSuccess;
  stand_in_check_device_memory(scratch, *scratch_bytes);
  const sort_job job = {scratch, unsorted, sorted, count};
  return stand_in_launch(stream, run_sort, &job, sizeof job);
}
