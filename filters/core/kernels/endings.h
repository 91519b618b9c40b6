/* Closes in on the end of a path with ever shorter steps, so that it has the integrator's accuracy.
 */
#ifndef KF_KERNELS_ENDINGS_H
#define KF_KERNELS_ENDINGS_H

#include "kernels/reach.h"
#include "kernels/stepper.h"

/* The share of the way to `goal` at which the particle meets the opening, and the distance that is
   left between them. */
KF_FUNCTION double kf_share_to_exit(const kf_leg *leg, const kf_particle *particle, kf_point goal,
                                    double blend, const kf_reach *reach, double *distance) {
  const kf_mesh_view *mesh = &leg->mesh[0];
  const double length = kf_distance(goal, particle->position);
  *distance = kf_distance(reach->position, particle->position);
  if (!mesh->later_nodes) {
    /* A particle that the domain has moved away from has left where it is. */
    if (*distance > length + leg->precision)
      *distance = 0;
    return kf_clamp(*distance / length, 0, 1);
  }
  const kf_journey *journey = &reach->journeys[reach->deciding];
  const kf_face before = kf_face_of(kf_pose_of(mesh, kf_blend_at_time(leg, particle->time)),
                                    journey->cell, journey->exit_corner);
  const kf_face after = kf_face_of(kf_pose_of(mesh, blend), journey->cell, journey->exit_corner);
  const double within =
      -kf_distance_beyond(&before, kf_to_lattice(&mesh->lattice, particle->position));
  const double beyond = kf_distance_beyond(&after, kf_to_lattice(&mesh->lattice, goal));
  const double travel = length + kf_distance(before.anchor, after.anchor) / mesh->lattice.scale;
  const bool is_clear = beyond > 0 && within > -mesh->seam_width;
  const double share = is_clear ? kf_clamp(within / (within + beyond), 0, 1) : 0.5;
  *distance = share * travel;
  return share;
}

KF_FUNCTION void kf_approach_exit(const kf_leg *leg, kf_particle *particle, int part, double end,
                                  int sample, kf_point goal, double blend, const kf_reach *reach) {
  const kf_image *image = &reach->journeys[reach->deciding].image;
  double distance;
  const double share = kf_share_to_exit(leg, particle, goal, blend, reach, &distance);
  if (distance > leg->precision) {
    kf_retry_shorter(particle, end, 0.98 * share * leg->tableau.time[sample]);
    return;
  }
  particle->time += (end - particle->time) * share * leg->tableau.time[sample];
  const kf_point on_path = kf_along(particle->position, kf_minus(goal, particle->position), share);
  const bool is_at_face = kf_distance(reach->position, on_path) <= leg->precision;
  particle->position = is_at_face ? reach->position : on_path;
  particle->fate = KF_LEFT_DOMAIN;
  if (image->cell < 0)
    return;
  /* It comes back in across a periodic boundary, and starts as a new particle does. */
  const kf_pose pose = kf_pose_of(&leg->mesh[0], blend);
  const kf_motion_state state = {image->point, kf_xyz(0, 0, 0)};
  particle->position = kf_reframe_state(pose, 0, 0, part, state).position;
  particle->cell[1 - reach->deciding] = KF_UNLOCATED;
  particle->cell[reach->deciding] = image->cell;
  particle->last_crossing = image->crossing;
  particle->fate = ++particle->setbacks == UINT16_MAX ? KF_STALLED : KF_NEWBORN;
}

KF_FUNCTION void kf_approach_invalid_velocity(const kf_leg *leg, kf_particle *particle, double end,
                                              kf_point goal) {
  if (kf_distance(goal, particle->position) > leg->precision)
    kf_retry_shorter(particle, end, 0.5);
  else
    particle->fate = KF_INVALID_VELOCITY;
}

#endif
