/* The interpolator's use of a device, against the stand-in runtime. */
#include "cuda_device.h"
#include "motions.h"
#include "stand_in.h"

enum { POINTS = 500, STEPS = 30, FRAME_BYTES = POINTS * (12 + 8) };

static motion *set_up() {
  stand_in = (stand_in_state){};
  motion *made = make_motion(POINTS, STEPS);
  CHECK_OK(open_series(made, SIZE_MAX));
  return made;
}

static void tear_down(motion *made) {
  destroy_motion(made);
  CHECK_EQUAL(stand_in.live_objects, 0);
  stand_in = (stand_in_state){};
}

static playback start_on_cuda(const motion *made, bool may_fall_back) {
  kf_device *device;
  playback play;
  CHECK_OK(kf_open_cuda(&device, &last_error));
  CHECK_OK(start_playback(&play, made, nullptr, device, may_fall_back));
  return play;
}

/* Shows the middle of each segment, and compares it with the CPU's. */
static kf_status loop_once(const motion *made, playback *play) {
  playback on_cpu;
  kf_status status = start_playback(&on_cpu, made, nullptr, nullptr, false);
  for (int step = 1; step < STEPS && status == KF_OK; step++) {
    const double time = (made->times[step - 1] + made->times[step]) / 2;
    CHECK_OK(play_at(&on_cpu, time));
    status = play_at(play, time);
    CHECK(status != KF_OK || show_the_same(play, &on_cpu));
  }
  end_playback(&on_cpu);
  return status;
}

TEST(control_points_are_uploaded_once) {
  motion *made = set_up();
  playback play = start_on_cuda(made, false);
  CHECK_OK(loop_once(made, &play));
  const size_t uploaded = stand_in.bytes_uploaded;
  CHECK(uploaded <= (size_t)2 * STEPS * FRAME_BYTES);
  CHECK_OK(loop_once(made, &play));
  CHECK_EQUAL(stand_in.bytes_uploaded, uploaded);
  end_playback(&play);
  tear_down(made);
}

TEST(a_small_device_holds_a_window_or_says_so_or_gives_way) {
  motion *made = set_up();
  for (int trial = 0; trial < 3; trial++) {
    stand_in.memory_cap = (size_t)(trial == 0 ? 7 : 3) * FRAME_BYTES;
    playback play = start_on_cuda(made, trial != 1);
    if (trial == 1)
      CHECK_FAILS(loop_once(made, &play), KF_DEVICE_FULL, "too little memory");
    else
      CHECK_OK(loop_once(made, &play));
    CHECK(strstr(kf_interpolator_backend(play.interpolator), trial == 2 ? "CPU" : "CUDA"));
    end_playback(&play);
  }
  tear_down(made);
}
