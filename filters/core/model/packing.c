#include "model/packing.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

/* A zstd block takes at least four bytes, and gives at most 128 KiB. */
enum { LEVEL = 3, BEST_RATIO = ZSTD_BLOCKSIZE_MAX / 4, PLANE_WORTH_A_BLOCK = 512 };

void *kf_extend(kf_bytes *bytes, size_t more, kf_error *error) {
  if (!bytes->data || more > bytes->room - bytes->size) {
    const size_t room = 2 * bytes->size + more;
    uint8_t *grown = kf_allocate(1, room + 1, error);
    if (!grown)
      return nullptr;
    if (bytes->data)
      memcpy(grown, bytes->data, bytes->size);
    free(bytes->data);
    *bytes = (kf_bytes){grown, bytes->size, room};
  }
  bytes->size += more;
  return bytes->data + bytes->size - more;
}

kf_status kf_append(kf_bytes *bytes, const void *data, size_t size, kf_error *error) {
  void *end = kf_extend(bytes, size, error);
  if (end && size > 0)
    memcpy(end, data, size);
  return end ? KF_OK : KF_OUT_OF_MEMORY;
}

/* The lowest bit takes the sign, so that small numbers of either sign have empty upper planes. */
#define PLANE_FUNCTIONS(bits)                                                                      \
  static void split_##bits(const uint##bits##_t *restrict values, kf_items items,                  \
                           uint8_t *restrict planes) {                                             \
    const int64_t plain = items.lag > 0 && items.lag < items.count ? items.lag : items.count;      \
    for (int plane = 0; plane < (bits) / 8; plane++, planes += items.count) {                      \
      for (int64_t i = 0; i < plain; i++)                                                          \
        planes[i] = (uint8_t)((values[i] << 1 ^ -(values[i] >> ((bits) - 1))) >> 8 * plane);       \
      for (int64_t i = plain; i < items.count; i++) {                                              \
        const uint##bits##_t rise = values[i] - values[i - items.lag];                             \
        planes[i] = (uint8_t)((rise << 1 ^ -(rise >> ((bits) - 1))) >> 8 * plane);                 \
      }                                                                                            \
    }                                                                                              \
  }                                                                                                \
  static void join_##bits(const uint8_t *restrict planes, kf_items items,                          \
                          uint##bits##_t *restrict values) {                                       \
    for (int64_t i = 0; i < items.count; i++) {                                                    \
      uint##bits##_t folded = 0;                                                                   \
      for (int plane = 0; plane < (bits) / 8; plane++)                                             \
        folded |= (uint##bits##_t)planes[plane * items.count + i] << 8 * plane;                    \
      values[i] = folded >> 1 ^ -(folded & 1);                                                     \
    }                                                                                              \
    for (int64_t i = items.lag; items.lag > 0 && i < items.count; i++)                             \
      values[i] += values[i - items.lag];                                                          \
  }

PLANE_FUNCTIONS(16)
PLANE_FUNCTIONS(32)
PLANE_FUNCTIONS(64)

/* Long planes get blocks, and so code tables, of their own. */
static kf_status compress(const uint8_t *planes, kf_items items, kf_bytes *frame, kf_error *error) {
  const size_t size = (size_t)items.count * (size_t)items.size;
  const int blocks = items.count < PLANE_WORTH_A_BLOCK ? 1 : items.size;
  const size_t room = ZSTD_compressBound(size) + 8 * (size_t)blocks;
  frame->size = 0;
  ZSTD_outBuffer out = {kf_extend(frame, room, error), room, 0};
  ZSTD_CCtx *context = out.dst ? ZSTD_createCCtx() : nullptr;
  size_t result = 1;
  if (context) {
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    result = ZSTD_CCtx_setPledgedSrcSize(context, size);
  }
  for (int block = 0; block < blocks && result == 0; block++) {
    ZSTD_inBuffer in = {planes + size / (size_t)blocks * (size_t)block, size / (size_t)blocks, 0};
    result =
        ZSTD_compressStream2(context, &out, &in, block + 1 < blocks ? ZSTD_e_flush : ZSTD_e_end);
  }
  ZSTD_freeCCtx(context);
  frame->size = out.pos;
  return result == 0 ? KF_OK : KF_FAIL(error, KF_OUT_OF_MEMORY, "Out of memory while compressing.");
}

kf_status kf_compress(const void *values, kf_items items, kf_bytes *frame, kf_error *error) {
  if (items.size == 1)
    return compress(values, items, frame, error);
  uint8_t *planes;
  KF_TRY(KF_NEW(planes, items.count * items.size, error));
  if (items.size == 2)
    split_16(values, items, planes);
  else if (items.size == 4)
    split_32(values, items, planes);
  else
    split_64(values, items, planes);
  const kf_status status = compress(planes, items, frame, error);
  free(planes);
  return status;
}

bool kf_could_hold(size_t packed, double unpacked) {
  return unpacked <= (double)packed * BEST_RATIO;
}

kf_status kf_unpacked_size(kf_span frame, size_t *size, kf_error *error) {
  const unsigned long long claimed = ZSTD_getFrameContentSize(frame.data, frame.size);
  if (claimed >= ZSTD_CONTENTSIZE_ERROR)
    return KF_DAMAGED(error, "a compressed part has lost its header");
  if (!kf_could_hold(frame.size, (double)claimed))
    return KF_DAMAGED(error, "a compressed part claims an absurd size");
  *size = claimed;
  return KF_OK;
}

static kf_status decompress(kf_span frame, void *to, size_t size, kf_error *error) {
  const size_t result = ZSTD_decompress(to, size, frame.data, frame.size);
  if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
    return KF_FAIL(error, KF_OUT_OF_MEMORY, "Out of memory while unpacking.");
  return result == size ? KF_OK : KF_DAMAGED(error, "a compressed part fails its checksum");
}

kf_status kf_decompress(kf_span frame, kf_items items, void *values, kf_error *error) {
  size_t size;
  KF_TRY(kf_unpacked_size(frame, &size, error));
  if (size != (size_t)items.count * (size_t)items.size || items.lag < 0)
    return KF_DAMAGED(error, "a compressed part has the wrong size");
  if (items.size == 1)
    return decompress(frame, values, size, error);
  uint8_t *planes;
  KF_TRY(KF_NEW(planes, (int64_t)size, error));
  const kf_status status = decompress(frame, planes, size, error);
  if (status == KF_OK && items.size == 2)
    join_16(planes, items, values);
  else if (status == KF_OK && items.size == 4)
    join_32(planes, items, values);
  else if (status == KF_OK)
    join_64(planes, items, values);
  free(planes);
  return status;
}
