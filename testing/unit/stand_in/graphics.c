/* The stand-in's OpenGL interop, on real buffers. A mapped buffer is poisoned device memory, whose
   content reaches OpenGL when it is unmapped. */
#include "harness.h"
#include "opengl.h"
#include "stand_in.h"

#include <stdlib.h>

struct stand_in_resource {
  unsigned buffer;
  size_t bytes;
  void *mapped;
};

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags) {
  MAY_FAIL();
  CHECK(flags == cudaGraphicsRegisterFlagsWriteDiscard);
  if (bytes_of_gl_buffer(buffer) == 0)
    return cudaErrorUnknown;
  *resource = malloc(sizeof(struct stand_in_resource));
  CHECK(*resource);
  **resource = (struct stand_in_resource){buffer, bytes_of_gl_buffer(buffer), nullptr};
  stand_in.live_objects++;
  return cudaSuccess;
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
  CHECK(!resource->mapped);
  free(resource);
  stand_in.live_objects--;
  MAY_FAIL();
  return cudaSuccess;
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream) {
  CHECK(count == 1 && !resources[0]->mapped);
  return cudaMalloc(&resources[0]->mapped, resources[0]->bytes);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **memory, size_t *bytes,
                                                 cudaGraphicsResource_t resource) {
  MAY_FAIL();
  CHECK(resource->mapped);
  *memory = resource->mapped;
  *bytes = resource->bytes;
  return cudaSuccess;
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream) {
  cudaGraphicsResource_t resource = resources[0];
  CHECK(count == 1 && resource->mapped);
  void *content = malloc(resource->bytes);
  CHECK(content);
  stand_in_read(stream, content, resource->mapped, resource->bytes);
  write_gl_buffer(resource->buffer, content);
  free(content);
  CHECK(cudaFree(resource->mapped) == cudaSuccess);
  resource->mapped = nullptr;
  MAY_FAIL();
  return cudaSuccess;
}
