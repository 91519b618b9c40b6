/* The CUDA device's host code. Copies pass through two pinned buffers in turn, so that filling one
   overlaps with moving the other. */
#include "cuda_device.h"

#include "base/memory.h"
#include "launches.h"

#include <stdio.h>
#include <stdlib.h>

/* cuda_gl_interop.h would need OpenGL's headers, which compute machines lack. */
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned buffer, unsigned flags);

#ifndef KF_STAGE_BYTES
#define KF_STAGE_BYTES ((size_t)8 << 20)
#endif

typedef struct {
  void *memory;
  cudaEvent_t moved;
} stage;

typedef struct {
  kf_device base;
  int index;
  cudaStream_t streams[2]; /* by kf_queue */
  cudaEvent_t prefetched;
  stage uploads[2], downloads[2];
  int next_upload;
  kf_buffer scratch;
} cuda_device;

static kf_status check(cudaError_t result, const char *call, kf_error *error) {
  if (result == cudaSuccess)
    return KF_OK;
  return KF_FAIL(error, result == cudaErrorMemoryAllocation ? KF_DEVICE_FULL : KF_DEVICE_FAILED,
                 "CUDA failed in %.*s: %s.", (int)strcspn(call, "("), call,
                 cudaGetErrorString(result));
}

#define CUDA_TRY(call) KF_TRY(check(call, #call, error))

/* The current GPU and the last error belong to the thread, which other users of CUDA share. */
static cuda_device *make_current(kf_device *device) {
  cuda_device *cuda = (cuda_device *)device;
  (void)cudaSetDevice(cuda->index);
  (void)cudaGetLastError();
  return cuda;
}

static cudaStream_t work_stream(kf_device *device) {
  return make_current(device)->streams[KF_WORK_QUEUE];
}

/* Freeing memory is not promised to wait for the work that uses it. */
static void finish_work(const cuda_device *cuda) {
  for (int i = 0; i < 2; i++)
    if (cuda->streams[i])
      (void)cudaStreamSynchronize(cuda->streams[i]);
}

static size_t chunk_at(size_t offset, size_t bytes) {
  return bytes - offset < KF_STAGE_BYTES ? bytes - offset : KF_STAGE_BYTES;
}

static kf_status allocate(kf_device *device, size_t bytes, void **memory, kf_error *error) {
  make_current(device);
  const kf_status status = check(cudaMalloc(memory, bytes), "cudaMalloc", error);
  size_t available = 0, total = 0;
  if (status == KF_DEVICE_FULL && cudaMemGetInfo(&available, &total) == cudaSuccess)
    kf_describe(error,
                "%s has too little memory for this data: %.1f MB more are needed, and %.1f of "
                "%.1f MB are free.",
                device->name, (double)bytes / 1e6, (double)available / 1e6, (double)total / 1e6);
  return status;
}

static void release(kf_device *device, void *memory) {
  finish_work(make_current(device));
  (void)cudaFree(memory);
}

static kf_status upload(kf_device *device, kf_queue queue, void *to, const void *from, size_t bytes,
                        kf_error *error) {
  cuda_device *cuda = make_current(device);
  for (size_t offset = 0; offset < bytes; offset += KF_STAGE_BYTES) {
    const stage *via = &cuda->uploads[cuda->next_upload];
    cuda->next_upload ^= 1;
    CUDA_TRY(cudaEventSynchronize(via->moved));
    kf_copy(via->memory, (const char *)from + offset, chunk_at(offset, bytes));
    CUDA_TRY(cudaMemcpyAsync((char *)to + offset, via->memory, chunk_at(offset, bytes),
                             cudaMemcpyHostToDevice, cuda->streams[queue]));
    CUDA_TRY(cudaEventRecord(via->moved, cuda->streams[queue]));
  }
  return KF_OK;
}

static kf_status await_prefetch(kf_device *device, kf_error *error) {
  cuda_device *cuda = make_current(device);
  CUDA_TRY(cudaEventRecord(cuda->prefetched, cuda->streams[KF_PREFETCH_QUEUE]));
  CUDA_TRY(cudaStreamWaitEvent(work_stream(device), cuda->prefetched, 0));
  return KF_OK;
}

static kf_status download(kf_device *device, void *to, const void *from, size_t bytes,
                          kf_error *error) {
  const stage *stages = ((cuda_device *)device)->downloads;
  const size_t chunks = (bytes + KF_STAGE_BYTES - 1) / KF_STAGE_BYTES;
  for (size_t chunk = 0; chunk <= chunks; chunk++) {
    if (chunk < chunks) {
      const size_t offset = chunk * KF_STAGE_BYTES;
      CUDA_TRY(cudaMemcpyAsync(stages[chunk % 2].memory, (const char *)from + offset,
                               chunk_at(offset, bytes), cudaMemcpyDeviceToHost,
                               work_stream(device)));
      CUDA_TRY(cudaEventRecord(stages[chunk % 2].moved, work_stream(device)));
    }
    if (chunk > 0) {
      const size_t offset = (chunk - 1) * KF_STAGE_BYTES;
      CUDA_TRY(cudaEventSynchronize(stages[(chunk - 1) % 2].moved));
      kf_copy((char *)to + offset, stages[(chunk - 1) % 2].memory, chunk_at(offset, bytes));
    }
  }
  return KF_OK;
}

/* Small arrays are not worth it, and might share a page with another that is pinned. */
static bool pin(kf_device *device, void *memory, size_t bytes) {
  make_current(device);
  return bytes >= KF_STAGE_BYTES / 4 &&
         cudaHostRegister(memory, bytes, cudaHostRegisterDefault) == cudaSuccess;
}

static void unpin(kf_device *device, void *memory) {
  finish_work(make_current(device));
  (void)cudaHostUnregister(memory);
}

static kf_status download_pinned(kf_device *device, void *to, const void *from, size_t bytes,
                                 kf_error *error) {
  CUDA_TRY(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, work_stream(device)));
  CUDA_TRY(cudaStreamSynchronize(work_stream(device)));
  return KF_OK;
}

static kf_status copy(kf_device *device, void *to, const void *from, size_t bytes,
                      kf_error *error) {
  if (bytes > 0)
    CUDA_TRY(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, work_stream(device)));
  return KF_OK;
}

static kf_status advance(kf_device *device, const kf_leg *leg, kf_particle *particles,
                         int64_t count, kf_tally *tally, kf_error *error) {
  CUDA_TRY(cudaMemsetAsync(tally, 0, sizeof *tally, work_stream(device)));
  if (count == 0)
    return KF_OK;
  kf_buffer *backlog = &((cuda_device *)device)->scratch;
  KF_TRY(kf_reserve(device, backlog, sizeof(unsigned) * (size_t)(count + 1), 0, error));
  CUDA_TRY(cudaMemsetAsync(backlog->memory, 0, sizeof(unsigned), work_stream(device)));
  CUDA_TRY(kf_launch_advance(leg, particles, count, backlog->memory, tally, work_stream(device)));
  return KF_OK;
}

static kf_status do_chore(kf_device *device, const kf_chore *chore, kf_error *error) {
  if (chore->count > 0)
    CUDA_TRY(kf_launch_chore(chore, work_stream(device)));
  return KF_OK;
}

static kf_status sort(kf_device *device, uint64_t *unsorted, uint64_t *sorted, int64_t count,
                      kf_error *error) {
  kf_buffer *scratch = &((cuda_device *)device)->scratch;
  size_t bytes = 0;
  CUDA_TRY(kf_launch_sort(nullptr, &bytes, unsorted, sorted, count, work_stream(device)));
  KF_TRY(kf_reserve(device, scratch, bytes, 0, error));
  CUDA_TRY(kf_launch_sort(scratch->memory, &bytes, unsorted, sorted, count, work_stream(device)));
  return KF_OK;
}

static kf_status blend(kf_device *device, const kf_blend_job *jobs, int count, kf_error *error) {
  for (const kf_blend_job *job = jobs; job < jobs + count; job++)
    if (job->count > 0)
      CUDA_TRY(kf_launch_blend(job, work_stream(device)));
  return KF_OK;
}

static kf_status draw_mapped(kf_device *device, kf_chore *chore, cudaGraphicsResource_t resource,
                             kf_error *error) {
  size_t bytes = 0;
  CUDA_TRY(cudaGraphicsResourceGetMappedPointer((void **)&chore->floats, &bytes, resource));
  if (bytes < sizeof(float) * (size_t)(kf_floats_per_tuple(&chore->narrowing) * chore->count))
    return KF_FAIL(error, KF_BAD_INPUT, "The vertex buffer is too small for the points.");
  return do_chore(device, chore, error);
}

static kf_status draw_registered(kf_device *device, kf_chore *chore,
                                 cudaGraphicsResource_t resource, kf_error *error) {
  CUDA_TRY(cudaGraphicsMapResources(1, &resource, work_stream(device)));
  const kf_status status = draw_mapped(device, chore, resource, error);
  CUDA_TRY(cudaGraphicsUnmapResources(1, &resource, work_stream(device)));
  return status;
}

/* A registration would outlive neither a resized buffer nor its window, so none is kept. */
static kf_status draw(kf_device *device, kf_array array, const kf_vertex_buffer *buffer,
                      kf_error *error) {
  kf_chore chore = {
      .kind = KF_NARROW, .count = buffer->count, .array = array, .narrowing = buffer->narrowing};
  cudaGraphicsResource_t resource;
  make_current(device);
  CUDA_TRY(
      cudaGraphicsGLRegisterBuffer(&resource, buffer->name, cudaGraphicsRegisterFlagsWriteDiscard));
  const kf_status status = draw_registered(device, &chore, resource, error);
  CUDA_TRY(cudaGraphicsUnregisterResource(resource));
  return status;
}

static void close_stage(const stage *via) {
  if (via->memory)
    (void)cudaFreeHost(via->memory);
  if (via->moved)
    (void)cudaEventDestroy(via->moved);
}

static void close_device(kf_device *device) {
  cuda_device *cuda = make_current(device);
  finish_work(cuda);
  kf_buffer_release(device, &cuda->scratch);
  for (int i = 0; i < 2; i++) {
    close_stage(&cuda->uploads[i]);
    close_stage(&cuda->downloads[i]);
    if (cuda->streams[i])
      (void)cudaStreamDestroy(cuda->streams[i]);
  }
  if (cuda->prefetched)
    (void)cudaEventDestroy(cuda->prefetched);
  free(cuda);
}

static kf_status open_stage(stage *via, kf_error *error) {
  CUDA_TRY(cudaMallocHost(&via->memory, KF_STAGE_BYTES));
  CUDA_TRY(cudaEventCreateWithFlags(&via->moved, cudaEventDisableTiming));
  return KF_OK;
}

static kf_status open_queues(cuda_device *cuda, kf_error *error) {
  struct cudaDeviceProp properties;
  CUDA_TRY(cudaGetDeviceProperties(&properties, cuda->index));
  (void)snprintf(cuda->base.name, sizeof cuda->base.name, "CUDA (%.80s)", properties.name);
  cuda->base.attempts_per_launch = 2e6 * properties.multiProcessorCount;
  CUDA_TRY(kf_check_kernels());
  size_t total = 0;
  CUDA_TRY(cudaMemGetInfo(&cuda->base.free_bytes, &total));
  CUDA_TRY(cudaEventCreateWithFlags(&cuda->prefetched, cudaEventDisableTiming));
  for (int i = 0; i < 2; i++) {
    CUDA_TRY(cudaStreamCreateWithFlags(&cuda->streams[i], cudaStreamNonBlocking));
    KF_TRY(open_stage(&cuda->uploads[i], error));
    KF_TRY(open_stage(&cuda->downloads[i], error));
  }
  return KF_OK;
}

void kf_choose_gpu(int rank) {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess && count > 0)
    (void)cudaSetDevice(rank % count);
}

kf_status kf_open_cuda(kf_device **device, kf_error *error) {
  int count = 0;
  const cudaError_t found = cudaGetDeviceCount(&count);
  if (found != cudaSuccess || count == 0)
    return KF_FAIL(error, KF_DEVICE_FAILED,
                   "CUDA is not available: there is no NVIDIA GPU with a recent driver (%s).",
                   cudaGetErrorString(found));
  int index = 0;
  CUDA_TRY(cudaGetDevice(&index));
  cuda_device *cuda;
  KF_TRY(KF_NEW(cuda, 1, error));
  *cuda = (cuda_device){.base = {.allocate = allocate,
                                 .release = release,
                                 .upload = upload,
                                 .await_prefetch = await_prefetch,
                                 .download = download,
                                 .pin = pin,
                                 .unpin = unpin,
                                 .download_pinned = download_pinned,
                                 .copy = copy,
                                 .advance = advance,
                                 .do_chore = do_chore,
                                 .sort = sort,
                                 .blend = blend,
                                 .draw = draw,
                                 .close = close_device},
                        .index = index};
  const kf_status status = open_queues(cuda, error);
  if (status == KF_OK)
    *device = &cuda->base;
  else
    close_device(&cuda->base);
  return status;
}
