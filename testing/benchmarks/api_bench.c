/* Times each core that core_bench does not, through the C API, at two sizes. The limit beside each
   is a plain copy of the bytes that it takes and gives. */
#include "analysis/ftle.h"
#include "analysis/pairing.h"
#include "base/memory.h"
#include "bench_flow.h"
#include "decimate/decimate.h"
#include "device/cpu_device.h"
#include "keyframes/reducer.h"
#include "model/decoder.h"
#include "model/writer.h"
#include "spline/interpolator.h"
#include "synthetic/synthetic_structure.h"
#include "tetgen/tetgen.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define DO(call) require((call) == KF_OK)

enum { SERIES_STEPS = 400 };

static double copy_rate, started;
static int64_t size;

static void start() { started = omp_get_wtime(); }

static void report(const char *job, double bytes) {
  const double seconds = omp_get_wtime() - started;
  printf("  %-44s %9.2f ms %8.1f copies\n", job, 1e3 * seconds, seconds * copy_rate / bytes);
}

static void measure_copying() {
  const size_t bytes = (size_t)128 << 20;
  char *memory = memset(allocate(2, bytes), 1, 2 * bytes);
  for (int turn = 0; turn < 5; turn++) {
    start();
    kf_copy(memory, memory + bytes, bytes);
    copy_rate = fmax((double)bytes / (omp_get_wtime() - started), copy_rate);
  }
  free(memory);
}

static kf_device *open_cpu() {
  kf_device *device;
  DO(kf_open_cpu(kf_widest_instruction_set(), &device, &error));
  return device;
}

static double bytes_of(const kf_block *block) {
  return (double)(2 * kf_array_bytes(block->points) + kf_array_bytes(block->connectivity));
}

static void time_pairing() {
  kf_point *seeds = allocate(size, sizeof *seeds);
  int32_t *ids = allocate(2 * size, sizeof *ids), *counts = ids + size;
  start();
  kf_emit(&(kf_emitter){KF_SPHERE, (int)size, {}, {1}}, seeds);
  report("Sphere emitter, N seeds", 24.0 * (double)size);
  for (int32_t i = 0; i < size; i++)
    ids[i] = i;
  const kf_trace_rows rows = {{seeds, KF_FLOAT64, 3, size}, {ids, KF_INT32, 1, size}};
  start();
  DO(kf_compare_traces(rows, rows, &(kf_trace_gap){}, &error));
  report("Comparing traces, N particles", 56.0 * (double)size);
  double *sums = memset(allocate(size, sizeof *seeds), 0, sizeof *seeds * (size_t)size);
  memset(counts, 0, sizeof *counts * (size_t)size);
  uint64_t *picked;
  int64_t count;
  start();
  DO(kf_pick_particles(rows, &picked, &count, &error));
  DO(kf_add_to_seeds(picked, count, rows.ids, rows.positions, size, sums, counts, &error));
  kf_average_at_seeds(size, 3, counts, sums);
  report("Mapping to seeds, N particles", 56.0 * (double)size);
  free(picked);
  free(sums);
  free(ids);
  free(seeds);
}

static void time_parsing(const kf_block *block) {
  char *texts[2] = {allocate(block->points.tuples + 1, 80), allocate(block->cell_count + 1, 60)};
  size_t sizes[2] = {sprintf(texts[0], "%d 3 0 0\n", (int)block->points.tuples),
                     sprintf(texts[1], "%d 4 0\n", (int)block->cell_count)};
  const float *xyz = block->points.data;
  for (int i = 0; i < block->points.tuples; i++, xyz += 3)
    sizes[0] += sprintf(texts[0] + sizes[0], "%d %.17g %.17g %.17g\n", i, xyz[0], xyz[1], xyz[2]);
  const int32_t *ids = block->connectivity.data;
  for (int i = 0; i < block->cell_count; i++, ids += 4)
    sizes[1] += sprintf(texts[1] + sizes[1], "%d %d %d %d %d\n", i, ids[0], ids[1], ids[2], ids[3]);
  kf_tetgen_mesh mesh;
  start();
  DO(kf_read_tetgen(kf_open_table("node", texts[0], sizes[0]),
                    kf_open_table("ele", texts[1], sizes[1]), &mesh, &error));
  report("TetGen text, N tetrahedra", (double)(sizes[0] + sizes[1]) + bytes_of(block));
  kf_tetgen_destroy(&mesh);
  free(texts[0]);
  free(texts[1]);
}

static void time_decimating(const kf_block *block) {
  const kf_decimate_options options = kf_default_decimate_options();
  const kf_named_field field = {"U", block->velocity};
  kf_decimator *decimator;
  kf_coarse *coarse;
  start();
  DO(kf_decimator_create(&(kf_input){block, 1}, &options, &decimator, &error));
  DO(kf_decimator_show(decimator, &(kf_decimation_step){&field, .field_count = 1}, &error));
  DO(kf_decimator_finish(decimator, (kf_progress){}, &coarse, &error));
  report("Decimation, N tetrahedra", 1.5 * bytes_of(block));
  kf_coarse_destroy(coarse);
  kf_decimator_destroy(decimator);
}

static void time_ftle(const kf_block *block) {
  const int side = (int)cbrt((double)size / 10), points = side * side * side;
  kf_tracer_setup setup = {.options = kf_default_trace_options(), .device = open_cpu()};
  float *values = allocate(points, 2 * sizeof *values);
  kf_grid grid;
  kf_ftle *ftle;
  start();
  DO(kf_flow_create((double[]){0}, 1, &setup.flow, &error));
  supply(setup.flow, 0, *block);
  DO(kf_plan_grid((int[]){side, side, side}, (double[]){-0.4, 0.4, -0.4, 0.4, -0.8, 0.8}, -1, &grid,
                  &error));
  DO(kf_ftle_create(setup, &grid, 1, &ftle, &error));
  DO(kf_ftle_run(ftle, (kf_progress){}, values, values + points, &(int){}, &error));
  report("FTLE, N / 10 points on N tetrahedra", bytes_of(block) + 8.0 * points);
  kf_ftle_destroy(ftle);
  kf_flow_destroy(setup.flow);
  free(values);
}

static void time_meshes() {
  const kf_synthetic_flow source = {KF_ABC, KF_STATIC_MESH, (int)round(cbrt((double)size / 12)), 1,
                                    1};
  start();
  const kf_block block = make_block(&source, (mesh_kind){}, 0);
  report("Synthetic flow, N tetrahedra", bytes_of(&block));
  time_parsing(&block);
  time_decimating(&block);
  time_ftle(&block);
  free_block(block);
}

/* The tower's coordinates in memory, and the records of their model. */
static struct {
  kf_skeleton skeleton;
  kf_channel channel;
  double times[SERIES_STEPS];
  const void *steps[SERIES_STEPS];
  kf_bytes records[2 * SERIES_STEPS + 1];
  int record_count;
  kf_act_shape shape;
} tower;

static kf_status read_step(void *context, int step, kf_skeleton **skeleton,
                           const void *const **values, kf_error *failure) {
  *skeleton = &tower.skeleton;
  *values = &tower.steps[step];
  return KF_OK;
}

static kf_series *open_tower() {
  kf_series *series;
  DO(kf_series_create(tower.times, SERIES_STEPS, (kf_reader){read_step}, 256 << 20, &series,
                      &error));
  return series;
}

static kf_status skip_skeleton(void *context, kf_skeleton *skeleton, const kf_kinship *kinship,
                               kf_error *failure) {
  return KF_OK;
}

static kf_status keep_record(void *context, kf_span record, kf_error *failure) {
  return kf_append(&tower.records[tower.record_count++], record.data, record.size, failure);
}

static kf_status keep_shape(void *context, const kf_act_summary *act, kf_error *failure) {
  tower.shape = act->shape;
  return KF_OK;
}

static kf_status lend_record(void *context, int64_t record, kf_span *bytes, kf_error *failure) {
  *bytes = kf_span_of(tower.records[record]);
  return KF_OK;
}

static void time_key_frames(double bytes) {
  kf_series *series = open_tower();
  const kf_reduce_options options = kf_default_reduce_options();
  kf_reduction reduced = {};
  start();
  DO(kf_reduce(series, &options, (kf_progress){}, &reduced, &error));
  report("Reducing it", bytes);
  kf_spline *spline;
  kf_interpolator *interpolator;
  start();
  DO(kf_spline_create(series, reduced.keys.steps, reduced.keys.count, options.knots, 0, &spline,
                      &error));
  DO(kf_interpolator_create(spline, open_cpu(), false, &interpolator, &error));
  for (int step = 0; step < SERIES_STEPS; step++) {
    kf_snapshot *frame;
    DO(kf_interpolate_frame(interpolator, tower.times[step], &frame, &error));
    kf_snapshot_release(frame);
  }
  report("Interpolating its steps from the keys", bytes);
  kf_interpolator_destroy(interpolator);
  kf_spline_destroy(spline);
  kf_reduction_clear(&reduced);
  kf_series_destroy(series);
}

static void time_model(double bytes) {
  kf_series *series = open_tower();
  const kf_write_options options = kf_default_write_options();
  start();
  DO(kf_write_model(series, &options, (kf_model_sink){skip_skeleton, keep_record, keep_shape},
                    (kf_progress){}, &error));
  report("Coding its model", bytes);
  kf_decoder *decoder;
  start();
  DO(kf_decoder_create(&(kf_stored_act){tower.shape, &tower.channel, tower.times, {lend_record}},
                       nullptr, &decoder, &error));
  for (int step = 0; step < SERIES_STEPS; step++)
    DO(kf_decode_step(decoder, step, &(const void *const *){}, &error));
  report("Decoding its steps", bytes);
  kf_decoder_destroy(decoder);
  kf_series_destroy(series);
  for (int record = 0; record < tower.record_count; record++)
    free(tower.records[record].data);
}

static void time_series() {
  const kf_synthetic_structure source = {KF_TOWER, (int)size / 10, SERIES_STEPS};
  const int64_t points = kf_structure_point_count(&source), room = 3 * SERIES_STEPS + 4;
  const kf_piece piece = {.point_count = points};
  float *values = memset(allocate(room * points, 4), 1, (size_t)(room * points * 4));
  memset(&tower, 0, sizeof tower);
  tower.channel = (kf_channel){"Points", 0, KF_COORDINATES, false, 3, points};
  tower.skeleton = (kf_skeleton){&piece, &tower.channel, 1, 1, .layout = 1, .references = 1};
  start();
  for (int step = 0; step < SERIES_STEPS; step++) {
    tower.times[step] = kf_structure_time(&source, step);
    tower.steps[step] = values + (4 + 3 * step) * points;
    kf_structure_points(&source, step, (float *)tower.steps[step], values, values + 3 * points);
  }
  report("Synthetic tower, N / 10 points, 400 steps", 28.0 * SERIES_STEPS * (double)points);
  time_key_frames(12.0 * SERIES_STEPS * (double)points);
  time_model(12.0 * SERIES_STEPS * (double)points);
  free(values);
}

int main() {
  measure_copying();
  printf("A copy moves %.1f GB/s.\n", copy_rate / 1e9);
  for (size = 100000; size <= 1000000; size *= 10) {
    printf("N = %lld\n", (long long)size);
    time_pairing();
    time_meshes();
    time_series();
  }
  return EXIT_SUCCESS;
}
