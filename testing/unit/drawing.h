/* Vertex buffers for the tests of CUDA's interop with OpenGL. */
#ifndef KF_TESTING_DRAWING_H
#define KF_TESTING_DRAWING_H

#include "base/narrow.h"
#include "cuda_device.h"
#include "opengl.h"
#include "run.h"

#include <stdlib.h>

static inline kf_vertex_buffer make_vertex_buffer(int64_t count) {
  return (kf_vertex_buffer){
      make_gl_buffer(12 * (size_t)count), count, {KF_WHOLE_VECTOR, {0.25, -3, 100}}};
}

/* Whether it has the bits that an upload would have given it. */
static inline bool holds(const kf_vertex_buffer *buffer, kf_array array) {
  const size_t room = 3 * (size_t)buffer->count;
  const size_t count = (size_t)(kf_floats_per_tuple(&buffer->narrowing) * buffer->count);
  float *drawn = calloc(2 * room, sizeof *drawn);
  CHECK(drawn);
  read_gl_buffer(buffer->name, drawn);
  kf_narrow_array(array, buffer->narrowing, drawn + room);
  const bool is_same = memcmp((void *)drawn, (void *)(drawn + room), count * sizeof *drawn) == 0;
  free(drawn);
  return is_same;
}

static inline kf_array array_in(const kf_particle_table *table, kf_basic basic) {
  const kf_basics basics = kf_basics_of(table);
  return kf_basic_array(&basics, basic, table->count);
}

static inline kf_device *open_cuda() {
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
