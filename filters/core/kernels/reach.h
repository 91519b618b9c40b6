/* How far a particle gets towards a goal, in a leg with one mesh or with two. */
#ifndef KF_KERNELS_REACH_H
#define KF_KERNELS_REACH_H

#include "kernels/careful_walk.h"

typedef struct {
  kf_point position; /* in the world's units and the particle's frame */
  kf_journey journeys[2];
  int deciding; /* the mesh whose journey counts */
  int32_t cell[2];
} kf_reach;

/* Walks between two meshes that both stopped the particle disagree about where the boundary is. If
   it moves as the fluid does, it is a wall, though each mesh alone takes it for an opening. */
KF_INLINE bool kf_is_moving_wall(const kf_leg *leg, const kf_journey *exit, kf_point earlier,
                                 kf_point later) {
  const double speed = kf_dot(kf_minus(later, earlier), exit->wall) * leg->blend_rate;
  return exit->image.cell < 0 && speed > 0.3 * exit->outflow && speed < 3 * exit->outflow;
}

/* Either mesh lets a particle pass, an opening beats a wall, and otherwise the further wins. */
KF_INLINE bool kf_second_mesh_decides(const kf_reach *first, const kf_journey *second,
                                      kf_point position, kf_point start) {
  if (second->passage == KF_ARRIVED || first->journeys[0].passage == KF_ARRIVED)
    return second->passage == KF_ARRIVED;
  if (second->passage != first->journeys[0].passage)
    return second->passage == KF_EXITED;
  return kf_distance(position, start) > kf_distance(first->position, start);
}

/* Returns false if an opening proved to be a moving wall. */
KF_FUNCTION bool kf_try_to_reach(const kf_leg *leg, const kf_particle *particle, int part,
                                 kf_point goal, double blend, bool may_exit, kf_reach *reach) {
  bool exit_holds = true;
  KF_KEEP_LOOP
  for (int m = 0; m < leg->mesh_count; m++) {
    const kf_field field = kf_field_of(leg, m, blend);
    const kf_lattice *lattice = &leg->mesh[m].lattice;
    const int cell_part = kf_part_of(&leg->mesh[m], particle->cell[m]);
    kf_journey *journey = &reach->journeys[m];
    kf_careful_walk(
        &field, particle->cell[m],
        kf_reframe(field.pose, part, cell_part, kf_to_lattice(lattice, particle->position)),
        kf_reframe(field.pose, part, cell_part, kf_to_lattice(lattice, goal)), may_exit,
        particle->last_crossing, journey);
    const kf_point position =
        journey->passage == KF_ARRIVED
            ? goal
            : kf_to_world(lattice, kf_reframe(field.pose, journey->part, part, journey->goal));
    const kf_point earlier = reach->position;
    reach->cell[m] = journey->cell;
    if (m == 0 || kf_second_mesh_decides(reach, journey, position, particle->position)) {
      reach->position = position;
      reach->deciding = m;
    }
    if (m == 1 && reach->journeys[reach->deciding].passage == KF_EXITED)
      exit_holds = !kf_is_moving_wall(leg, &reach->journeys[reach->deciding], earlier, position);
  }
  return exit_holds;
}

KF_FUNCTION kf_reach kf_reach_for(const kf_leg *leg, const kf_particle *particle, int part,
                                  kf_point goal, double blend) {
  kf_reach reach;
  reach.deciding = 0;
  reach.position = goal;
  bool may_exit = particle->fate != KF_NEWBORN;
  KF_KEEP_LOOP
  while (!kf_try_to_reach(leg, particle, part, goal, blend, may_exit, &reach))
    may_exit = false;
  if (leg->mesh_count == 2 && reach.journeys[reach.deciding].passage != KF_EXITED) {
    /* The other mesh lends its nearest cell. */
    const int other = 1 - reach.deciding;
    const kf_pose pose = kf_pose_of(&leg->mesh[other], 0);
    const kf_point point = kf_to_lattice(&pose.mesh->lattice, reach.position);
    if (kf_distance_to_cell(pose, reach.cell[other], point) > pose.mesh->seam_width)
      reach.cell[other] = kf_search_outward(pose, 0, point, INFINITY);
  }
  return reach;
}

#endif
