/* Series of random motions in memory, and the spline and reducer run on them as filters would. */
#ifndef KF_TESTING_MOTIONS_H
#define KF_TESTING_MOTIONS_H

#include "harness.h"
#include "keyframes/reducer.h"
#include "spline/interpolator.h"

enum { MOTION_CHANNELS = 2, MOST_MOTION_STEPS = 400 };

/* Channel 0 is float vectors, named Points; channel 1 is double scalars, named Stress. */
typedef struct {
  kf_skeleton skeleton;
  kf_piece piece;
  kf_channel channels[MOTION_CHANNELS];
  int step_count, reads;
  double times[MOST_MOTION_STEPS];
  void *values[MOTION_CHANNELS]; /* of all steps */
  const void *lent[MOTION_CHANNELS];
  kf_series *series;
  size_t budget; /* of the series, and of its spline */
} motion;

/* Waves, impacts and jumps at uneven times. The stress has cusps and is never negative. */
motion *make_motion(int points, int steps);
void destroy_motion(motion *made);

/* Starts `series` anew. */
kf_status open_series(motion *made, size_t budget);
void close_series(void *made);

double value_in_motion(const motion *made, int channel, int step, int64_t index);
void set_in_motion(motion *made, int channel, int step, int64_t index, double value);

typedef struct {
  kf_spline *spline;
  kf_interpolator *interpolator;
  kf_snapshot *frame;
} playback;

/* With no keys, through all steps; with no device, on the CPU. It must be ended even if it fails.
 */
kf_status start_playback(playback *play, const motion *made, const kf_key_set *keys,
                         kf_device *device, bool may_fall_back);
kf_status play_at(playback *play, double time);
double value_in_frame(const playback *play, int channel, int64_t index);
uint64_t digest_of_playback(uint64_t digest, const playback *play);
bool show_the_same(const playback *a, const playback *b);
void end_playback(playback *play);

#endif
