#ifndef KF_BASE_MEMORY_H
#define KF_BASE_MEMORY_H

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

/* Uninitialised, aligned to a cache line, and given back with free(). Null if there is no room. */
void *kf_allocate(int64_t count, size_t item_size, kf_error *error);

/* Allocates `count` items for `pointer`, and yields a status. */
#define KF_NEW(pointer, count, error)                                                              \
  (((pointer) = kf_allocate(count, sizeof(__typeof__(*(pointer))), error)) ? KF_OK                 \
                                                                           : KF_OUT_OF_MEMORY)

/* memcpy on all threads. */
void kf_copy(void *to, const void *from, size_t bytes);

#endif
