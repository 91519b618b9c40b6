/* Codes the steps of one slab. Every step is decoded again and measured against the truth. */
#ifndef KF_MODEL_SLAB_ENCODER_H
#define KF_MODEL_SLAB_ENCODER_H

#include "model/tiling.h"

/* Finds the modes that all windows share, from steps that are spread over the act. */
kf_status kf_learn_shared_modes(kf_slab *slab, kf_slab_steps probes, double bound, kf_error *error);

/* These replace what the frames held. A frame with nothing to say is left empty. */
kf_status kf_encode_basis(const kf_slab *slab, kf_bytes *frame, kf_error *error);

/* `frames` are the window's, and then a patch for each step. With a bound of 0 they are exact. */
kf_status kf_encode_window(const kf_slab *slab, kf_slab_steps truth, const double *times,
                           double bound, kf_bytes *frames, kf_error *error);
kf_status kf_encode_plainly(const kf_slab *slab, kf_slab_steps truth, kf_bytes *frames,
                            kf_error *error);

#endif
