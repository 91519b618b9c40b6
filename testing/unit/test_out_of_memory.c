/* The linker sends the core's allocations here. LeakSanitizer checks what each failure leaves. */
#include "decimate/decimate.h"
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

static void fail_each_allocation(scene_kind kind, seed_list seeds, kf_trace_options options,
                                 double end) {
  scene *input = make_eventful_scene(kind);
  trace_run expected = start_run(input, seeds, options), run;
  frame_at(&expected, end);
  int failures = 0;
  for (bool has_failed = true; has_failed; failures++) {
    allocations_until_failure = failures;
    kf_status status = try_to_start(&run, input, seeds, options, NULL, false);
    const bool has_started = status == KF_OK;
    for (int frame = 0; frame < 2 && status == KF_OK; frame++)
      status = try_frame(&run, frame ? end : 10.3);
    has_failed = allocations_until_failure < 0;
    allocations_until_failure = -1;
    if (status != KF_OK)
      CHECK_FAILS(status, KF_OUT_OF_MEMORY, "Out of memory");
    if (has_started)
      CHECK(frames_are_identical(frame_at(&run, end), &expected.frame));
    end_run(&run);
  }
  CHECK(failures > 100);
  end_run(&expected);
  destroy_scene(input);
}

TEST(any_allocation_may_fail_and_the_tracer_works_afterwards) {
  fail_each_allocation(REMESHED_SCENE, eventful_seeds(8), eventful_options(8), 11.6);
  fail_each_allocation(MOVING_SCENE, eventful_seeds(8), eventful_options(8), 11.6);
}

TEST(any_allocation_for_lines_or_measures_may_fail) {
  const int kinds[] = {0, 3, 5, 8};
  for (int i = 0; i < COUNT_OF(kinds); i++)
    fail_each_allocation(STATIC_SCENE, analysis_seeds(6), analysis_options(kinds[i]), 10.6);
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

static kf_status decimate_and_carry(const kf_input *input) {
  kf_decimate_options options = kf_default_decimate_options();
  options.maximum_error = 0.5;
  const kf_named_field field = {"U", input->blocks->velocity};
  const kf_labels labels = {{input->blocks->offsets.data, KF_INT64, 1, input->blocks->cell_count},
                            true};
  const kf_decimation_step step = {&field, &labels, 1, 1};
  kf_decimator *decimator;
  kf_coarse *coarse = NULL;
  kf_point carried[125];
  KF_TRY(kf_decimator_create(input, &options, &decimator, &last_error));
  kf_status status = kf_decimator_show(decimator, &step, &last_error);
  if (status == KF_OK)
    status = kf_decimator_finish(decimator, (kf_progress){0}, &coarse, &last_error);
  if (status == KF_OK)
    status = kf_carry_values(coarse, field.attribute.values, 0, carried, &last_error);
  kf_coarse_destroy(coarse);
  kf_decimator_destroy(decimator);
  return status;
}

TEST(any_allocation_of_decimation_may_fail) {
  scene *made = make_scene((scene_plan){.boxes = {4, 4, 4}, .velocity = helix_velocity});
  const kf_input input = scene_input(made, 0);
  int failures = 0;
  for (bool has_failed = true; has_failed; failures++) {
    allocations_until_failure = failures;
    const kf_status status = decimate_and_carry(&input);
    has_failed = allocations_until_failure < 0;
    allocations_until_failure = -1;
    CHECK_EQUAL(status, has_failed ? KF_OUT_OF_MEMORY : KF_OK);
  }
  CHECK(failures > 50);
  destroy_scene(made);
}
