/* Counts how often particles enter each of the input's cells. The last sampled array labels them.
 */
#ifndef KF_PATHS_VISITS_H
#define KF_PATHS_VISITS_H

#include "base/list.h"
#include "kernels/leg.h"
#include "trace/frame.h"
#include "trace/step.h"

/* `counts` has a list of 32-bit integers for each of a leg's meshes. */
kf_status kf_make_room_for_visits(const kf_leg *leg, kf_step *const steps[2], kf_list counts[2],
                                  kf_error *error);

/* Counts the cells of mesh `m` on the straight way to the particle. `last_label` is one more than
   the label that it was last counted in, or 0. Any thread may call this. */
void kf_count_visits(const kf_leg *leg, const kf_step *step, int m, kf_point from, double since,
                     const kf_particle *particle, int32_t *last_label, kf_list *counts);

/* For the mesh that is nearer in time. */
kf_status kf_tabulate_visits(const kf_leg *leg, const int steps[2], double time,
                             const kf_list counts[2], kf_visit_table *table, kf_error *error);

#endif
