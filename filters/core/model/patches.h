/* A patch brings one step of a slab within the bound, wherever modes and curves left it outside.
   It is what makes the bound a guarantee. */
#ifndef KF_MODEL_PATCHES_H
#define KF_MODEL_PATCHES_H

#include "model/slab.h"

/* Fills the codes of some tuples. All three arrays start at the first of them. */
void kf_find_codes(const kf_slab *slab, int tuples, double bound, const void *truth,
                   const void *rebuilt, int32_t *codes);

/* From the codes of all tuples. It stores the truth itself where that is smaller. */
kf_status kf_pack_patch(const kf_slab *slab, double bound, const void *truth, const int32_t *codes,
                        kf_bytes *frame, kf_error *error);

kf_status kf_apply_patch(const kf_slab *slab, kf_span frame, void *values, kf_error *error);

#endif
