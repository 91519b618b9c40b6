#include "harness.h"
#include "stand_in.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { MAX_REGIONS = 256, MAX_STREAMS = 8, POISON = 0x7f };

typedef struct {
  char *memory;
  size_t bytes;
  bool is_pinned;
} region;

typedef struct operation {
  void (*run)(const void *);
  bool is_kernel;
  struct operation *next;
  max_align_t argument[];
} operation;

struct stand_in_stream {
  operation *first, *last;
  long queued, done;
  int pending_kernels;
  bool is_open;
};

struct stand_in_event {
  cudaStream_t stream;
  long position;
};

typedef struct {
  void *to;
  const void *from; /* null fills with `value` */
  size_t bytes;
  int value;
} transfer;

stand_in_state stand_in;
static region regions[MAX_REGIONS];
static struct stand_in_stream streams[MAX_STREAMS];
static size_t bytes_in_use;

/* Host code that touches device memory faults, since it is open only while queued work runs. */
static void protect_device_memory(int protection) {
  for (const region *at = regions; at < regions + MAX_REGIONS; at++)
    if (at->memory && !at->is_pinned)
      CHECK(mprotect(at->memory, at->bytes, protection) == 0);
}

static void run_up_to(const void *argument) {
  const struct stand_in_event *event = argument;
  cudaStream_t stream = event->stream;
  while (stream && stream->done < event->position) {
    operation *next = stream->first;
    next->run(next->argument);
    stream->first = next->next;
    stream->pending_kernels -= next->is_kernel;
    stream->done++;
    free(next);
  }
}

static void synchronise(struct stand_in_event event) {
  if (!event.stream || event.stream->done >= event.position)
    return;
  protect_device_memory(PROT_READ | PROT_WRITE);
  run_up_to(&event);
  protect_device_memory(PROT_NONE);
}

static operation *enqueue(cudaStream_t stream, void (*run)(const void *), const void *argument,
                          size_t bytes) {
  operation *added = malloc(sizeof *added + bytes);
  CHECK(added && stream && stream->is_open && stand_in.current_gpu == 0);
  *added = (operation){.run = run};
  memcpy(added->argument, argument, bytes);
  *(stream->first ? &stream->last->next : &stream->first) = added;
  stream->last = added;
  stream->queued++;
  return added;
}

cudaError_t stand_in_launch(cudaStream_t stream, void (*kernel)(const void *), const void *argument,
                            size_t bytes) {
  MAY_FAIL();
  enqueue(stream, kernel, argument, bytes)->is_kernel = true;
  stream->pending_kernels++;
  return cudaSuccess;
}

static region *region_of(const void *memory, size_t bytes, bool is_pinned) {
  for (region *at = regions; at < regions + MAX_REGIONS; at++)
    if (at->memory && at->is_pinned == is_pinned && (const char *)memory >= at->memory &&
        (const char *)memory + bytes <= at->memory + at->bytes)
      return at;
  fail_test(__FILE__, __LINE__, "%zu bytes are not %s memory", bytes,
            is_pinned ? "pinned" : "device");
}

void stand_in_check_device_memory(const void *memory, size_t bytes) {
  region_of(memory, bytes, false);
}

static region *unused_region() {
  region *unused = regions;
  while (unused->memory)
    CHECK(++unused < regions + MAX_REGIONS);
  return unused;
}

static cudaError_t add_region(void **memory, size_t bytes, bool is_pinned) {
  MAY_FAIL();
  CHECK_EQUAL(stand_in.current_gpu, 0);
  if (!is_pinned && stand_in.memory_cap > 0 && bytes_in_use + bytes > stand_in.memory_cap)
    return cudaErrorMemoryAllocation;
  region *added = unused_region();
  *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(*memory != MAP_FAILED);
  *added = (region){memset(*memory, POISON, bytes), bytes, is_pinned};
  protect_device_memory(PROT_NONE);
  bytes_in_use += is_pinned ? 0 : bytes;
  stand_in.live_objects++;
  return cudaSuccess;
}

static cudaError_t remove_region(void *memory, bool is_pinned) {
  region *removed = region_of(memory, 1, is_pinned);
  CHECK(removed->memory == memory && munmap(memory, removed->bytes) == 0);
  bytes_in_use -= is_pinned ? 0 : removed->bytes;
  removed->memory = nullptr;
  stand_in.live_objects--;
  return cudaSuccess;
}

cudaError_t cudaMalloc(void **memory, size_t bytes) { return add_region(memory, bytes, false); }
cudaError_t cudaMallocHost(void **memory, size_t bytes) { return add_region(memory, bytes, true); }
cudaError_t cudaFree(void *memory) { return remove_region(memory, false); }
cudaError_t cudaFreeHost(void *memory) { return remove_region(memory, true); }

cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned flags) {
  if (stand_in.refuses_pinning)
    return cudaErrorMemoryAllocation;
  *unused_region() = (region){memory, bytes, true};
  stand_in.live_objects++;
  stand_in.pinnings++;
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *memory) {
  region *removed = region_of(memory, 1, true);
  CHECK(removed->memory == memory);
  removed->memory = nullptr;
  stand_in.live_objects--;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  *total = stand_in.memory_cap;
  *available = *total - bytes_in_use;
  return cudaSuccess;
}

static void run_transfer(const void *argument) {
  const transfer *job = argument;
  if (job->from)
    memcpy(job->to, job->from, job->bytes);
  else
    memset(job->to, job->value, job->bytes);
}

void stand_in_read(cudaStream_t stream, void *to, const void *from, size_t bytes) {
  enqueue(stream, run_transfer, &(transfer){to, from, bytes, 0}, sizeof(transfer));
  synchronise((struct stand_in_event){stream, stream->queued});
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
  MAY_FAIL();
  region_of(to, bytes, kind == cudaMemcpyDeviceToHost);
  region_of(from, bytes, kind == cudaMemcpyHostToDevice);
  stand_in.bytes_downloaded += kind == cudaMemcpyDeviceToHost ? bytes : 0;
  stand_in.bytes_uploaded += kind == cudaMemcpyHostToDevice ? bytes : 0;
  for (int i = 0; i < MAX_STREAMS; i++)
    if (kind == cudaMemcpyHostToDevice && &streams[i] != stream && streams[i].pending_kernels > 0)
      stand_in.bytes_uploaded_beside_kernels += bytes;
  enqueue(stream, run_transfer, &(transfer){to, from, bytes, 0}, sizeof(transfer));
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
  MAY_FAIL();
  region_of(to, bytes, false);
  enqueue(stream, run_transfer, &(transfer){to, nullptr, bytes, value}, sizeof(transfer));
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  MAY_FAIL();
  for (*stream = streams; (*stream)->is_open;)
    CHECK(++*stream < streams + MAX_STREAMS);
  (*stream)->is_open = true;
  stand_in.live_objects++;
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  synchronise((struct stand_in_event){stream, stream->queued});
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  cudaStreamSynchronize(stream);
  stream->is_open = false;
  stand_in.live_objects--;
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  MAY_FAIL();
  *event = calloc(1, sizeof(struct stand_in_event));
  stand_in.live_objects++;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  free(event);
  stand_in.live_objects--;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  MAY_FAIL();
  *event = (struct stand_in_event){stream, stream->queued};
  return cudaSuccess;
}

cudaError_t stand_in_wait(cudaStream_t stream_or_host, cudaEvent_t event, int line) {
  MAY_FAIL();
  int known = 0;
  while (known < stand_in.wait_count && stand_in.wait_lines[known] != line)
    CHECK(++known < STAND_IN_MAX_WAITS);
  stand_in.wait_lines[known] = line;
  stand_in.wait_count += known == stand_in.wait_count;
  if (line == stand_in.skipped_wait)
    return cudaSuccess;
  if (stream_or_host)
    enqueue(stream_or_host, run_up_to, event, sizeof *event);
  else
    synchronise(*event);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
  MAY_FAIL();
  if (stand_in.has_no_driver)
    return cudaErrorInsufficientDriver;
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int index) {
  stand_in.current_gpu = index;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int *index) {
  MAY_FAIL();
  *index = stand_in.current_gpu;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int index) {
  MAY_FAIL();
  *properties = (struct cudaDeviceProp){"stand-in", 1};
  return cudaSuccess;
}

cudaError_t cudaGetLastError() { return cudaSuccess; }

const char *cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorInsufficientDriver ? "no driver" : "injected failure";
}
