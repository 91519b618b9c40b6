#include "device/turns.h"

#include "base/values.h"

static void drop(kf_reused_array *turn, kf_device *device) {
  if (turn->is_pinned)
    device->unpin(device, turn->values);
  kf_release_values(turn->values);
  *turn = (kf_reused_array){};
}

/* Up to a quarter more, so that a result whose size drifts still fits. */
static size_t size_class_of(size_t bytes) {
  size_t grain = 64;
  while (grain * 8 <= bytes)
    grain *= 2;
  return (bytes / grain + 1) * grain;
}

kf_status kf_take_turn(kf_turns *turns, kf_device *device, size_t bytes, kf_error *error) {
  turns->latest = 0;
  while (turns->latest < KF_TURNS - 1 && kf_values_are_shared(kf_latest_values(turns)))
    turns->latest++;
  kf_reused_array *turn = &turns->turns[turns->latest];
  const size_t room = size_class_of(bytes);
  turn->came_back = kf_bytes_of_values(turn->values) == room && !kf_values_are_shared(turn->values);
  if (turn->came_back)
    return KF_OK;
  drop(turn, device);
  return kf_renew_values(&turn->values, room, error);
}

kf_status kf_download_to_latest(kf_turns *turns, kf_device *device, const void *from, size_t bytes,
                                kf_error *error) {
  kf_reused_array *turn = &turns->turns[turns->latest];
  /* Pinning repays itself only on memory that is used again and again. */
  if (turn->came_back && !turn->is_pinned)
    turn->is_pinned = device->pin(device, turn->values, kf_bytes_of_values(turn->values));
  return (turn->is_pinned ? device->download_pinned : device->download)(device, turn->values, from,
                                                                        bytes, error);
}

void kf_turns_clear(kf_turns *turns, kf_device *device) {
  for (int i = 0; i < KF_TURNS; i++)
    drop(&turns->turns[i], device);
}
