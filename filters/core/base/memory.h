#ifndef KF_BASE_MEMORY_H
#define KF_BASE_MEMORY_H

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

/* Uninitialised, aligned to a cache line, and given back with free(). Null if there is no room. */
void *kf_allocate(int64_t count, size_t item_size, kf_error *error);

/* Allocates `count` items for `pointer`, and yields a status. */
#define KF_NEW(pointer, count, error)                                                              \
  (((pointer) = kf_allocate(count, sizeof(typeof(*(pointer))), error)) ? KF_OK : KF_OUT_OF_MEMORY)

void *kf_allocate_zeroed(int64_t count, size_t item_size, kf_error *error);

#define KF_NEW_ZEROED(pointer, count, error)                                                       \
  (((pointer) = kf_allocate_zeroed(count, sizeof(typeof(*(pointer))), error)) ? KF_OK              \
                                                                              : KF_OUT_OF_MEMORY)

kf_status kf_grow(void *pointer_to_items, int count, int *room, size_t item_size, kf_error *error);

/* Makes room for one more than `count` items, and yields a status. */
#define KF_GROW(pointer, count, room, error)                                                       \
  kf_grow(&(pointer), count, &(room), sizeof *(pointer), error)

/* Allocates `count` evenly spaced integers. */
kf_status kf_count_up(int64_t count, int32_t first, int32_t step, int32_t **values,
                      kf_error *error);

/* memcpy on all threads. */
void kf_copy(void *to, const void *from, size_t bytes);

#endif
