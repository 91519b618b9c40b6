/* Copies of shared values in a device's own memory: all that fit, and else those used last. */
#ifndef KF_SPLINE_RESIDENTS_H
#define KF_SPLINE_RESIDENTS_H

#include "device/device.h"

/* Starts zeroed. */
typedef struct {
  struct kf_resident *items;
  int count, room;
  uint64_t clock;
} kf_residents;

/* What is asked for from now on stays until the next call. */
void kf_begin_residence(kf_residents *residents, kf_device *device);

/* Turns a pointer to values into one to their copy. */
kf_status kf_make_resident(kf_residents *residents, kf_device *device, const void **values,
                           kf_error *error);

/* As kf_reserve, but older copies give way. */
kf_status kf_reserve_beside(kf_residents *residents, kf_device *device, kf_buffer *buffer,
                            size_t bytes, kf_error *error);

void kf_residents_clear(kf_residents *residents, kf_device *device);

#endif
