/* The linker sends the core's allocations here. LeakSanitizer checks what each failure leaves. */
#include "run.h"

#include <errno.h>

static int allocations_until_failure = -1;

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
