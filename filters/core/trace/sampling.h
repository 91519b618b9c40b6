/* Takes the chosen input arrays at the particles, as the velocity is taken. Integers are labels:
   they come from the nearest node and step, and are never blended. */
#ifndef KF_TRACE_SAMPLING_H
#define KF_TRACE_SAMPLING_H

#include "trace/census.h"

kf_status kf_allocate_samples(const kf_census *census, kf_frame *frame, kf_error *error);
void kf_sample_particle(const kf_census *census, const kf_particle *particle, const kf_frame *frame,
                        int64_t row);

#endif
