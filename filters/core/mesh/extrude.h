#ifndef KF_MESH_EXTRUDE_H
#define KF_MESH_EXTRUDE_H

#include "base/pool.h"
#include "mesh/input.h"

/* Turns planar blocks, in place, into a slab one cell thick with the plane in its middle. The new
   arrays come from the pool. */
kf_status kf_extrude(kf_block *blocks, int block_count, int sampled_count, kf_pool *pool,
                     kf_error *error);

#endif
