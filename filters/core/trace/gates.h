/* Tells walls from openings, from the data and the user's overrides. docs/boundaries.md gives the
   rules. */
#ifndef KF_TRACE_GATES_H
#define KF_TRACE_GATES_H

#include "trace/face_flow.h"
#include "trace/options.h"

/* Fills one gate for each boundary face of the mesh. */
kf_status kf_find_gates(const kf_boundary *boundary, const kf_boundary_options *options,
                        kf_gate *gates, kf_error *error);

#endif
