/* Computes a scene's FTLE as a filter would. */
#ifndef KF_TESTING_FTLE_RUN_H
#define KF_TESTING_FTLE_RUN_H

#include "analysis/ftle.h"
#include "run.h"

/* The caller sets the first five. */
typedef struct {
  scene *input;
  kf_trace_options options;
  kf_grid grid;
  double duration;
  device_opener *open;
  kf_flow *flow;
  kf_ftle *ftle;
  float *exponents, *times;
} ftle_run;

/* After a failure it goes on from where it was. The run must be ended either way. */
kf_status try_ftle(ftle_run *run, kf_progress progress);
int ftle_point_count(const ftle_run *run);
uint64_t digest_of_ftle(const ftle_run *run);
void end_ftle(ftle_run *run);

#endif
