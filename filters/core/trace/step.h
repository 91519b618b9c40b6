/* One time step, prepared: a mesh that it may share with other steps, and its own values. */
#ifndef KF_TRACE_STEP_H
#define KF_TRACE_STEP_H

#include "mesh/fingerprint.h"
#include "mesh/mesh.h"

typedef struct {
  kf_mesh *mesh;
  kf_fingerprint fingerprint;
  kf_velocity *velocity; /* by node */
  bool has_cell_velocity;
  kf_attribute *sampled; /* doubles or 64-bit integers, numbered through all blocks */
  int sampled_count;
  size_t bytes; /* without the mesh */
  int references;
} kf_step;

/* `mesh` must have been made from the same points and cells. The result has one reference. */
kf_status kf_step_create(const kf_input *input, kf_mesh *mesh, kf_step **step, kf_error *error);
kf_step *kf_step_retain(kf_step *step);
void kf_step_release(kf_step *step); /* takes null too */

#endif
