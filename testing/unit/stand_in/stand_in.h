/* A test double for the CUDA runtime. It runs queued work as late as CUDA allows, on the host, and
   fails the test on any misuse. Its results are not GPU results. */
#ifndef KF_STAND_IN_H
#define KF_STAND_IN_H

#include <cuda_runtime_api.h>

enum { STAND_IN_MAX_WAITS = 16 };

typedef struct {
  size_t memory_cap;       /* 0 is none */
  int calls_until_failure; /* 0 is never */
  int skipped_wait;        /* a line of the host code */
  bool has_no_driver, refuses_pinning;
  int current_gpu; /* only 0 may be used; a test sets another, as other users of CUDA do */

  int wait_lines[STAND_IN_MAX_WAITS], wait_count;
  int live_objects, pinnings;
  size_t bytes_uploaded, bytes_downloaded;
  size_t bytes_uploaded_beside_kernels; /* queued while another stream had a kernel pending */
} stand_in_state;

extern stand_in_state stand_in;

/* For the stand-in's kernels. The argument is copied. */
cudaError_t stand_in_launch(cudaStream_t stream, void (*kernel)(const void *), const void *argument,
                            size_t bytes);
void stand_in_check_device_memory(const void *memory, size_t bytes);
/* Finishes the stream's work and reads device memory, as the driver does for OpenGL. */
void stand_in_read(cudaStream_t stream, void *to, const void *from, size_t bytes);

static inline bool stand_in_call_fails() {
  if (stand_in.calls_until_failure <= 0)
    return false;
  return --stand_in.calls_until_failure == 0;
}

#define MAY_FAIL()                                                                                 \
  if (stand_in_call_fails())                                                                       \
  return cudaErrorUnknown

#endif
