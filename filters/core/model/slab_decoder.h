/* Reads what slab_encoder.h writes. After a failure, what was being read must be cleared. */
#ifndef KF_MODEL_SLAB_DECODER_H
#define KF_MODEL_SLAB_DECODER_H

#include "model/slab.h"

/* Starts zeroed, in which nothing moves. */
typedef struct {
  double unit;
  kf_tile_motion *tiles;
} kf_slab_window;

kf_status kf_read_origin(kf_slab *slab, kf_span frame, kf_error *error);
kf_status kf_read_basis(kf_slab *slab, kf_span frame, kf_error *error);
kf_status kf_read_window(const kf_slab *slab, kf_span frame, kf_window_steps steps,
                         kf_slab_window *window, kf_error *error);
void kf_slab_window_clear(const kf_slab *slab, kf_slab_window *window);

/* For a step of the window. The values are in the channel's order. */
kf_status kf_rebuild_slab(const kf_slab *slab, const kf_slab_window *window, int step,
                          kf_span patch, void *values, kf_error *error);

#endif
