/* Host memory for a result that is made anew at each frame. The caller holds the last frame or two
   while the next is made, so a few arrays take turns: touching or pinning fresh memory costs more
   than filling it. */
#ifndef KF_DEVICE_TURNS_H
#define KF_DEVICE_TURNS_H

#include "device/device.h"

enum { KF_TURNS = 3 };

typedef struct {
  void *values;
  bool came_back, is_pinned;
} kf_reused_array;

/* Starts zeroed. */
typedef struct {
  kf_reused_array turns[KF_TURNS];
  int latest;
} kf_turns;

/* Finds room for at least `bytes`. Whoever keeps the values must retain them, as in values.h. */
kf_status kf_take_turn(kf_turns *turns, kf_device *device, size_t bytes, kf_error *error);
static inline void *kf_latest_values(const kf_turns *turns) {
  return turns->turns[turns->latest].values;
}

kf_status kf_download_to_latest(kf_turns *turns, kf_device *device, const void *from, size_t bytes,
                                kf_error *error);
void kf_turns_clear(kf_turns *turns, kf_device *device);

#endif
