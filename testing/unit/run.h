/* Traces a scene as a filter would. */
#ifndef KF_TESTING_RUN_H
#define KF_TESTING_RUN_H

#include "harness.h"
#include "scene.h"
#include "trace/tracer.h"

typedef struct {
  scene *input;
  kf_flow *flow;
  kf_tracer *tracer;
  kf_progress progress;
  kf_frame frame;
  kf_trace_options options;
} trace_run;

typedef struct {
  kf_point *points;
  int count;
} seed_list;

typedef kf_status device_opener(kf_device **device, kf_error *error);
device_opener open_widest_cpu;

/* Uniform in a box. The list lasts until the next call. */
seed_list random_seeds(int count, kf_point low, kf_point high);

/* Evenly spaced, with both ends. The list lasts until the next call of either. */
seed_list seeds_along(int count, kf_point from, kf_point to);

/* The seeds form one curve. Each sampled array is the velocity.
   With no device, the widest CPU one. The run must be ended even if this fails. */
kf_status try_to_start(trace_run *run, scene *input, seed_list seeds, kf_trace_options options,
                       kf_device *device, bool may_fall_back);
trace_run start_run(scene *input, seed_list seeds, kf_trace_options options);
kf_status try_frame(trace_run *run, double time);
/* That every particle of the last frame is either alive or has ended for a reason. */
void check_accounts(const trace_run *run);
/* Also checks the accounts. The frame lasts until the next. */
const kf_frame *frame_at(trace_run *run, double time);
void supply_step(scene *input, kf_flow *flow, int step);
void end_run(trace_run *run);

kf_trace_options fixed_steps(kf_integrator integrator, double step_size);
kf_point position_in(const kf_particle_table *table, int64_t row);
double value_in(const kf_particle_table *table, kf_quantity_kind kind, int64_t row, int component);
/* The row of a cell's vertex. */
int64_t row_in(const kf_frame *frame, int64_t cell, int64_t vertex);
int64_t size_of_cell(const kf_frame *frame, int64_t cell);
/* Folds all that the frame holds into a hash. */
uint64_t digest_of_frame(uint64_t digest, const kf_frame *frame);
bool frames_are_identical(const kf_frame *a, const kf_frame *b);

/* A small case in which particles slide, leave, age, are retired and are released many times. */
typedef enum { STATIC_SCENE, REMESHED_SCENE, MOVING_SCENE, SCENE_KINDS } scene_kind;
scene_plan eventful_plan(scene_kind kind);
scene *make_eventful_scene(scene_kind kind);
seed_list eventful_seeds(int count);
kf_trace_options eventful_options(int seed_count);

/* The same with lines, surfaces, measures and periodic boundaries, in every mix that differs. */
enum { ANALYSIS_KINDS = 9 };
seed_list analysis_seeds(int count);
kf_trace_options analysis_options(int kind);

#endif
