/* Finds the slopes at a key, from the keys around it. */
#ifndef KF_SPLINE_STENCIL_H
#define KF_SPLINE_STENCIL_H

#include "spline/kinship.h"
#include "spline/series.h"
#include "spline/weights.h"

enum { KF_RING_KEYS = KF_STENCIL + 1 };

/* The keys that were needed last, each at its number modulo the size. Starts zeroed, but for the
   first two members. */
typedef struct {
  kf_series *series;
  kf_key_run keys;
  struct kf_ring_key {
    int key;
    kf_snapshot *snapshot;
    kf_kinship with_next; /* empty until it is needed */
  } ring[KF_RING_KEYS];
} kf_key_window;

/* A channel at a key. */
typedef struct {
  void *slopes;
  bool is_constant;   /* in all keys around */
  bool has_negatives; /* in any of them */
  kf_key_run run;     /* how far around the channel goes on */
} kf_knot_channel;

/* Both last until a key that is over KF_REACH away is asked for. */
kf_status kf_window_key(kf_key_window *window, int key, kf_snapshot **snapshot, kf_error *error);
kf_status kf_window_kinship(kf_key_window *window, int key, const kf_kinship **with_next,
                            kf_error *error);

/* Renews the slopes of all of the key's channels. */
kf_status kf_find_slopes(kf_key_window *window, int key, kf_knot_channel *channels,
                         kf_error *error);

void kf_key_window_clear(kf_key_window *window);

#endif
