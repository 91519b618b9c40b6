/* The CUDA host code against the stand-in runtime. */
#include "cuda_device.h"
#include "run.h"
#include "stand_in.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEEDS = 30 };
static constexpr double TIME = 11.6;

typedef struct {
  scene *input;
  seed_list seeds;
  trace_run on_cpu, run;
} fixture;

static fixture set_up() {
  stand_in = (stand_in_state){};
  fixture test = {.input = make_eventful_scene(MOVING_SCENE), .seeds = eventful_seeds(SEEDS)};
  test.on_cpu = start_run(test.input, test.seeds, eventful_options(SEEDS));
  frame_at(&test.on_cpu, TIME);
  return test;
}

static void tear_down(fixture *test) {
  end_run(&test->on_cpu);
  destroy_scene(test->input);
  CHECK_EQUAL(stand_in.live_objects, 0);
  stand_in = (stand_in_state){};
}

static kf_status trace_on_cuda(fixture *test, bool may_fall_back) {
  kf_device *device;
  test->run = (trace_run){};
  KF_TRY(kf_open_cuda(&device, &last_error));
  KF_TRY(try_to_start(&test->run, test->input, test->seeds, eventful_options(SEEDS), device,
                      may_fall_back));
  KF_TRY(try_frame(&test->run, 10.3));
  return try_frame(&test->run, TIME);
}

static bool agrees(const fixture *test) {
  return frames_are_identical(&test->run.frame, &test->on_cpu.frame);
}

/* In a child process, because kernels may crash or spin on poisoned memory. */
static bool is_right_without_wait(fixture *test, int line) {
  const pid_t child = fork();
  if (child == 0) {
    omp_set_num_threads(1);
    close(STDERR_FILENO);
    alarm(10);
    stand_in.skipped_wait = line;
    _Exit(trace_on_cuda(test, false) == KF_OK && agrees(test) ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child);
  return status == 0;
}

TEST(every_wait_is_needed) {
  fixture test = set_up();
  CHECK_OK(trace_on_cuda(&test, false));
  end_run(&test.run);
  CHECK_EQUAL(stand_in.wait_count, 3);
  CHECK(is_right_without_wait(&test, 0));
  for (int i = 0; i < stand_in.wait_count; i++)
    CHECK(!is_right_without_wait(&test, stand_in.wait_lines[i]));
  tear_down(&test);
}

static bool take_another_gpu(void *context, double fraction) {
  stand_in.current_gpu = 1;
  return true;
}

TEST(other_users_of_cuda_may_change_the_current_gpu) {
  fixture test = set_up();
  CHECK_OK(trace_on_cuda(&test, false));
  test.run.progress.report = take_another_gpu;
  for (int frame = 0; frame < 3; frame++) {
    stand_in.current_gpu = 1;
    frame_at(&test.run, (double[]){10.2, 12.9, TIME}[frame]);
  }
  CHECK(agrees(&test));
  end_run(&test.run);
  tear_down(&test);
}

TEST(a_small_device_says_so_or_gives_way_to_the_cpu) {
  fixture test = set_up();
  int refusals = 0;
  for (stand_in.memory_cap = 1000;; stand_in.memory_cap += 4000, refusals++) {
    const kf_status status = trace_on_cuda(&test, false);
    end_run(&test.run);
    if (status == KF_OK)
      break;
    CHECK_FAILS(status, KF_DEVICE_FULL, "CUDA (stand-in) has too little memory");
    CHECK_OK(trace_on_cuda(&test, true));
    CHECK(agrees(&test) && strstr(kf_tracer_backend(test.run.tracer), "CPU"));
    CHECK(strstr(kf_tracer_fallback_reason(test.run.tracer), "too little memory"));
    end_run(&test.run);
  }
  CHECK(refusals > 20);
  stand_in.has_no_driver = true;
  CHECK_FAILS(trace_on_cuda(&test, false), KF_DEVICE_FAILED, "no NVIDIA GPU");
  tear_down(&test);
}

TEST(particles_stay_on_the_device_and_steps_arrive_during_kernels) {
  for (int is_remeshed = 0; is_remeshed < 2; is_remeshed++) {
    stand_in = (stand_in_state){};
    scene *input = make_scene(with_times(
        (scene_plan){{8, 8, 8}, .velocity = helix_velocity, .is_remeshed = is_remeshed}, 20, 0, 1));
    const seed_list seeds = random_seeds(100, kf_xyz(0, 0, 0), kf_xyz(0.5, 0.5, 0.5));
    kf_device *device;
    trace_run run;
    CHECK_OK(kf_open_cuda(&device, &last_error));
    CHECK_OK(try_to_start(&run, input, seeds, fixed_steps(KF_RK4, 1), device, false));
    frame_at(&run, 1);
    const size_t table = 100 * (56 + KF_BASIC_COUNT * sizeof(kf_spread)) + sizeof(int64_t);
    CHECK_EQUAL(stand_in.bytes_downloaded, table + 19 * sizeof(kf_tally));
    const size_t gates = sizeof(kf_gate) * 19 * 6 * 128 * (size_t)(1 + is_remeshed);
    const size_t steps = stand_in.bytes_uploaded - gates - 100 * sizeof(kf_seed);
    CHECK(steps < kf_flow_bytes(run.flow));
    CHECK(stand_in.bytes_uploaded_beside_kernels > steps * (is_remeshed ? 0.85 : 0.5));
    end_run(&run);
    destroy_scene(input);
  }
}

TEST(frames_go_into_pinned_memory_that_is_reused_but_never_while_it_is_held) {
  enum { MANY = 700 };
  scene *input =
      make_scene(with_times((scene_plan){{4, 4, 4}, .velocity = helix_velocity}, 3, 0, 1));
  const seed_list seeds = random_seeds(MANY, kf_xyz(0, 0, 0), kf_xyz(0.5, 0.5, 0.5));
  for (int refuses = 0; refuses < 2; refuses++) {
    stand_in = (stand_in_state){.refuses_pinning = refuses};
    kf_device *device;
    trace_run run, on_cpu = start_run(input, seeds, fixed_steps(KF_RK4, 0.1));
    CHECK_OK(kf_open_cuda(&device, &last_error));
    CHECK_OK(try_to_start(&run, input, seeds, fixed_steps(KF_RK4, 0.1), device, false));
    kf_frame held = {};
    for (int frame = 1; frame < 9; frame++) {
      frame_at(&run, 0.1 * frame);
      CHECK(frame == 1 || frames_are_identical(&held, &on_cpu.frame));
      CHECK(frames_are_identical(&run.frame, frame_at(&on_cpu, 0.1 * frame)));
      kf_frame_destroy(&held);
      held = run.frame;
      run.frame = (kf_frame){};
    }
    CHECK_EQUAL(stand_in.pinnings, refuses ? 0 : 2 * KF_BASIC_COUNT);
    end_run(&run);
    CHECK_EQUAL(stand_in.live_objects, 0);
    CHECK(frames_are_identical(&held, &on_cpu.frame));
    kf_frame_destroy(&held);
    end_run(&on_cpu);
  }
  destroy_scene(input);
}
