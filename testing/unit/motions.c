#include "motions.h"

#include "base/hash.h"
#include "device/cpu_device.h"

#include <stdlib.h>

double value_in_motion(const motion *made, int channel, int step, int64_t index) {
  return kf_value_in(made->values[channel], channel == 1,
                     step * kf_value_count(&made->channels[channel]) + index);
}

void set_in_motion(motion *made, int channel, int step, int64_t index, double value) {
  kf_set_value(made->values[channel], channel == 1,
               step * kf_value_count(&made->channels[channel]) + index, value);
}

static void fill_motion(motion *made, int points) {
  const double duration = made->times[made->step_count - 1], wave = random_between(3, 30);
  const double impact = random_between(0.2, 0.8), jump = random_between(0, 2);
  for (int64_t i = 0; i < 3 * (int64_t)points; i++) {
    const double rest = random_between(-50, 50), size = random_between(0, 1);
    const double phase = random_between(0, 1),
                 landing = impact + 0.05 * floor(random_between(0, 3));
    for (int step = 0; step < made->step_count; step++) {
      const double t = made->times[step] / duration;
      const double move =
          size * (0.3 * sin(wave * t + phase) - pow(fmin(t, landing), 2) + 0.2 * (t > jump));
      set_in_motion(made, 0, step, i, rest + move);
      if (i % 3 == 0)
        set_in_motion(made, 1, step, i / 3, 1e8 * fmax(move + 0.1, 0));
    }
  }
}

static void keep_skeleton(kf_skeleton *skeleton) { CHECK(!"a skeleton was released too often"); }

motion *make_motion(int points, int steps) {
  motion *made = calloc(1, sizeof *made);
  CHECK(made && steps <= MOST_MOTION_STEPS);
  made->piece = (kf_piece){.point_count = points};
  made->channels[0] = (kf_channel){"Points", 0, KF_COORDINATES, false, 3, points};
  made->channels[1] = (kf_channel){"Stress", 0, KF_ON_POINTS, true, 1, points};
  made->skeleton = (kf_skeleton){&made->piece,    made->channels,  1,
                                 MOTION_CHANNELS, .references = 1, .destroy = keep_skeleton};
  made->step_count = steps;
  for (int step = 1; step < steps; step++)
    made->times[step] = made->times[step - 1] + random_between(0.2, 1);
  for (int c = 0; c < MOTION_CHANNELS; c++) {
    made->values[c] = calloc((size_t)steps, kf_channel_bytes(&made->channels[c]));
    CHECK(made->values[c]);
  }
  fill_motion(made, points);
  return made;
}

void destroy_motion(motion *made) {
  kf_series_destroy(made->series);
  CHECK_EQUAL(made->skeleton.references, 1);
  for (int c = 0; c < MOTION_CHANNELS; c++)
    free(made->values[c]);
  free(made);
}

static kf_status read_step(void *context, int step, kf_skeleton **skeleton,
                           const void *const **values, kf_error *error) {
  motion *made = context;
  made->reads++;
  for (int c = 0; c < MOTION_CHANNELS; c++)
    made->lent[c] = (char *)made->values[c] + (size_t)step * kf_channel_bytes(&made->channels[c]);
  *skeleton = &made->skeleton;
  *values = made->lent;
  return KF_OK;
}

void close_series(void *context) {
  motion *made = context;
  kf_series_destroy(made->series);
  made->series = nullptr;
}

kf_status open_series(motion *made, size_t budget) {
  close_series(made);
  made->reads = 0;
  made->budget = budget;
  return kf_series_create(made->times, made->step_count, (kf_reader){read_step, made}, budget,
                          &made->series, &last_error);
}

kf_status start_playback(playback *play, const motion *made, const kf_key_set *keys,
                         kf_device *device, bool may_fall_back) {
  *play = (playback){};
  const kf_status status = kf_spline_create(
      made->series, keys ? keys->steps : nullptr, keys ? keys->count : 0,
      keys ? keys->knots : KF_KNOTS_AT_KEY_TIMES, made->budget, &play->spline, &last_error);
  if (status != KF_OK && device)
    device->close(device);
  KF_TRY(status);
  if (!device)
    KF_TRY(kf_open_cpu(kf_widest_instruction_set(), &device, &last_error));
  return kf_interpolator_create(play->spline, device, may_fall_back, &play->interpolator,
                                &last_error);
}

kf_status play_at(playback *play, double time) {
  kf_snapshot_release(play->frame);
  play->frame = nullptr;
  return kf_interpolate_frame(play->interpolator, time, &play->frame, &last_error);
}

double value_in_frame(const playback *play, int channel, int64_t index) {
  return kf_value_in(play->frame->channels[channel].values, channel == 1, index);
}

uint64_t digest_of_playback(uint64_t digest, const playback *play) {
  for (int c = 0; c < MOTION_CHANNELS; c++)
    digest = kf_hash(digest, play->frame->channels[c].values,
                     kf_channel_bytes(&play->frame->skeleton->channels[c]));
  return digest;
}

bool show_the_same(const playback *a, const playback *b) {
  return digest_of_playback(0, a) == digest_of_playback(0, b);
}

void end_playback(playback *play) {
  kf_snapshot_release(play->frame);
  kf_interpolator_destroy(play->interpolator);
  kf_spline_destroy(play->spline);
  *play = (playback){};
}
