/* Makes frames from a spline, on a device. */
#ifndef KF_SPLINE_INTERPOLATOR_H
#define KF_SPLINE_INTERPOLATOR_H

#include "device/device.h"
#include "spline/spline.h"

typedef struct kf_interpolator kf_interpolator;

/* Takes over the device, even if it fails. If it may fall back, it goes on with the CPU when the
   device is too small. The spline must outlast it. */
kf_status kf_interpolator_create(kf_spline *spline, kf_device *device, bool may_fall_back,
                                 kf_interpolator **interpolator, kf_error *error);
void kf_interpolator_destroy(kf_interpolator *interpolator); /* takes null too */

const char *kf_interpolator_backend(const kf_interpolator *interpolator);

/* Gives a reference. The skeleton is that of the step at or before the time, and times outside the
   series give its ends. The frame does not depend on the device or on earlier frames. */
kf_status kf_interpolate_frame(kf_interpolator *interpolator, double time, kf_snapshot **frame,
                               kf_error *error);

/* Writes a frame's three-component `values` from the device into the buffer. It fails unless they
   are the last that were blended there; the caller then uploads them. */
kf_status kf_interpolator_draw(kf_interpolator *interpolator, const void *values,
                               const kf_vertex_buffer *buffer, kf_error *error);

#endif
