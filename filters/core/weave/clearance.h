/* Tells at a glance that a segment is nowhere near a boundary, which spares most walks. */
#ifndef KF_WEAVE_CLEARANCE_H
#define KF_WEAVE_CLEARANCE_H

#include "mesh/mesh.h"

/* Starts zeroed. */
typedef struct {
  kf_mesh *mesh; /* retained; null until it is set */
  int32_t *sums; /* of the voxels that faces touch, up to each corner of a grid */
  double origin[3], scale[3];
} kf_clearance;

kf_status kf_clearance_set(kf_clearance *clearance, kf_mesh *mesh, kf_error *error);
void kf_clearance_clear(kf_clearance *clearance);
bool kf_is_clear(const kf_clearance *clearance, kf_point from, kf_point to);

#endif
