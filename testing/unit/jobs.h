/* The work that can run on any device, as jobs. Each returns how many places a fault has in it. */
#ifndef KF_TESTING_JOBS_H
#define KF_TESTING_JOBS_H

#include "faults.h"
#include "motions.h"
#include "run.h"

/* As analysis_options, for all to happen sooner and in fewer steps. */
kf_trace_options brief_analysis_options(int kind);

/* A frame soon after the start, one in the next leg, and one just before that. */
int strike_tracing(fault_kind kind, device_opener *open, scene_kind mesh, seed_list seeds,
                   kf_trace_options options);
int strike_ftle(fault_kind kind, device_opener *open, scene_kind mesh);
/* Reduces a motion, and plays it. */
int strike_playback(fault_kind kind, device_opener *open, kf_reduce_method method, size_t budget);

#endif
