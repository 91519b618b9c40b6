#include "run.h"

#include "base/hash.h"
#include "device/cpu_device.h"

enum { MAX_SEEDS = 150000 };

static kf_point points[MAX_SEEDS];

static const int32_t *counting() {
  static int32_t values[2 * MAX_SEEDS];
  for (int32_t i = 0; values[2 * MAX_SEEDS - 1] == 0; i++)
    values[i] = i;
  return values;
}

seed_list seeds_along(int count, kf_point from, kf_point to) {
  CHECK(count <= MAX_SEEDS);
  for (int i = 0; i < count; i++)
    points[i] = kf_between(from, to, count > 1 ? i / (count - 1.0) : 0);
  return (seed_list){points, count};
}

seed_list random_seeds(int count, kf_point low, kf_point high) {
  CHECK(count <= MAX_SEEDS);
  for (int i = 0; i < count; i++) {
    points[i].x = random_between(low.x, high.x);
    points[i].y = random_between(low.y, high.y);
    points[i].z = random_between(low.z, high.z);
  }
  return (seed_list){points, count};
}

kf_status open_widest_cpu(kf_device **device, kf_error *error) {
  return kf_open_cpu(kf_widest_instruction_set(), device, error);
}

kf_status try_to_start(trace_run *run, scene *input, seed_list seeds, kf_trace_options options,
                       kf_device *device, bool may_fall_back) {
  *run = (trace_run){.input = input, .options = options};
  if (!device)
    KF_TRY(open_widest_cpu(&device, &last_error));
  if (kf_flow_create(input->plan.times, input->plan.step_count, &run->flow, &last_error) != KF_OK) {
    device->close(device);
    return KF_OUT_OF_MEMORY;
  }
  const int32_t ends[2] = {0, seeds.count};
  const kf_array list = {seeds.points, KF_FLOAT64, 3, seeds.count};
  const kf_tracer_setup setup = {run->flow, &list,         1,     options,
                                 device,    may_fall_back, false, {ends, counting(), 1}};
  return kf_tracer_create(&setup, &run->tracer, &last_error);
}

trace_run start_run(scene *input, seed_list seeds, kf_trace_options options) {
  trace_run run;
  CHECK_OK(try_to_start(&run, input, seeds, options, nullptr, false));
  return run;
}

static kf_status try_to_supply(scene *source, kf_flow *flow, int step,
                               kf_measure_options measures) {
  kf_input input = scene_input(source, step);
  kf_block blocks[MAX_SCENE_BLOCKS];
  kf_attribute sampled[MAX_SCENE_BLOCKS][4];
  const int arrays = measures.sampled_count + measures.integrated_count;
  const int32_t *labels = counting();
  for (int b = 0; b < input.block_count; labels += blocks[b++].cell_count) {
    blocks[b] = input.blocks[b];
    blocks[b].sampled = sampled[b];
    for (int i = 0; i < arrays; i++)
      sampled[b][i] = blocks[b].velocity;
    sampled[b][arrays] = (kf_attribute){{labels, KF_INT32, 1, blocks[b].cell_count}, true};
  }
  input = (kf_input){blocks, input.block_count, arrays + measures.counts_visits};
  source->reads++;
  return kf_flow_supply(flow, step, &input, &last_error);
}

void supply_step(scene *input, kf_flow *flow, int step) {
  CHECK_OK(try_to_supply(input, flow, step, (kf_measure_options){}));
}

kf_status try_frame(trace_run *run, double time) {
  kf_frame_destroy(&run->frame);
  for (;;) {
    int step;
    KF_TRY(kf_tracer_seek(run->tracer, time, run->progress, &step, &last_error));
    if (step == KF_NO_STEP)
      return kf_tracer_frame(run->tracer, &run->frame, &last_error);
    KF_TRY(try_to_supply(run->input, run->flow, step, run->options.measures));
  }
}

void check_accounts(const trace_run *run) {
  const kf_particle_table *alive = &run->frame.alive, *ended = &run->frame.ended;
  for (int64_t a = 0, e = 0;
       !kf_draws_paths(run->options.type) && a + e < alive->count + ended->count;) {
    if (a < alive->count && alive->ids[a] == a + e) {
      a++;
    } else {
      CHECK(e < ended->count && ended->ids[e] == a + e && ended->end_reasons[e] > KF_ALIVE);
      e++;
    }
  }
}

const kf_frame *frame_at(trace_run *run, double time) {
  CHECK_OK(try_frame(run, time));
  check_accounts(run);
  return &run->frame;
}

void end_run(trace_run *run) {
  kf_frame_destroy(&run->frame);
  kf_tracer_destroy(run->tracer);
  kf_flow_destroy(run->flow);
}

kf_trace_options fixed_steps(kf_integrator integrator, double step_size) {
  kf_trace_options options = kf_default_trace_options();
  options.integrator = integrator;
  options.adaptive = false;
  options.step_size = step_size;
  return options;
}

kf_point position_in(const kf_particle_table *table, int64_t row) {
  const double *position = table->positions + 3 * row;
  return kf_xyz(position[0], position[1], position[2]);
}

double value_in(const kf_particle_table *table, kf_quantity_kind kind, int64_t row, int component) {
  const kf_column *column = table->columns;
  while (column < table->columns + table->column_count && column->kind != kind)
    column++;
  CHECK(column < table->columns + table->column_count);
  return kf_real_at(column->values, row * column->values.components + component);
}

int64_t row_in(const kf_frame *frame, int64_t cell, int64_t vertex) {
  const int32_t place = frame->cells.offsets[cell] + (int32_t)vertex;
  return frame->cells.rows ? frame->cells.rows[place] : place;
}

int64_t size_of_cell(const kf_frame *frame, int64_t cell) {
  return frame->cells.offsets[cell + 1] - frame->cells.offsets[cell];
}

static uint64_t digest_of(uint64_t digest, const void *data, size_t bytes) {
  return data && bytes > 0 ? kf_hash(digest, data, bytes) : digest + 1;
}

#define ADD(member, count) (digest = digest_of(digest, member, sizeof *(member) * (size_t)(count)))

static uint64_t digest_of_table(uint64_t digest, const kf_particle_table *table) {
  ADD(table->positions, 3 * table->count);
  ADD(table->velocities, 3 * table->count);
  ADD(table->ages, table->count);
  ADD(table->ids, table->count);
  ADD(table->times, table->count);
  ADD(table->end_reasons, table->count);
  ADD(table->coordinates, table->count);
  for (int i = 0; i < table->column_count; i++)
    digest =
        digest_of(digest, table->columns[i].values.data, kf_array_bytes(table->columns[i].values));
  return digest;
}

uint64_t digest_of_frame(uint64_t digest, const kf_frame *frame) {
  ADD(frame->visits.counts, frame->visits.label_count);
  if (frame->cells.count > 0) {
    ADD(frame->cells.offsets, frame->cells.count + 1);
    ADD(frame->cells.rows, frame->cells.offsets[frame->cells.count]);
  }
  return digest_of_table(digest_of_table(digest, &frame->alive), &frame->ended);
}

bool frames_are_identical(const kf_frame *a, const kf_frame *b) {
  return digest_of_frame(0, a) == digest_of_frame(0, b);
}

static bool is_outside_notch(kf_point centre) { return centre.x < 0.3 || fabs(centre.y) > 0.3; }

static kf_point eventful_velocity(kf_point p, double time) {
  return kf_xyz(-p.y * (1 - p.x * p.x) + 0.3 * sin(3 * p.z + time), p.x * (1 - p.y * p.y),
                0.4 * cos(2 * p.x - time));
}

/* It turns throughout, and from time 11.5 on it deforms too. */
static kf_point eventful_motion(kf_point p, double time) {
  p.z += 0.1 * fmax(time - 11.5, 0) * p.z * p.x;
  return helix_after(p, 0.8 * (time - 10));
}

scene_plan eventful_plan(scene_kind kind) {
  return with_times((scene_plan){.boxes = {6, 6, 4},
                                 .cell_type = KF_HEXAHEDRON,
                                 .keeps = is_outside_notch,
                                 .velocity = eventful_velocity,
                                 .shape = kind == MOVING_SCENE ? eventful_motion : nullptr,
                                 .is_remeshed = kind == REMESHED_SCENE,
                                 .block_count = 2},
                    7, 10, 13);
}

scene *make_eventful_scene(scene_kind kind) { return make_scene(eventful_plan(kind)); }

seed_list eventful_seeds(int count) {
  return random_seeds(count, kf_xyz(-1.05, -1, -1), kf_xyz(1, 1, 1));
}

kf_trace_options eventful_options(int seed_count) {
  kf_trace_options options = kf_default_trace_options();
  options.tolerance = 1e-4;
  options.release_interval = 0.35;
  options.maximum_age = 1.3;
  options.maximum_particles = 3 * (int64_t)seed_count;
  return options;
}

seed_list analysis_seeds(int count) {
  return seeds_along(count, kf_xyz(-1.04, -0.5, -0.7), kf_xyz(0.2, -0.6, 0.95));
}

kf_trace_options analysis_options(int kind) {
  static const kf_trace_type types[ANALYSIS_KINDS] = {
      KF_PARTICLES,   KF_PARTICLES,   KF_PATHLINES, KF_PATHLINES,     KF_STREAMLINES,
      KF_STREAKLINES, KF_STREAKLINES, KF_TIMELINES, KF_STREAK_SURFACE};
  const bool is_odd = kind % 2;
  kf_trace_options options = eventful_options(0);
  options.type = types[kind];
  options.start_time = 11.2;
  options.maximum_length = 1.5;
  options.line_tolerance = 2e-3;
  options.spacing = kind == 6 ? 0 : 0.08;
  options.tail_duration = is_odd ? 0.6 : 0;
  options.maximum_age = kind == 2 || kind == 4 ? 0 : 1.8;
  options.maximum_particles = kind == 8 ? 150 : kind < 7 ? 40 : 0;
  options.boundaries.translations[0][2] = is_odd ? 2 : 0;
  options.measures = (kf_measure_options){.speed = true, .vorticity = true, .sampled_count = 1};
  if (kind != 0 && kind != 6)
    options.measures = (kf_measure_options){true,
                                            true,
                                            true,
                                            true,
                                            true,
                                            true,
                                            .region = {KF_SPHERE, .second = {0.8}},
                                            .integrated_count = 1};
  return options;
}
