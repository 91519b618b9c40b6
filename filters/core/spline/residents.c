#include "spline/residents.h"

#include "base/memory.h"
#include "base/values.h"

#include <stdlib.h>

/* They are sorted by `values`. */
typedef struct kf_resident {
  void *values;
  kf_buffer copy;
  uint64_t last_use;
} resident;

static void drop(kf_residents *residents, kf_device *device, int index) {
  resident *at = &residents->items[index];
  kf_release_values(at->values);
  kf_buffer_release(device, &at->copy);
  memmove(at, at + 1, sizeof *at * (size_t)(--residents->count - index));
}

void kf_begin_residence(kf_residents *residents, kf_device *device) {
  residents->clock++;
  for (int i = residents->count - 1; i >= 0; i--)
    if (!kf_values_are_shared(residents->items[i].values))
      drop(residents, device, i);
}

kf_status kf_reserve_beside(kf_residents *residents, kf_device *device, kf_buffer *buffer,
                            size_t bytes, kf_error *error) {
  for (;;) {
    const kf_status status = kf_reserve(device, buffer, bytes, 0, error);
    if (status != KF_DEVICE_FULL || residents->count == 0)
      return status;
    int oldest = 0;
    for (int i = 1; i < residents->count; i++)
      oldest = residents->items[i].last_use < residents->items[oldest].last_use ? i : oldest;
    if (residents->items[oldest].last_use == residents->clock)
      return status;
    drop(residents, device, oldest);
  }
}

static int place_of(const kf_residents *residents, const void *values) {
  int low = 0, high = residents->count;
  while (low < high) {
    const int middle = (low + high) / 2;
    if ((uintptr_t)residents->items[middle].values < (uintptr_t)values)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static kf_status admit(kf_residents *residents, kf_device *device, const void *values,
                       kf_error *error) {
  KF_TRY(KF_GROW(residents->items, residents->count, residents->room, error));
  const size_t bytes = kf_bytes_of_values(values);
  kf_buffer copy = {};
  KF_TRY(kf_reserve_beside(residents, device, &copy, bytes, error));
  const kf_status status = device->upload(device, KF_WORK_QUEUE, copy.memory, values, bytes, error);
  if (status != KF_OK) {
    kf_buffer_release(device, &copy);
    return status;
  }
  const int place = place_of(residents, values);
  resident *at = &residents->items[place];
  memmove(at + 1, at, sizeof *at * (size_t)(residents->count++ - place));
  *at = (resident){kf_retain_values(values), copy, 0};
  return KF_OK;
}

kf_status kf_make_resident(kf_residents *residents, kf_device *device, const void **values,
                           kf_error *error) {
  const int place = place_of(residents, *values);
  if (place == residents->count || residents->items[place].values != *values)
    KF_TRY(admit(residents, device, *values, error));
  resident *at = &residents->items[place_of(residents, *values)];
  at->last_use = residents->clock;
  *values = at->copy.memory;
  return KF_OK;
}

void kf_residents_clear(kf_residents *residents, kf_device *device) {
  while (residents->count > 0)
    drop(residents, device, residents->count - 1);
  free(residents->items);
  *residents = (kf_residents){};
}
