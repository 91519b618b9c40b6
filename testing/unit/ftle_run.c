#include "ftle_run.h"

#include "base/hash.h"

#include <stdlib.h>

int ftle_point_count(const ftle_run *run) {
  const int *sizes = run->grid.dimensions;
  return sizes[0] * sizes[1] * sizes[2];
}

kf_status try_ftle(ftle_run *run, kf_progress progress) {
  const scene_plan *plan = &run->input->plan;
  if (!run->exponents) {
    run->exponents = malloc(2 * sizeof(float) * (size_t)ftle_point_count(run));
    CHECK(run->exponents);
    run->times = run->exponents + ftle_point_count(run);
  }
  if (!run->flow)
    KF_TRY(kf_flow_create(plan->times, plan->step_count, &run->flow, &last_error));
  if (!run->ftle) {
    kf_tracer_setup setup = {run->flow, .options = run->options};
    KF_TRY(run->open(&setup.device, &last_error));
    KF_TRY(kf_ftle_create(setup, &run->grid, run->duration, &run->ftle, &last_error));
  }
  for (;;) {
    int step;
    KF_TRY(kf_ftle_run(run->ftle, progress, run->exponents, run->times, &step, &last_error));
    if (step == KF_NO_STEP)
      return KF_OK;
    const kf_input input = scene_input(run->input, step);
    KF_TRY(kf_flow_supply(run->flow, step, &input, &last_error));
  }
}

uint64_t digest_of_ftle(const ftle_run *run) {
  return kf_hash(0, run->exponents, 2 * sizeof(float) * (size_t)ftle_point_count(run));
}

void end_ftle(ftle_run *run) {
  kf_ftle_destroy(run->ftle);
  kf_flow_destroy(run->flow);
  free(run->exponents);
  *run = (ftle_run){run->input, run->options, run->grid, run->duration, run->open};
}
