/* The whole history of some tuples: small enough to search for keys in. */
#ifndef KF_KEYFRAMES_TRACKS_H
#define KF_KEYFRAMES_TRACKS_H

#include <stdint.h>

typedef struct {
  int components, count, room;
  float *values; /* for each step, `room` tuples: their change since the last break, or NaN */
  double weight; /* turns a distance into a share of the array's largest change */
} kf_tracks;

static inline float *kf_tracks_at(const kf_tracks *tracks, int step) {
  return tracks->values + (int64_t)step * tracks->room * tracks->components;
}

#endif
