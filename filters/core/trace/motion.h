/* How a mesh moves between two steps with the same cells: which parts it has, the rigid motion of
   each, and what deformation is left. */
#ifndef KF_TRACE_MOTION_H
#define KF_TRACE_MOTION_H

#include "trace/step.h"

enum { KF_MAX_PARTS_OF_MESH = 256 };

typedef struct {
  uint8_t *parts;
  kf_twist twists[KF_MAX_PARTS_OF_MESH];
  int part_count;
  kf_node *later_nodes;     /* null if every part is rigid */
  kf_box *swept_boxes;      /* the same */
  kf_velocity *velocity[2]; /* in the parts' frames; null if no frame moves */
} kf_motion;

/* `rate` is one over the time from the first step to the second. The motion starts zeroed, and must
   be cleared even after a failure. */
kf_status kf_find_motion(kf_step *const steps[2], double rate, kf_motion *motion, kf_error *error);
void kf_motion_clear(kf_motion *motion);

#endif
