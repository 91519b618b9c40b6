/* When particles are released, in elapsed time. Release n is at n times the interval. */
#ifndef KF_TRACE_RELEASES_H
#define KF_TRACE_RELEASES_H

#include "trace/options.h"

#include <math.h>

static constexpr double KF_RELEASE_ROUNDING = 1e-4; /* of the interval */

/* Counts a release that rounding has put just after the time. May exceed any integer type. */
static inline double kf_releases_by(const kf_trace_options *options, double time) {
  return options->release_interval > 0
             ? floor(time / options->release_interval + KF_RELEASE_ROUNDING) + 1
             : 1;
}

/* The first release that might take the population over its limit. Before each such release all
   particles are brought to its time, and counted. */
static inline double kf_first_crowded_release(const kf_trace_options *options, int32_t seeds) {
  const int64_t that_fit = options->maximum_particles / seeds;
  return options->maximum_particles > 0 && options->release_interval > 0 ? (double)that_fit
                                                                         : INFINITY;
}

#endif
