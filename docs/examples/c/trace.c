/* Carries two particles around the z axis, in a swirl that speeds up, and prints where they end. */
#include <device/cpu_device.h>
#include <trace/tracer.h>

#include <stdio.h>

enum { SIDE = 5, POINT_COUNT = SIDE * SIDE * SIDE, STEP_COUNT = 3, SEED_COUNT = 2 };
static const double times[STEP_COUNT] = {0, 0.5, 1};
static const double seeds[SEED_COUNT][3] = {{0.5, 0, 0}, {0, 0.25, 0.5}};

/* A real program would read this step from its solver. The flow copies what it needs. */
static kf_status supply(kf_flow *flow, int step, kf_error *error) {
  double points[POINT_COUNT][3], velocities[POINT_COUNT][3];
  for (int i = 0; i < POINT_COUNT; i++) {
    const int place[3] = {i % SIDE, i / SIDE % SIDE, i / (SIDE * SIDE)};
    for (int axis = 0; axis < 3; axis++)
      points[i][axis] = 2.0 * place[axis] / (SIDE - 1) - 1;
    velocities[i][0] = -2 * times[step] * points[i][1];
    velocities[i][1] = 2 * times[step] * points[i][0];
    velocities[i][2] = 0.1;
  }
  const kf_block grid = {.points = {points, KF_FLOAT64, 3, POINT_COUNT},
                         .dimensions = {SIDE, SIDE, SIDE},
                         .cell_count = (SIDE - 1) * (SIDE - 1) * (SIDE - 1),
                         .velocity = {.values = {velocities, KF_FLOAT64, 3, POINT_COUNT}}};
  return kf_flow_supply(flow, step, &(kf_input){.blocks = &grid, .block_count = 1}, error);
}

static kf_status trace(kf_flow **flow, kf_tracer **tracer, kf_frame *frame, kf_error *error) {
  kf_tracer_setup setup = {.seeds = &(kf_array){seeds, KF_FLOAT64, 3, SEED_COUNT},
                           .seed_list_count = 1,
                           .options = kf_default_trace_options()};
  KF_TRY(kf_flow_create(times, STEP_COUNT, flow, error));
  setup.flow = *flow;
  KF_TRY(kf_open_cpu(kf_widest_instruction_set(), &setup.device, error));
  KF_TRY(kf_tracer_create(&setup, tracer, error));
  for (;;) {
    int step;
    KF_TRY(kf_tracer_seek(*tracer, times[STEP_COUNT - 1], (kf_progress){}, &step, error));
    if (step == KF_NO_STEP)
      return kf_tracer_frame(*tracer, frame, error);
    KF_TRY(supply(*flow, step, error));
  }
}

int main() {
  kf_flow *flow = nullptr;
  kf_tracer *tracer = nullptr;
  kf_frame frame = {};
  kf_error error;
  const kf_status status = trace(&flow, &tracer, &frame, &error);
  if (status != KF_OK)
    fprintf(stderr, "%s\n", error.message);
  for (int64_t i = 0; status == KF_OK && i < frame.alive.count; i++) {
    const double *position = frame.alive.positions + 3 * i;
    printf("%.6f %.6f %.6f\n", position[0], position[1], position[2]);
  }
  kf_frame_destroy(&frame);
  kf_tracer_destroy(tracer);
  kf_flow_destroy(flow);
  return status != KF_OK;
}
