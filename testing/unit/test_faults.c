/* Any allocation may fail, and any work may be cancelled. */
#include "base/hash.h"
#include "decimate/decimate.h"
#include "jobs.h"

TEST(any_allocation_of_the_tracer_may_fail) {
  for (scene_kind mesh = 0; mesh < SCENE_KINDS; mesh++)
    CHECK(strike_tracing(FAILED_ALLOCATION, open_widest_cpu, mesh, eventful_seeds(8),
                         eventful_options(8)) > 80);
}

TEST(any_allocation_for_lines_or_measures_may_fail) {
  const int kinds[] = {0, 3, 4, 5, 7, 8};
  for (int i = 0; i < COUNT_OF(kinds); i++)
    CHECK(strike_tracing(FAILED_ALLOCATION, open_widest_cpu, i == 1 ? REMESHED_SCENE : STATIC_SCENE,
                         analysis_seeds(4), brief_analysis_options(kinds[i])) > 80);
}

TEST(any_trace_may_be_cancelled_anywhere) {
  for (int i = 0; i < SCENE_KINDS * ANALYSIS_KINDS; i++)
    CHECK(strike_tracing(CANCELLATION, open_widest_cpu, (scene_kind)(i % SCENE_KINDS),
                         analysis_seeds(5), brief_analysis_options(i / SCENE_KINDS)) > 0);
}

TEST(ftle_may_run_out_of_memory_or_be_cancelled_anywhere) {
  for (scene_kind mesh = 0; mesh < SCENE_KINDS; mesh++) {
    CHECK(strike_ftle(FAILED_ALLOCATION, open_widest_cpu, mesh) > 50);
    CHECK(strike_ftle(CANCELLATION, open_widest_cpu, mesh) > 8);
  }
}

TEST(the_reducer_and_the_spline_may_run_out_of_memory_or_be_cancelled_anywhere) {
  for (int i = 0; i < 4; i++) {
    const kf_reduce_method method = i % 2 ? KF_CLUSTERING : KF_ERROR_BOUND;
    CHECK(strike_playback(FAILED_ALLOCATION, open_widest_cpu, method, i < 2 ? 0 : SIZE_MAX) > 100);
    CHECK(strike_playback(CANCELLATION, open_widest_cpu, method, i < 2 ? 0 : SIZE_MAX) > 10);
  }
}

typedef struct {
  kf_input input;
  kf_decimate_options options;
  kf_coarse *coarse;
} decimation;

static kf_status coarsen(decimation *work, kf_progress progress) {
  const kf_block *block = work->input.blocks;
  const kf_named_field field = {"U", block->velocity};
  const kf_labels labels[] = {{{block->offsets.data, KF_INT64, 1, block->cell_count}, true},
                              {{block->cell_types, KF_INT32, 0, block->cell_count}, false}};
  const kf_decimation_step step = {&field, labels, 1, COUNT_OF(labels)};
  kf_decimator *decimator;
  KF_TRY(kf_decimator_create(&work->input, &work->options, &decimator, &last_error));
  kf_status status = kf_decimator_show(decimator, &step, &last_error);
  if (status == KF_OK)
    status = kf_decimator_finish(decimator, progress, &work->coarse, &last_error);
  kf_decimator_destroy(decimator);
  return status;
}

static kf_status decimate(void *state, kf_progress progress, uint64_t *digest) {
  decimation *work = state;
  kf_point carried[5 * 5 * 4];
  if (!work->coarse)
    KF_TRY(coarsen(work, progress));
  const kf_coarse *coarse = work->coarse;
  KF_TRY(kf_carry_values(coarse, work->input.blocks->velocity.values, 0, carried, &last_error));
  *digest = kf_hash(kf_hash(0, coarse->tets, 4 * sizeof(int32_t) * (size_t)coarse->tet_count),
                    carried, sizeof *carried * (size_t)coarse->point_count);
  return KF_OK;
}

static void end_decimation(void *state) {
  decimation *work = state;
  kf_coarse_destroy(work->coarse);
  work->coarse = nullptr;
}

TEST(decimation_may_run_out_of_memory_or_be_cancelled_anywhere) {
  scene *made = make_scene((scene_plan){{4, 4, 3}, KF_WEDGE, .velocity = helix_velocity});
  for (int is_piece = 0; is_piece < 2; is_piece++) {
    decimation work = {scene_input(made, 0), kf_default_decimate_options()};
    work.options.is_piece = is_piece;
    work.options.maximum_error = is_piece ? 0 : 0.5;
    CHECK(strike_everywhere(FAILED_ALLOCATION, (fallible_job){decimate, end_decimation, &work}) >
          50);
    CHECK(strike_everywhere(CANCELLATION, (fallible_job){decimate, end_decimation, &work}) > 5);
  }
  destroy_scene(made);
}
