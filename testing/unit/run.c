#include "run.h"

#include "device/cpu_device.h"

enum { MAX_SEEDS = 20000 };

seed_list random_seeds(int count, kf_point low, kf_point high) {
  static kf_point points[MAX_SEEDS];
  CHECK(count <= MAX_SEEDS);
  for (int i = 0; i < count; i++) {
    points[i].x = random_between(low.x, high.x);
    points[i].y = random_between(low.y, high.y);
    points[i].z = random_between(low.z, high.z);
  }
  return (seed_list){points, count};
}

kf_status try_to_start(trace_run *run, scene *input, seed_list seeds, kf_trace_options options,
                       kf_device *device, bool may_fall_back) {
  *run = (trace_run){.input = input};
  KF_TRY(kf_flow_create(input->plan.times, input->plan.step_count, &run->flow, &last_error));
  if (!device)
    KF_TRY(kf_open_cpu(kf_widest_instruction_set(), &device, &last_error));
  const kf_array points = {seeds.points, KF_FLOAT64, 3, seeds.count};
  const kf_tracer_setup setup = {run->flow, &points, 1, options, device, may_fall_back};
  return kf_tracer_create(&setup, &run->tracer, &last_error);
}

trace_run start_run(scene *input, seed_list seeds, kf_trace_options options) {
  trace_run run;
  CHECK_OK(try_to_start(&run, input, seeds, options, NULL, false));
  return run;
}

kf_status try_frame(trace_run *run, double time) {
  kf_frame_destroy(&run->frame);
  for (;;) {
    int step;
    KF_TRY(kf_tracer_seek(run->tracer, time, run->progress, &step, &last_error));
    if (step == KF_NO_STEP)
      return kf_tracer_frame(run->tracer, &run->frame, &last_error);
    const kf_input input = scene_input(run->input, step);
    run->input->reads++;
    KF_TRY(kf_flow_supply(run->flow, step, &input, &last_error));
  }
}

const kf_frame *frame_at(trace_run *run, double time) {
  CHECK_OK(try_frame(run, time));
  const kf_particle_table *alive = &run->frame.alive, *ended = &run->frame.ended;
  for (int64_t a = 0, e = 0; a + e < alive->count + ended->count;) {
    if (a < alive->count && alive->ids[a] == a + e) {
      a++;
    } else {
      CHECK(e < ended->count && ended->ids[e] == a + e && ended->end_reasons[e] > KF_ALIVE);
      e++;
    }
  }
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

#define SAME(member, components)                                                                   \
  (memcmp(a->member, b->member, sizeof *a->member * (components) * (size_t)a->count) == 0)

static bool tables_are_identical(const kf_particle_table *a, const kf_particle_table *b) {
  return a->count == b->count &&
         (a->count == 0 ||
          (SAME(positions, 3) && SAME(velocities, 3) && SAME(ages, 1) && SAME(ids, 1) &&
           (!a->has_ends || (SAME(end_times, 1) && SAME(end_reasons, 1)))));
}

bool frames_are_identical(const kf_frame *a, const kf_frame *b) {
  return tables_are_identical(&a->alive, &b->alive) && tables_are_identical(&a->ended, &b->ended);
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

scene *make_eventful_scene(scene_kind kind) {
  return make_scene(with_times((scene_plan){.boxes = {6, 6, 4},
                                            .cell_type = KF_HEXAHEDRON,
                                            .keeps = is_outside_notch,
                                            .velocity = eventful_velocity,
                                            .shape = kind == MOVING_SCENE ? eventful_motion : NULL,
                                            .is_remeshed = kind == REMESHED_SCENE,
                                            .block_count = 2},
                               7, 10, 13));
}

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
