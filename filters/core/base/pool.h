/* Temporary arrays that are given back together. A pool starts zeroed. */
#ifndef KF_BASE_POOL_H
#define KF_BASE_POOL_H

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
  struct kf_pooled_array *latest;
} kf_pool;

/* Null if there is no room. */
void *kf_pool_allocate(kf_pool *pool, int64_t count, size_t item_size, kf_error *error);

/* As KF_NEW. */
#define KF_FROM_POOL(pool, pointer, count, error)                                                  \
  (((pointer) = kf_pool_allocate(pool, count, sizeof(typeof(*(pointer))), error))                  \
       ? KF_OK                                                                                     \
       : KF_OUT_OF_MEMORY)

void kf_pool_free(kf_pool *pool);

#endif
