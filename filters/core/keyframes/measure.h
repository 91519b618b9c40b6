/* Compares all channels of a step, on all threads. */
#ifndef KF_KEYFRAMES_MEASURE_H
#define KF_KEYFRAMES_MEASURE_H

#include "base/status.h"
#include "device/cpu_spline.h"

/* A comparison with no truth is left out. The results do not depend on the number of threads. */
kf_status kf_measure(const kf_comparison *comparisons, int count, kf_deviation *deviations,
                     kf_error *error);

int64_t kf_worst_tuple(const kf_comparison *comparison, kf_deviation deviation);

#endif
