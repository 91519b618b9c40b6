/* The linker sends the core's allocations here. LeakSanitizer checks what each failure leaves. */
#include "motions.h"
#include "run.h"

#include <errno.h>

int allocations_until_failure = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __real_posix_memalign(void **memory, size_t alignment, size_t bytes);

int __wrap_posix_memalign(void **memory, size_t alignment, size_t bytes) {
  if (allocations_until_failure >= 0 && allocations_until_failure-- == 0)
    return ENOMEM;
  return __real_posix_memalign(memory, alignment, bytes);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void fail_each_allocation(scene_kind kind) {
  scene *input = make_eventful_scene(kind);
  const seed_list seeds = eventful_seeds(8);
  const kf_trace_options options = eventful_options(8);
  trace_run expected = start_run(input, seeds, options), run;
  frame_at(&expected, 11.6);
  int failures = 0;
  for (bool has_failed = true; has_failed; failures++) {
    allocations_until_failure = failures;
    kf_status status = try_to_start(&run, input, seeds, options, NULL, false);
    const bool has_started = status == KF_OK;
    for (int frame = 0; frame < 2 && status == KF_OK; frame++)
      status = try_frame(&run, 10.3 + 1.3 * frame);
    has_failed = allocations_until_failure < 0;
    allocations_until_failure = -1;
    if (status != KF_OK)
      CHECK_FAILS(status, KF_OUT_OF_MEMORY, "Out of memory");
    if (has_started)
      CHECK(frames_are_identical(frame_at(&run, 11.6), &expected.frame));
    end_run(&run);
  }
  CHECK(failures > 100);
  end_run(&expected);
  destroy_scene(input);
}

TEST(any_allocation_may_fail_and_the_tracer_works_afterwards) {
  fail_each_allocation(REMESHED_SCENE);
  fail_each_allocation(MOVING_SCENE);
}

static kf_status reduce_and_play(motion *made, kf_reduce_method method, kf_reduction *result,
                                 playback *play) {
  kf_reduce_options options = kf_default_reduce_options();
  options.method = method;
  options.key_count = method == KF_CLUSTERING ? 7 : 0;
  options.tolerance = 0.1;
  KF_TRY(open_series(made, 0));
  KF_TRY(kf_reduce(made->series, &options, (kf_progress){0}, result, &last_error));
  KF_TRY(start_playback(play, made, &result->keys, NULL, false));
  return play_at(play, 3.21);
}

TEST(any_allocation_of_the_reducer_or_the_spline_may_fail) {
  motion *made = make_motion(5, 20);
  for (kf_reduce_method method = KF_ERROR_BOUND; method <= KF_CLUSTERING; method++) {
    int failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
      kf_reduction result = {0};
      playback play = {0};
      allocations_until_failure = failures;
      const kf_status status = reduce_and_play(made, method, &result, &play);
      has_failed = allocations_until_failure < 0;
      allocations_until_failure = -1;
      CHECK_EQUAL(status, has_failed ? KF_OUT_OF_MEMORY : KF_OK);
      if (play.interpolator)
        CHECK_OK(play_at(&play, 3.21));
      end_playback(&play);
      kf_reduction_clear(&result);
    }
    CHECK(failures > 100);
  }
  destroy_motion(made);
}
