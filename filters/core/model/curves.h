/* The weights of a tile's modes through a window: integers at its own knots, and the spline. */
#ifndef KF_MODEL_CURVES_H
#define KF_MODEL_CURVES_H

#include "keyframes/key_set.h"
#include "keyframes/tracks.h"
#include "model/modes.h"

enum { KF_LONGEST_WINDOW = 512, KF_MOST_CURVES = 2 * KF_MOST_MODES };

typedef struct {
  const double *times;
  int count;
} kf_window_steps;

/* Starts zeroed, which is no curves. */
typedef struct {
  kf_key_set knots;
  kf_tracks controls; /* one track, with a component for each mode */
  float *scales;      /* powers of two, by mode */
} kf_curves;

/* `weights` are by step and mode, and `peaks` are the modes' largest values. */
kf_status kf_fit_curves(kf_window_steps steps, int rank, const float *weights, const float *peaks,
                        kf_curves *curves, kf_error *error);

/* Fills the weights, by step and mode, of `count` steps from `first`. */
void kf_curve_weights_at(const kf_curves *curves, int first, int count, float *weights);

kf_status kf_put_curves(const kf_curves *curves, kf_bytes *words, kf_error *error);
kf_status kf_take_curves(kf_word_reader *reader, kf_window_steps steps, int rank, kf_curves *curves,
                         kf_error *error);

void kf_curves_clear(kf_curves *curves);

#endif
