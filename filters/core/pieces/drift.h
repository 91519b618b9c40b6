/* A moving mesh must give each rank the same cells at every step, or it would look remeshed. So its
   cells are dealt by where they were at one step, with a margin for how far they have ever gone. */
#ifndef KF_PIECES_DRIFT_H
#define KF_PIECES_DRIFT_H

#include "base/team.h"
#include "kernels/point.h"
#include "mesh/input.h"

typedef struct {
  double cells, points; /* hashes over all ranks */
  kf_point *reference;  /* this rank's points, through all blocks; null until they have moved */
  double margin;
} kf_drift;

/* Finds the mesh in the list of kf_drift, or adds it. If `has_widened`, the cells that were dealt
   before do not reach far enough. */
kf_status kf_follow_drift(kf_list *known, const kf_team *team, const kf_input *input,
                          kf_drift present, const kf_drift **drift, bool *has_widened,
                          kf_error *error);
void kf_forget_drifts(kf_list *known);

#endif
