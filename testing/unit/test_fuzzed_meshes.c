/* Whatever a mesh is like, it is refused with a cause or gives a sound result. */
#include "decimate/decimate.h"
#include "device/cpu_device.h"
#include "mangle.h"
#include "run.h"

#include <stdlib.h>

enum { SEEDS = 8, MOST_LAUNCHES = 40, ATTEMPTS_PER_LAUNCH = 200 };

static void check_refusal(kf_status status) {
  const size_t length = strlen(last_error.message);
  CHECK(status == KF_BAD_INPUT && length > 20 && last_error.message[length - 1] == '.');
}

static kf_trace_options random_options() {
  kf_trace_options options =
      by_chance(0.5) ? analysis_options(random_below(ANALYSIS_KINDS)) : eventful_options(SEEDS);
  options.start_time = 0.3;
  options.integrator = (kf_integrator)random_below(KF_DOPRI5 + 1);
  options.adaptive = by_chance(0.6);
  options.step_size = 0.07;
  options.backward = by_chance(0.2);
  options.boundaries.kind = (kf_boundary_kind)random_below(KF_ALL_OPENINGS + 1);
  options.boundaries.angle = by_chance(0.1) ? 90 : 0;
  return options;
}

/* A particle may circle in its mesh any number of times, so the work needs an end. */
static bool has_launches_left(void *left, double fraction) { return --*(int *)left > 0; }

static void check_frame(const kf_frame *frame) {
  for (int64_t row = 0; row < frame->alive.count; row++)
    CHECK(kf_is_finite(position_in(&frame->alive, row)));
  for (int64_t cell = 0; cell < frame->cells.count; cell++)
    for (int64_t vertex = 0; vertex < size_of_cell(frame, cell); vertex++)
      CHECK((uint64_t)row_in(frame, cell, vertex) < (uint64_t)frame->alive.count);
}

static bool is_traced(void *context) {
  scene *input = make_mangled_scene();
  kf_point seeds[SEEDS];
  for (int i = 0; i < SEEDS; i++)
    seeds[i] = place_in(input);
  kf_device *device;
  CHECK_OK(kf_open_cpu((kf_instruction_set)random_below((int)kf_widest_instruction_set() + 1),
                       &device, &last_error));
  device->attempts_per_launch = ATTEMPTS_PER_LAUNCH;
  trace_run run;
  int launches = MOST_LAUNCHES;
  kf_status status =
      try_to_start(&run, input, (seed_list){seeds, SEEDS}, random_options(), device, false);
  run.progress = (kf_progress){has_launches_left, &launches};
  for (int frame = 0; frame < 2 && status == KF_OK; frame++) {
    status = try_frame(&run, random_between(0, 1.2));
    if (status == KF_OK) {
      check_accounts(&run);
      check_frame(&run.frame);
    }
  }
  if (status != KF_OK && status != KF_CANCELLED)
    check_refusal(status);
  end_run(&run);
  destroy_scene(input);
  return status == KF_OK;
}

TEST(a_fuzzed_mesh_is_traced_or_refused) { CHECK_NEAR(fuzz(200, is_traced, nullptr), 0.5, 0.3); }

static void check_coarse(const kf_coarse *coarse, const kf_input *input) {
  int64_t cells = 0;
  for (int b = 0; b < input->block_count; b++)
    cells += input->blocks[b].cell_count;
  CHECK(coarse->tet_count > 0 && coarse->tet_count <= coarse->input_tet_count);
  for (int32_t point = 0; point < coarse->point_count; point++)
    CHECK(kf_is_finite(coarse->points[point]) &&
          (uint64_t)coarse->source_points[point] < (uint64_t)coarse->input_point_count);
  for (int32_t tet = 0; tet < coarse->tet_count; tet++) {
    const int32_t *ids = coarse->tets + 4 * tet;
    CHECK((uint64_t)coarse->source_cells[tet] < (uint64_t)cells);
    for (int i = 0; i < 4; i++)
      CHECK((uint32_t)ids[i] < (uint32_t)coarse->point_count && ids[i] != ids[(i + 1) % 4] &&
            ids[i] != ids[(i + 2) % 4]);
  }
}

static void check_carrying(const kf_coarse *coarse, kf_array values) {
  kf_point *carried = malloc(sizeof *carried * (size_t)coarse->point_count);
  CHECK(carried);
  CHECK_OK(kf_carry_values(coarse, values, 0, carried, &last_error));
  CHECK(kf_measure_errors(coarse, values, carried, nullptr).worst <=
        1.001 * coarse->scales->allowed_error);
  free(carried);
}

static bool is_decimated(void *context) {
  scene *made = make_mangled_scene();
  const kf_input input = scene_input(made, 0);
  kf_decimate_options options = kf_default_decimate_options();
  options.target_reduction = random_between(0.3, 1);
  options.maximum_error = by_chance(0.3) ? 0.3 : 0;
  options.boundary_tolerance = by_chance(0.5) ? 1 : 1e-3;
  options.feature_angle = by_chance(0.5) ? 90 : 30;
  options.minimum_quality = by_chance(0.5) ? 0.001 : 0.05;
  options.is_piece = by_chance(0.1);
  const kf_named_field field = {"U", input.blocks->velocity};
  const kf_decimation_step step = {&field, nullptr, input.block_count == 1};
  kf_decimator *decimator;
  kf_coarse *coarse = nullptr;
  kf_status status = kf_decimator_create(&input, &options, &decimator, &last_error);
  if (status == KF_OK)
    status = kf_decimator_show(decimator, &step, &last_error);
  if (status == KF_OK)
    status = kf_decimator_finish(decimator, (kf_progress){}, &coarse, &last_error);
  if (coarse)
    check_coarse(coarse, &input);
  else
    check_refusal(status);
  if (coarse && step.field_count > 0 && !field.attribute.on_cells)
    check_carrying(coarse, field.attribute.values);
  kf_coarse_destroy(coarse);
  kf_decimator_destroy(decimator);
  destroy_scene(made);
  return status == KF_OK;
}

TEST(a_fuzzed_mesh_is_decimated_or_refused) {
  CHECK_NEAR(fuzz(1000, is_decimated, nullptr), 0.5, 0.3);
}
