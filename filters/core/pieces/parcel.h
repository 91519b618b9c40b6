/* Some cells of a block, as bytes for another rank. The cells and the points are sent when they
   change, and the arrays at every step. */
#ifndef KF_PIECES_PARCEL_H
#define KF_PIECES_PARCEL_H

#include "base/list.h"
#include "base/status.h"
#include "mesh/input.h"

/* Of 32-bit integers: the block's cells, and the points that they use. */
typedef struct {
  kf_list cells, points;
} kf_selection;

/* Appends to `bytes`, and fills the selection's points. The cells' own points must be in range.
   `places` is scratch by point: zeros, before and after. */
kf_status kf_pack_cells(const kf_block *block, kf_selection *selection, int32_t *places,
                        kf_list *bytes, kf_error *error);
kf_status kf_pack_points(const kf_block *block, const kf_selection *selection, kf_list *bytes,
                         kf_error *error);
kf_status kf_pack_values(const kf_block *block, int sampled_count, const kf_selection *selection,
                         kf_list *bytes, kf_error *error);

/* The block borrows the bytes, and `sampled`. The cursors move on to the next parcel. */
kf_block kf_unpack_block(const char **cells, const char **points, const char **values,
                         kf_attribute *sampled, int sampled_count);

#endif
