#include "device/cpu_device.h"

#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "device/cpu_kernels.h"
#include "device/cpu_spline.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_TASK = 8192, SMALL_TASK = 128 };

typedef struct {
  const char *name;
  kf_advance_function *advance;
  const kf_spline_loops *spline;
} cpu_variant;

static const cpu_variant variants[] = {
    [KF_SCALAR] = {"scalar", kf_advance_scalar, &kf_spline_scalar},
#ifdef __x86_64__
    [KF_AVX2] = {"AVX2", kf_advance_avx2, &kf_spline_avx2},
    [KF_AVX512] = {"AVX-512", kf_advance_avx512, &kf_spline_avx512},
#endif
};

typedef struct {
  kf_device base;
  const cpu_variant *variant;
} cpu_device;

kf_instruction_set kf_widest_instruction_set() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return KF_AVX512;
  if (__builtin_cpu_supports("avx2"))
    return KF_AVX2;
#endif
  return KF_SCALAR;
}

const kf_spline_loops *kf_widest_spline_loops() {
  return variants[kf_widest_instruction_set()].spline;
}

static kf_status allocate(kf_device *device, size_t bytes, void **memory, kf_error *error) {
  *memory = kf_allocate(1, bytes, error);
  return *memory ? KF_OK : KF_OUT_OF_MEMORY;
}

static void release(kf_device *device, void *memory) { free(memory); }

static kf_status copy(kf_device *device, void *to, const void *from, size_t bytes,
                      kf_error *error) {
  kf_copy(to, from, bytes);
  return KF_OK;
}

static kf_status upload(kf_device *device, kf_queue queue, void *to, const void *from, size_t bytes,
                        kf_error *error) {
  return copy(device, to, from, bytes, error);
}

static kf_status await_prefetch(kf_device *device, kf_error *error) { return KF_OK; }

static kf_status advance(kf_device *device, const kf_leg *leg, kf_particle *particles,
                         int64_t count, kf_tally *tally, kf_error *error) {
  /* Each task ends with a few slow particles in nearly empty vectors, so small ones are wasteful.
   */
  const double share = ceil((double)count / omp_get_max_threads());
  const int64_t task = (int64_t)kf_clamp(share / 4, kf_clamp(share, 16, SMALL_TASK), LARGEST_TASK);
  unsigned long long attempts = 0, unfinished = 0, ended = 0;
#pragma omp parallel for schedule(dynamic)                                                         \
    reduction(+ : attempts, unfinished, ended) if (count > task)
  for (int64_t begin = 0; begin < count; begin += task) {
    const kf_tally part =
        ((cpu_device *)device)
            ->variant->advance(leg, particles + begin,
                               (int)(count - begin < task ? count - begin : task));
    attempts += part.attempts;
    unfinished += part.unfinished;
    ended += part.ended;
  }
  *tally = (kf_tally){attempts, unfinished, ended, 0};
  return KF_OK;
}

static kf_status do_chore(kf_device *device, const kf_chore *chore, kf_error *error) {
#pragma omp parallel if (chore->count > KF_WORTH_THREADS)
  {
    const kf_chore own = *chore; /* no store can alias a copy, so it stays in registers */
#pragma omp for
    for (int64_t index = 0; index < own.count; index++)
      kf_do_chore(&own, (uint32_t)index);
  }
  return KF_OK;
}

static kf_status sort(kf_device *device, uint64_t *unsorted, uint64_t *sorted, int64_t count,
                      kf_error *error) {
  return kf_sort_by_key(unsorted, sorted, count, error);
}

static kf_status blend(kf_device *device, const kf_blend_job *jobs, int count, kf_error *error) {
  const kf_spline_loops *loops = ((cpu_device *)device)->variant->spline;
  int64_t values = 0;
  for (int i = 0; i < count; i++)
    values += jobs[i].count;
#pragma omp parallel if (values > 4 * (int64_t)KF_VALUES_PER_TASK)
  for (const kf_blend_job *job = jobs; job < jobs + count; job++) {
#pragma omp for schedule(guided) nowait
    for (int64_t first = 0; first < job->count; first += KF_VALUES_PER_TASK)
      loops->blend(job, kf_task_from(first, KF_VALUES_PER_TASK, job->count));
  }
  return KF_OK;
}

static void close_device(kf_device *device) { free(device); }

kf_status kf_open_cpu(kf_instruction_set instructions, kf_device **device, kf_error *error) {
  cpu_device *cpu;
  KF_TRY(KF_NEW(cpu, 1, error));
  cpu->base = (kf_device){.shares_host_memory = true,
                          .attempts_per_launch = 4e6 * omp_get_max_threads(),
                          .allocate = allocate,
                          .release = release,
                          .upload = upload,
                          .await_prefetch = await_prefetch,
                          .download = copy,
                          .copy = copy,
                          .advance = advance,
                          .do_chore = do_chore,
                          .sort = sort,
                          .blend = blend,
                          .close = close_device};
  cpu->variant = &variants[instructions];
  (void)snprintf(cpu->base.name, sizeof cpu->base.name, "CPU (%s)", variants[instructions].name);
  *device = &cpu->base;
  return KF_OK;
}
