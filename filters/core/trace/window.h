/* The arrays that are on the device: those of the present leg, and the next step's on their way. */
#ifndef KF_TRACE_WINDOW_H
#define KF_TRACE_WINDOW_H

#include "device/device.h"
#include "trace/step.h"

enum { KF_WINDOW_STEPS = 3, KF_STEP_ARRAY_COUNT = KF_MESH_ARRAY_COUNT + 1 };

typedef struct {
  const void *original;
  kf_step *owner; /* retained, so that no other array can get the original's address */
  bool is_in_use;
  kf_buffer buffer;
} kf_window_slot;

typedef struct {
  kf_window_slot slots[KF_STEP_ARRAY_COUNT][KF_WINDOW_STEPS];
  kf_buffer of_leg[2][KF_VIEW_ARRAY_COUNT + 1]; /* for arrays that belong to no step */
} kf_window;

/* Turns the leg's host pointers into the device's. No kernel may be running. */
kf_status kf_window_bind(kf_window *window, kf_device *device, kf_step *const steps[2], kf_leg *leg,
                         kf_error *error);

/* Starts to upload a step while kernels work on the present ones. */
kf_status kf_window_prefetch(kf_window *window, kf_device *device, kf_step *step, kf_error *error);
void kf_window_clear(kf_window *window, kf_device *device);

#endif
