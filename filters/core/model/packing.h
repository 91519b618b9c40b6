/* Everything in a model file is packed alike: differences, byte planes, and one zstd frame with a
   checksum. docs/model-layout.md defines it. */
#ifndef KF_MODEL_PACKING_H
#define KF_MODEL_PACKING_H

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

#define KF_DAMAGED(error, cause) KF_FAIL(error, KF_BAD_INPUT, "The file is damaged: %s.", cause)

typedef struct {
  const uint8_t *data;
  size_t size;
} kf_span;

/* Starts zeroed. `data` is given back with free(). */
typedef struct {
  uint8_t *data;
  size_t size, room;
} kf_bytes;

static inline kf_span kf_span_of(kf_bytes bytes) {
  const kf_span span = {bytes.data, bytes.size};
  return span;
}

/* Adds uninitialised bytes and returns them, or null if there is no room. */
void *kf_extend(kf_bytes *bytes, size_t more, kf_error *error);
kf_status kf_append(kf_bytes *bytes, const void *data, size_t size, kf_error *error);

typedef struct {
  int64_t count;
  int size; /* 1, 2, 4 or 8 bytes */
  int lag;  /* each is stored less the one that many before it, unless this is 0 */
} kf_items;

/* Replaces what `frame` held. */
kf_status kf_compress(const void *values, kf_items items, kf_bytes *frame, kf_error *error);

/* Fails if a frame of that length cannot hold as much as it claims. */
kf_status kf_unpacked_size(kf_span frame, size_t *size, kf_error *error);
kf_status kf_decompress(kf_span frame, kf_items items, void *values, kf_error *error);

/* Whether so many packed bytes could hold so many unpacked ones. */
bool kf_could_hold(size_t packed, double unpacked);

#endif
