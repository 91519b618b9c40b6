/* The spline through the keys of some tracks, and how far it is from them between the keys. */
#ifndef KF_KEYFRAMES_FIT_H
#define KF_KEYFRAMES_FIT_H

#include "base/status.h"
#include "device/cpu_spline.h"
#include "keyframes/key_set.h"
#include "keyframes/tracks.h"

enum { KF_FIT_SLOTS = 16 };

typedef struct {
  const kf_key_set *keys;
  const kf_tracks *tracks;
  int track_sets;
  const kf_spline_loops *loops;
  float *slopes; /* for each slot, those of all tracks */
  int64_t slot_size;
  int slot_keys[KF_FIT_SLOTS];
} kf_fit;

typedef struct {
  double error; /* weighted; 0 for a segment with no step in it */
  int step;
  kf_comparison comparison; /* lasts while no other segment is measured */
  kf_deviation deviation;
} kf_misfit;

kf_status kf_fit_create(const kf_key_set *keys, const kf_tracks *tracks, int track_sets,
                        kf_fit *fit, kf_error *error);
void kf_fit_clear(kf_fit *fit);

/* After any change to the keys or tracks. */
void kf_fit_anew(kf_fit *fit);

/* Of one set of tracks, in the segment after a key. It may stop once the error is over `enough`. */
kf_misfit kf_find_misfit(kf_fit *fit, int set, int key, double enough);

/* Where the spline is at a step. */
void kf_rebuild_tracks(kf_fit *fit, int set, int key, int step, float *values);

#endif
