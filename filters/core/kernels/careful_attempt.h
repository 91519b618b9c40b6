/* Repeats, for one particle, an attempt that the quick way gave up on. It never gives up itself:
   the particle moves, gets a shorter step, or ends with a reason. */
#ifndef KF_KERNELS_CAREFUL_ATTEMPT_H
#define KF_KERNELS_CAREFUL_ATTEMPT_H

#include "kernels/attempt.h"
#include "kernels/careful_walk.h"

/* A particle needs to be inside only one of the leg's meshes; the other lends its nearest cell. */
KF_FUNCTION bool kf_locate_carefully(const kf_leg *leg, kf_particle *particle) {
  bool is_inside = particle->fate != KF_NEWBORN || particle->cell[0] >= 0 || particle->cell[1] >= 0;
  KF_KEEP_LOOP
  for (int turn = 0; turn < 2 * leg->mesh_count; turn++) {
    const int m = turn % leg->mesh_count;
    const bool is_second_try = turn >= leg->mesh_count;
    if (particle->cell[m] >= 0 || (is_second_try && !is_inside))
      continue;
    const kf_mesh_view *mesh = &leg->mesh[m];
    const double near = kf_larger(leg->precision * mesh->lattice.scale, mesh->seam_width);
    particle->cell[m] = kf_search_outward(mesh, kf_to_lattice(&mesh->lattice, particle->position),
                                          is_second_try ? INFINITY : near);
    is_inside |= particle->cell[m] >= 0;
  }
  return is_inside;
}

typedef struct {
  kf_point position;
  kf_passage passage;
  int32_t cell[2];
  float span;
} kf_reach;

/* How far the particle gets towards `goal`: as far as either mesh lets it. */
KF_FUNCTION kf_reach kf_reach_for(const kf_leg *leg, const kf_particle *particle, kf_point goal,
                                  double blend) {
  kf_reach reach = {goal, KF_ARRIVED, {0, 0}, 0};
  int deciding = 0;
  KF_KEEP_LOOP
  for (int m = 0; m < leg->mesh_count; m++) {
    const kf_lattice *lattice = &leg->mesh[m].lattice;
    const kf_field field = {&leg->mesh[m], leg->velocity[m], leg->velocity[m + 2 - leg->mesh_count],
                            blend, leg->direction};
    const kf_journey journey =
        kf_careful_walk(&field, particle->cell[m], kf_to_lattice(lattice, particle->position),
                        kf_to_lattice(lattice, goal));
    const kf_point position =
        journey.passage == KF_ARRIVED ? goal : kf_to_world(lattice, journey.at);
    const bool is_further =
        kf_distance(position, particle->position) > kf_distance(reach.position, particle->position);
    if (m == 0 || journey.passage == KF_ARRIVED ||
        (reach.passage != KF_ARRIVED &&
         (journey.passage == reach.passage ? is_further : journey.passage == KF_EXITED))) {
      reach.position = position;
      reach.passage = journey.passage;
      reach.span = journey.span;
      deciding = m;
    }
    reach.cell[m] = journey.cell;
  }
  if (leg->mesh_count == 2 && reach.passage != KF_EXITED) {
    const kf_mesh_view *mesh = &leg->mesh[1 - deciding];
    const kf_point point = kf_to_lattice(&mesh->lattice, reach.position);
    if (kf_distance_to_cell(mesh, reach.cell[1 - deciding], point, INFINITY) > mesh->seam_width)
      reach.cell[1 - deciding] = kf_search_outward(mesh, point, INFINITY);
  }
  return reach;
}

KF_FUNCTION kf_spot kf_spot_near(const kf_mesh_view *mesh, int32_t cell, kf_point position) {
  const kf_weights weights = kf_weights_near(mesh, cell, kf_to_lattice(&mesh->lattice, position));
  const kf_spot spot = {cell, kf_narrow(kf_xyz(weights.of[1], weights.of[2], weights.of[3]))};
  return spot;
}

/* Closes in on an opening with ever shorter steps, so the exit has the integrator's accuracy. */
KF_FUNCTION void kf_approach_exit(const kf_leg *leg, kf_particle *particle, double end,
                                  kf_point exit, double share_of_step) {
  if (kf_distance(exit, particle->position) > leg->precision) {
    kf_retry_shorter(particle, end, 0.98 * share_of_step);
    return;
  }
  particle->time += (end - particle->time) * share_of_step;
  particle->position = exit;
  particle->fate = KF_LEFT_DOMAIN;
}

KF_FUNCTION void kf_approach_invalid_velocity(const kf_leg *leg, kf_particle *particle, double end,
                                              kf_point goal) {
  if (kf_distance(goal, particle->position) > leg->precision)
    kf_retry_shorter(particle, end, 0.5);
  else
    particle->fate = KF_INVALID_VELOCITY;
}

KF_FUNCTION void kf_attempt_carefully(const kf_leg *leg, kf_particle *particle, double end) {
  if (!kf_is_finite(particle->position) || !kf_locate_carefully(leg, particle)) {
    particle->fate = KF_SEED_OUTSIDE;
    return;
  }
  const int samples = leg->tableau.samples;
  kf_attempt attempt;
  kf_load_attempt(leg, 0, particle, end, &attempt, 0);
  kf_point position = particle->position;
  KF_KEEP_LOOP
  for (int sample = 0; sample < samples; sample++) {
    kf_aim(leg, sample, &attempt);
    const kf_point goal = kf_attempted_position(particle, &attempt, 0);
    if (!kf_is_finite(goal)) {
      kf_retry_shorter(particle, end, 0.1);
      return;
    }
    const kf_reach reach = kf_reach_for(leg, particle, goal, kf_blend_at(leg, sample, &attempt));
    const double length = kf_distance(reach.position, particle->position);
    if (reach.passage == KF_EXITED && particle->fate != KF_NEWBORN) {
      const double share = kf_clamp(length / kf_distance(goal, particle->position), 0, 1);
      /* A particle that the domain has moved away from has left where it is. */
      const bool is_outside = length > kf_distance(goal, particle->position) + leg->precision;
      kf_approach_exit(leg, particle, end, is_outside ? particle->position : reach.position,
                       is_outside ? 0 : share * leg->tableau.time[sample]);
      return;
    }
    /* These walks all set out from the start, but what counts is the gap between samples. */
    if (length > 0)
      attempt.span = kf_max(reach.span * (float)(kf_distance(reach.position, position) / length),
                            attempt.span);
    position = reach.position;
    kf_spot spots[2];
    KF_KEEP_LOOP
    for (int m = 0; m < leg->mesh_count; m++)
      spots[m] = kf_spot_near(&leg->mesh[m], reach.cell[m], position);
    kf_sample(leg, leg->mesh_count, sample, spots, &attempt);
    if (kf_attempt_failed(&attempt, 0)) {
      kf_approach_invalid_velocity(leg, particle, end, goal);
      return;
    }
  }
  if (particle->fate == KF_NEWBORN)
    attempt.span = 0;
  kf_judge(leg, samples, &attempt);
  kf_conclude(leg, samples, &attempt, 0, position, end, particle);
}

#endif
