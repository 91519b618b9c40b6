/* Turns the ledger's vertices into a frame's pathlines or streamlines. */
#ifndef KF_PATHS_LINES_H
#define KF_PATHS_LINES_H

#include "paths/ledger.h"
#include "trace/table.h"

/* Fills the frame's first table and its cells from the open book, which has come to `time`. */
kf_status kf_draw_paths(const kf_ledger *ledger, const kf_table_plan *plan, double time,
                        kf_frame *frame, kf_error *error);

#endif
