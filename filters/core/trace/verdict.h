/* One face's evidence is noisy, so each smooth region of unsealed faces is judged as a whole.
   docs/boundaries.md gives the rules. */
#ifndef KF_TRACE_VERDICT_H
#define KF_TRACE_VERDICT_H

#include "trace/face_flow.h"

#define KF_WIDEST_GAP 0.25 /* of a face's size */

/* Starts zeroed. */
typedef struct {
  double weight, passing_weight, outflow_squared, outflow_by_inner, outflow_by_unsupplied,
      strongest;
  int32_t faces;
  bool is_on_obstacle;
} kf_region;

void kf_add_to_region(kf_region *sum, const kf_face_flow *flow);

/* `bend` is the largest of the face's and its neighbours'. */
kf_gate kf_judge_face(const kf_boundary *boundary, const kf_region *sum, const kf_face_flow *flow,
                      double bend);

/* Where another part covers some of a region, the rest of it is a wall that is not covered yet. */
bool kf_shows_interface(const kf_boundary *boundary, const kf_region *sum, const kf_face_flow *flow,
                        kf_gate gate);

#endif
