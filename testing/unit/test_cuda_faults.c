/* Any call of the CUDA runtime may fail, and so may any allocation of the host code. */
#include "cuda_device.h"
#include "jobs.h"
#include "stand_in.h"

static const fault_kind FAILED_CALL = {&stand_in.calls_until_failure, KF_DEVICE_FAILED,
                                       "injected failure"};

TEST(any_cuda_call_of_the_tracer_may_fail) {
  stand_in = (stand_in_state){};
  CHECK(strike_tracing(FAILED_CALL, kf_open_cuda, MOVING_SCENE, eventful_seeds(8),
                       eventful_options(8)) > 100);
  CHECK_EQUAL(stand_in.live_objects, 0);
}

TEST(any_cuda_call_for_lines_may_fail) {
  const int kinds[] = {3, 4, 8}; /* tails, streamlines that the host ends, and a surface */
  stand_in = (stand_in_state){};
  for (int i = 0; i < COUNT_OF(kinds); i++)
    CHECK(strike_tracing(FAILED_CALL, kf_open_cuda, i == 0 ? REMESHED_SCENE : STATIC_SCENE,
                         analysis_seeds(3), brief_analysis_options(kinds[i])) > 50);
  CHECK_EQUAL(stand_in.live_objects, 0);
}

TEST(any_cuda_call_of_ftle_may_fail) {
  stand_in = (stand_in_state){};
  CHECK(strike_ftle(FAILED_CALL, kf_open_cuda, STATIC_SCENE) > 100);
  CHECK_EQUAL(stand_in.live_objects, 0);
}

TEST(any_cuda_call_of_the_interpolator_may_fail) {
  stand_in = (stand_in_state){};
  CHECK(strike_playback(FAILED_CALL, kf_open_cuda, KF_CLUSTERING, SIZE_MAX) > 50);
  CHECK_EQUAL(stand_in.live_objects, 0);
}

TEST(work_on_cuda_may_run_out_of_host_memory_or_be_cancelled_anywhere) {
  stand_in = (stand_in_state){};
  for (int i = 0; i < 2; i++)
    CHECK(strike_tracing(i ? CANCELLATION : FAILED_ALLOCATION, kf_open_cuda, STATIC_SCENE,
                         analysis_seeds(3), brief_analysis_options(3)) > (i ? 5 : 80));
  CHECK_EQUAL(stand_in.live_objects, 0);
}
