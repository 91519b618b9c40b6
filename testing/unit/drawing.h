/* Vertex buffers for the tests of CUDA's interop with OpenGL. */
#ifndef KF_TESTING_DRAWING_H
#define KF_TESTING_DRAWING_H

#include "base/narrow.h"
#include "cuda_device.h"
#include "opengl.h"
#include "run.h"

#include <stdlib.h>

static inline kf_vertex_buffer make_vertex_buffer(int64_t count) {
  return (kf_vertex_buffer){make_gl_buffer(12 * (size_t)count), count, {0.25, -3, 100}};
}

/* Whether it has the bits that an upload would have given it. */
static inline bool holds(const kf_vertex_buffer *buffer, const void *points, kf_type type) {
  const size_t count = 3 * (size_t)buffer->count;
  float *drawn = calloc(2 * count, sizeof *drawn);
  CHECK(drawn);
  read_gl_buffer(buffer->name, drawn);
  kf_narrow_vectors((kf_array){points, type, 3, buffer->count}, buffer->origin, drawn + count);
  const bool is_same = memcmp((void *)drawn, (void *)(drawn + count), count * sizeof *drawn) == 0;
  free(drawn);
  return is_same;
}

static inline kf_device *open_cuda(void) {
  kf_device *device;
  CHECK_OK(kf_open_cuda(&device, &last_error));
  return device;
}

static inline trace_run start_eventful_run_on_cuda(scene *input) {
  trace_run run;
  CHECK_OK(
      try_to_start(&run, input, eventful_seeds(200), eventful_options(200), open_cuda(), false));
  return run;
}

#endif
