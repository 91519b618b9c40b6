/* Local search: adds, shifts and drops keys to fit a few tracks. */
#ifndef KF_KEYFRAMES_MOVES_H
#define KF_KEYFRAMES_MOVES_H

#include "keyframes/fit.h"

typedef struct {
  double error;
  int worst_step;
  bool is_settled; /* the key has found no better place since its neighbours moved */
} kf_segment_state;

typedef struct {
  kf_key_set *keys;
  kf_fit fit;
  kf_segment_state *segments; /* by their first step */
} kf_key_search;

/* After the tracks or the keys were changed from outside. */
void kf_measure_segments(kf_key_search *search);
double kf_worst_segment(const kf_key_search *search);

/* Adds keys at the worst steps, until the error is within `limit` or there are `most`. */
void kf_add_keys(kf_key_search *search, double limit, int most);

/* Shifts keys to even out the errors, but raises none over `limit`. */
void kf_even_out(kf_key_search *search, double limit);

/* Pushes each key on as far as `limit` allows, and drops those that are then not needed. The
   direction is 1 or -1. */
void kf_squeeze_out_keys(kf_key_search *search, double limit, int direction);

#endif
