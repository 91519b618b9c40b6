#include "model/records.h"

#include <string.h>

kf_status kf_join_frames(const kf_bytes *frames, int count, int stride, kf_bytes *record,
                         kf_error *error) {
  bool is_empty = true;
  record->size = 0;
  for (int64_t i = 0; i < count; i++)
    is_empty &= frames[i * stride].size == 0;
  for (int64_t i = 0; i < count && !is_empty; i++) {
    const uint32_t size = (uint32_t)frames[i * stride].size;
    KF_TRY(kf_append(record, &size, sizeof size, error));
  }
  for (int64_t i = 0; i < count && !is_empty; i++)
    KF_TRY(kf_append(record, frames[i * stride].data, frames[i * stride].size, error));
  return KF_OK;
}

kf_status kf_split_record(kf_span record, int count, kf_span *frames, kf_error *error) {
  memset(frames, 0, sizeof *frames * (size_t)count);
  if (record.size == 0)
    return KF_OK;
  uint32_t size;
  size_t end = sizeof size * (size_t)count;
  for (size_t i = 0; i < (size_t)count && end <= record.size; i++) {
    memcpy(&size, record.data + sizeof size * i, sizeof size);
    frames[i] = (kf_span){record.data + end, size};
    end += size;
  }
  return end == record.size ? KF_OK : KF_DAMAGED(error, "a record does not match its sizes");
}
