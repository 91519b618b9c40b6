/* Recognises a piece that is an earlier one without some of its cells. */
#ifndef KF_SPLINE_DELETION_H
#define KF_SPLINE_DELETION_H

#include "spline/snapshot.h"

/* The cells that are left must keep their order. Points may be dropped and renumbered only if they
   have ids. Fills the earlier index of each later point and cell. */
kf_status kf_match_deletion(const kf_piece *earlier, const kf_piece *later, int32_t *points,
                            int32_t *cells, bool *matches, kf_error *error);

#endif
