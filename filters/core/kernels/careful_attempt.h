/* Repeats, for one particle, an attempt that the quick way gave up on. It never gives up itself:
   the particle moves, gets a shorter step, or ends with a reason. The particle is in the frame of
   `part` throughout, even if it crosses into another. */
#ifndef KF_KERNELS_CAREFUL_ATTEMPT_H
#define KF_KERNELS_CAREFUL_ATTEMPT_H

#include "kernels/attempt.h"
#include "kernels/endings.h"

KF_FUNCTION int32_t kf_search_all_parts(kf_pose pose, int part, kf_point point, double limit) {
  int32_t cell = KF_NO_CELL;
  KF_KEEP_LOOP
  for (int turn = 0; turn < pose.mesh->part_count && cell < 0; turn++) {
    const int other = (part + turn) % pose.mesh->part_count;
    cell = kf_search_outward(pose, other, kf_reframe(pose, part, other, point), limit);
  }
  return cell;
}

/* A seed must be in a mesh that counts at its time; the other mesh lends its nearest cell. */
KF_FUNCTION bool kf_locate_carefully(const kf_leg *leg, kf_particle *particle, int part) {
  const double blend = kf_blend_at_time(leg, particle->time);
  bool is_inside = particle->fate != KF_NEWBORN || particle->setbacks > 0;
  KF_KEEP_LOOP
  for (int turn = 0; turn < 2 * leg->mesh_count; turn++) {
    const int m = turn % leg->mesh_count;
    const bool is_second_try = turn >= leg->mesh_count;
    const kf_mesh_view *mesh = &leg->mesh[m];
    const double near = kf_larger(leg->precision * mesh->lattice.scale, mesh->seam_width);
    if (particle->cell[m] < 0 && (is_inside || !is_second_try))
      particle->cell[m] = kf_search_all_parts(kf_pose_of(mesh, blend), part,
                                              kf_to_lattice(&mesh->lattice, particle->position),
                                              is_second_try ? INFINITY : near);
    is_inside |= particle->cell[m] >= 0 && (m == 0 || blend > 0);
  }
  return is_inside;
}

KF_FUNCTION void kf_sample_carefully(const kf_leg *leg, int sample, int part, const kf_reach *reach,
                                     kf_attempt *attempt) {
  const double blend = kf_blend_at(leg, sample, attempt);
  const int cell_part = reach->journeys[reach->deciding].part;
  kf_spot spots[2] = {};
  kf_point point = reach->position;
  KF_KEEP_LOOP
  for (int m = 0; m < leg->mesh_count; m++) {
    const kf_pose pose = kf_pose_of(&leg->mesh[m], blend);
    point = kf_reframe(pose, part, cell_part, kf_to_lattice(&pose.mesh->lattice, reach->position));
    const kf_weights weights = kf_weights_near(pose, reach->cell[m], point);
    spots[m].cell = reach->cell[m];
    spots[m].weights = kf_narrow(kf_xyz(weights.of[1], weights.of[2], weights.of[3]));
  }
  kf_sample(leg, leg->mesh_count, sample, spots, attempt);
  if (cell_part == part)
    return;
  kf_vectors *slope = &attempt->slopes[sample + 1];
  const kf_motion_state state = {kf_to_world(&leg->mesh[0].lattice, point),
                                 kf_xyz(slope->x, slope->y, slope->z)};
  *slope = kf_narrow(
      kf_reframe_state(kf_pose_of(&leg->mesh[0], blend), kf_twist_rate(leg), cell_part, part, state)
          .velocity);
}

/* At the second step's time only its mesh counts, so a particle that is not in it is moved in. */
KF_FUNCTION kf_point kf_settle_in_second_mesh(const kf_leg *leg, int32_t cell, kf_point position) {
  const kf_mesh_view *mesh = &leg->mesh[1];
  const kf_point point = kf_to_lattice(&mesh->lattice, position);
  const kf_point inside = kf_closest_in_cell(kf_pose_of(mesh, 0), cell, point);
  return kf_distance(point, inside) > mesh->seam_width ? kf_to_world(&mesh->lattice, inside)
                                                       : position;
}

KF_FUNCTION void kf_attempt_carefully(const kf_leg *leg, kf_particle *particle, int part,
                                      double end) {
  if (!kf_is_finite(particle->position) || !kf_locate_carefully(leg, particle, part)) {
    particle->fate = KF_SEED_OUTSIDE;
    return;
  }
  KF_KEEP_IN_MEMORY(particle);
  const int samples = leg->tableau.samples;
  kf_attempt attempt = {};
  kf_load_attempt(leg, 0, particle, end, &attempt, 0);
  kf_point position = particle->position;
  KF_KEEP_LOOP
  for (int sample = kf_first_sample(samples, particle); sample < samples; sample++) {
    kf_aim(leg, sample, particle->fate == KF_NEWBORN, &attempt);
    const kf_point goal = kf_attempted_position(particle, &attempt, 0);
    if (!kf_is_finite(goal)) {
      kf_retry_shorter(particle, end, 0.1);
      return;
    }
    const double blend =
        kf_blend_at_time(leg, particle->time + (end - particle->time) * leg->tableau.time[sample]);
    const kf_reach reach = kf_reach_for(leg, particle, part, goal, blend);
    if (particle->fate == KF_ALIVE && (reach.journeys[0].met_remote_face ||
                                       reach.journeys[leg->mesh_count - 1].met_remote_face)) {
      kf_retry_shorter(particle, end, 0.5);
      return;
    }
    if (reach.journeys[reach.deciding].passage == KF_EXITED) {
      kf_approach_exit(leg, particle, part, end, sample, goal, blend, &reach);
      return;
    }
    /* These walks all set out from the start, but what counts is the gap between samples. A wall
       that pushes the particle makes no step too long. */
    const double length = kf_distance(reach.position, particle->position);
    const double own =
        kf_smaller(kf_distance(reach.position, position), kf_distance(goal, particle->position));
    if (length > 0)
      attempt.span =
          kf_max(reach.journeys[reach.deciding].span * (float)(own / length), attempt.span);
    position = reach.position;
    kf_sample_carefully(leg, sample, part, &reach, &attempt);
    if (kf_attempt_failed(&attempt, 0)) {
      kf_approach_invalid_velocity(leg, particle, end, goal);
      return;
    }
  }
  if (leg->mesh_count == 2 && kf_blend_at_time(leg, end) > 1 - 1e-12)
    position = kf_settle_in_second_mesh(leg, attempt.cell[1], position);
  attempt.growth = 1;
  if (particle->fate != KF_NEWBORN)
    kf_judge(leg, samples, &attempt);
  kf_conclude(leg, samples, &attempt, 0, position, end, particle);
}

#endif
