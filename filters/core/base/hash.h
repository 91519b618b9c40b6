#ifndef KF_BASE_HASH_H
#define KF_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Folds bytes into `hash` at memory speed, on all threads and whatever their number. It tells
   changed data from unchanged data; it does not resist crafted collisions. */
uint64_t kf_hash(uint64_t hash, const void *data, size_t bytes);

#endif
