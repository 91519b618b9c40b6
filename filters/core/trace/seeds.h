#ifndef KF_TRACE_SEEDS_H
#define KF_TRACE_SEEDS_H

#include "base/status.h"
#include "kernels/array.h"
#include "pieces/territory.h"

/* Joins the point lists in Morton order, so that particles are born next to their neighbours in
   memory, and keeps those of this rank. The caller frees the result. Fails if there are none. */
kf_status kf_order_seeds(const kf_array *lists, int list_count, const kf_territory *territory,
                         kf_seed **seeds, int32_t *own_count, int32_t *count, kf_error *error);

#endif
