/* The driver for devices that give each particle a thread of its own. */
#ifndef KF_KERNELS_THREAD_H
#define KF_KERNELS_THREAD_H

#include "kernels/careful_attempt.h"

/* Repeats what the leg says, for the compiler to specialise on. */
typedef struct {
  int meshes, samples;
  kf_walk_mode mode;
  bool may_move;
} kf_leg_traits;

KF_INLINE kf_leg_traits kf_traits_of(const kf_leg *leg) {
  const kf_leg_traits traits = {leg->mesh_count, leg->tableau.samples,
                                leg->adaptive ? KF_FOLLOW_AND_MEASURE : KF_FOLLOW,
                                leg->mesh[0].parts != nullptr};
  return traits;
}

/* Most samples are in the cell of the one before, so a thread keeps the last cell that it read. */
typedef struct {
  int32_t cell;
  float blend;
  kf_cage cage;
} kf_held_cell;

KF_INLINE kf_spot kf_walk(const kf_mesh_view *mesh, kf_walk_mode mode, bool deforms,
                          kf_walker *walker, kf_held_cell *held) {
  kf_spot spot = {KF_NO_CELL, {0, 0, 0}};
  KF_KEEP_LOOP
  for (int hop = 0; hop < KF_MAX_QUICK_HOPS && walker->cell >= 0; hop++) {
    if (held->cell != walker->cell || (deforms && held->blend != walker->blend)) {
      held->cell = walker->cell;
      held->blend = walker->blend;
      held->cage = kf_cage_of(mesh, deforms, walker->blend, kf_nodes_of(mesh, walker->cell));
    }
    float at_goal[4];
    kf_weigh(&held->cage, walker->to, at_goal);
    if (mode == KF_FOLLOW_AND_MEASURE)
      kf_measure_span(&held->cage, walker);
    spot.weights = kf_vectors_of(at_goal[1], at_goal[2], at_goal[3]);
    if (kf_cage_holds(&held->cage, at_goal)) {
      spot.cell = walker->cell;
      break;
    }
    walker->cell = kf_next_cell(mesh, mode, &held->cage, at_goal, walker);
  }
  return spot;
}

KF_INLINE bool kf_attempt_quickly(const kf_leg *leg, kf_leg_traits traits, kf_particle *particle,
                                  int part, double end, kf_held_cell held[2]) {
  const bool deforms = traits.may_move && leg->mesh[0].later_nodes;
  const bool is_newborn = particle->fate == KF_NEWBORN;
  kf_attempt attempt = {};
  kf_load_attempt(leg, traits.meshes, particle, end, &attempt, 0);
  KF_UNROLL
  for (int m = 0; m < traits.meshes; m++) {
    if (attempt.cell[m] != KF_UNLOCATED)
      continue;
    const kf_places start = attempt.start[m];
    const kf_node point = {start.x, start.y, start.z, 0};
    kf_walker walker = {start, start, kf_start_cell(&leg->mesh[m], point), 0, attempt.blend};
    attempt.cell[m] = kf_confirm_location(
        &leg->mesh[m], part, kf_walk(&leg->mesh[m], KF_LOCATE, deforms, &walker, &held[m]).cell,
        &particle->cell[m]);
  }
  kf_begin_samples(traits.meshes, &attempt);
  KF_UNROLL
  for (int sample = 0; sample < traits.samples; sample++) {
    if (sample < kf_first_sample(traits.samples, particle))
      continue;
    kf_aim(leg, sample, is_newborn, &attempt);
    kf_spot spots[2] = {};
    KF_UNROLL
    for (int m = 0; m < traits.meshes; m++) {
      kf_walker walker = kf_set_out(leg, sample, m, &attempt);
      spots[m] = kf_walk(&leg->mesh[m], traits.mode, deforms, &walker, &held[m]);
      attempt.span = walker.span;
    }
    kf_sample(leg, traits.meshes, sample, spots, &attempt);
    if (kf_attempt_failed(&attempt, 0))
      return false;
  }
  attempt.growth = 1;
  if (!is_newborn)
    kf_judge(leg, traits.samples, &attempt);
  kf_conclude(leg, traits.samples, &attempt, 0, kf_attempted_position(particle, &attempt, 0), end,
              particle);
  return true;
}

/* Returns false, with the particle unchanged, if the attempt needs care and may not take it. */
KF_INLINE bool kf_attempt_step(const kf_leg *leg, kf_leg_traits traits, bool may_take_care,
                               kf_particle *particle, double end, kf_held_cell held[2]) {
  const int part = traits.may_move ? kf_home_part(leg, particle) : 0;
  kf_particle local = *particle;
  kf_reframe_particle(leg, 0, part, &local);
  if (!kf_attempt_quickly(leg, traits, &local, part, end, held)) {
    if (!may_take_care)
      return false;
    kf_attempt_carefully(leg, &local, part, end);
  }
  kf_return_to_world(leg, part, &local, particle);
  return true;
}

/* The first pass stops at the first hard attempt, so it needs few registers, and it keeps no log.
   Returns the attempts made. */
KF_INLINE int kf_first_pass(const kf_leg *leg, kf_leg_traits traits, kf_particle *particle) {
  kf_enter_leg(leg, particle);
  int attempts = 0;
  double end;
  if (leg->log)
    return 0;
  kf_held_cell held[2] = {};
  held[0].cell = held[1].cell = KF_NO_CELL;
  while (attempts < leg->attempt_budget && kf_plan_step(leg, particle, &end) &&
         kf_attempt_step(leg, traits, false, particle, end, held))
    attempts++;
  return attempts;
}

/* The second pass takes on a particle that the first left with steps to make. */
KF_INLINE kf_tally kf_second_pass(const kf_leg *leg, kf_particle *particle) {
  kf_tally tally = {0, 0, 0, 0};
  double end;
  while (kf_plan_step(leg, particle, &end)) {
    const bool is_spent = tally.attempts == (unsigned)leg->attempt_budget;
    const unsigned long long ticket = leg->log && !is_spent ? KF_TAKE_TICKET(leg->logged) : 0;
    if (is_spent || (leg->log && ticket >= leg->log_room)) {
      tally.unfinished = 1;
      break;
    }
    kf_held_cell held[2] = {};
    held[0].cell = held[1].cell = KF_NO_CELL;
    kf_attempt_step(leg, kf_traits_of(leg), true, particle, end, held);
    if (leg->log)
      leg->log[ticket] = *particle;
    tally.attempts++;
  }
  tally.ended = kf_has_ended(particle);
  return tally;
}

#endif
