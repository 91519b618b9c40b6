/* The steps that are on the device: the two of the present leg, and the next on its way. */
#ifndef KF_TRACE_WINDOW_H
#define KF_TRACE_WINDOW_H

#include "device/device.h"
#include "trace/step.h"

enum { KF_WINDOW_SLOTS = 3 };

typedef struct {
  kf_step *step; /* whose content this is; retained */
  kf_buffer buffer;
  kf_mesh_view view; /* in a mesh slot */
} kf_window_slot;

typedef struct {
  kf_step *steps[2]; /* retained */
  kf_window_slot meshes[KF_WINDOW_SLOTS], velocities[KF_WINDOW_SLOTS];
} kf_window;

/* Makes these the present steps and points the leg at them. No kernel may be running. */
kf_status kf_window_bind(kf_window *window, kf_device *device, kf_step *steps[2], kf_leg *leg,
                         kf_error *error);

/* Starts to upload a step while kernels work on the present ones. */
kf_status kf_window_prefetch(kf_window *window, kf_device *device, kf_step *step, kf_error *error);
void kf_window_clear(kf_window *window, kf_device *device);

#endif
