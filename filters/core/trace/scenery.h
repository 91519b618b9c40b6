/* What a leg's particles move through, in host memory: its two steps, and what only the pair of
   them tells, which is the motion of the mesh and the kind of each boundary face. */
#ifndef KF_TRACE_SCENERY_H
#define KF_TRACE_SCENERY_H

#include "kernels/leg.h"
#include "trace/gates.h"
#include "trace/motion.h"

typedef struct {
  kf_step *steps[2]; /* retained */
  kf_motion motion;
  kf_survey *surveys[2];
  bool judges_all; /* boundary faces beforehand, and not as particles meet them */
} kf_scenery;

/* Sets the meshes and velocities of a leg that has its times. The scenery starts zeroed, and must
   be cleared after a failure. */
kf_status kf_scenery_set(kf_scenery *scenery, kf_step *steps[2], const kf_boundary_options *options,
                         bool is_on_cpu, kf_leg *leg, kf_error *error);
void kf_scenery_clear(kf_scenery *scenery);

#endif
