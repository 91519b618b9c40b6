/* The part of an input that particles can move in. Where there are solid cells, blocks without any
   are boundary patches and are left out. Otherwise the input is planar, and gets a thickness. */
#ifndef KF_MESH_SOLID_H
#define KF_MESH_SOLID_H

#include "base/pool.h"
#include "mesh/input.h"

typedef struct {
  kf_input input; /* borrows from the original */
  kf_pool pool;
} kf_solid;

/* The highest among its cells. */
int kf_dimension_of_block(const kf_block *block);
kf_status kf_check_cell_count(const kf_block *block, kf_error *error);
/* The same, and that the velocity fits the block and is like the first block's. */
kf_status kf_check_block(const kf_block *block, const kf_block *first, kf_error *error);

/* Also checks the arrays' sizes. The pool must be freed even after a failure. */
kf_status kf_make_solid(const kf_input *input, kf_solid *solid, kf_error *error);

#endif
