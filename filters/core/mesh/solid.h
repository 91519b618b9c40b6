/* The part of an input that particles can move in. Where there are solid cells, blocks without any
   are boundary patches and are left out. Otherwise the input is planar, and gets a thickness. */
#ifndef KF_MESH_SOLID_H
#define KF_MESH_SOLID_H

#include "base/status.h"
#include "mesh/input.h"

typedef struct kf_owned_array kf_owned_array;

typedef struct {
  kf_input input; /* borrows from the original */
  kf_owned_array *owned;
} kf_solid;

/* Also checks the arrays' sizes. The result must be destroyed even after a failure. */
kf_status kf_make_solid(const kf_input *input, kf_solid *solid, kf_error *error);
void kf_solid_destroy(kf_solid *solid);

/* For extrude.c. */
void *kf_solid_allocate(kf_solid *solid, int64_t count, size_t item_size, kf_error *error);
kf_status kf_extrude(kf_solid *solid, kf_error *error);

#endif
