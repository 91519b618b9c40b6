/* The driver for devices that give each particle a thread of its own. */
#ifndef KF_KERNELS_THREAD_H
#define KF_KERNELS_THREAD_H

#include "kernels/careful_attempt.h"
#include "kernels/start.h"

KF_INLINE kf_spot kf_walk(const kf_mesh_view *mesh, kf_walk_mode mode, kf_walker *walker) {
  kf_spot spot = {KF_NO_CELL, {0, 0, 0}};
  KF_KEEP_LOOP
  for (int hop = 0; hop < KF_MAX_QUICK_HOPS && walker->cell >= 0; hop++)
    kf_hop(mesh, mode, walker, &spot);
  return spot;
}

KF_INLINE bool kf_attempt_quickly(const kf_leg *leg, int meshes, int samples, kf_walk_mode mode,
                                  kf_particle *particle, double end) {
  kf_attempt attempt;
  kf_load_attempt(leg, meshes, particle, end, &attempt, 0);
  KF_UNROLL
  for (int m = 0; m < meshes; m++) {
    if (attempt.cell[m] != KF_UNLOCATED)
      continue;
    const kf_places start = attempt.start[m];
    const kf_node point = {start.x, start.y, start.z, 0};
    kf_walker walker = {start, start, kf_start_cell(&leg->mesh[m], point), 0};
    attempt.cell[m] = kf_walk(&leg->mesh[m], KF_LOCATE, &walker).cell;
    if (attempt.cell[m] >= 0)
      particle->cell[m] = attempt.cell[m];
  }
  KF_UNROLL
  for (int sample = 0; sample < samples; sample++) {
    kf_aim(leg, sample, &attempt);
    kf_spot spots[2];
    KF_UNROLL
    for (int m = 0; m < meshes; m++) {
      kf_walker walker = kf_set_out(leg, sample, m, &attempt);
      spots[m] = kf_walk(&leg->mesh[m], mode, &walker);
      attempt.span = walker.span;
    }
    kf_sample(leg, meshes, sample, spots, &attempt);
    if (kf_attempt_failed(&attempt, 0))
      return false;
  }
  kf_judge(leg, samples, &attempt);
  kf_conclude(leg, samples, &attempt, 0, kf_attempted_position(particle, &attempt, 0), end,
              particle);
  return true;
}

/* The first pass stops at the first hard attempt, so it needs few registers. `meshes`, `samples`
   and `mode` repeat the leg's, for the compiler to specialise on. Returns the attempts made. */
KF_INLINE int kf_first_pass(const kf_leg *leg, int meshes, int samples, kf_walk_mode mode,
                            kf_particle *particle) {
  kf_enter_leg(leg, particle);
  int attempts = 0;
  double end;
  while (attempts < leg->attempt_budget && kf_plan_step(leg, particle, &end) &&
         kf_attempt_quickly(leg, meshes, samples, mode, particle, end))
    attempts++;
  return attempts;
}

/* The second pass takes on what the first left, and counts the particle. */
KF_INLINE kf_tally kf_second_pass(const kf_leg *leg, kf_particle *particle) {
  const kf_walk_mode mode = leg->adaptive ? KF_FOLLOW_AND_MEASURE : KF_FOLLOW;
  kf_tally tally = {0, 0, 0};
  double end;
  while (kf_plan_step(leg, particle, &end)) {
    if (tally.attempts == (unsigned)leg->attempt_budget) {
      tally.unfinished = 1;
      break;
    }
    if (!kf_attempt_quickly(leg, leg->mesh_count, leg->tableau.samples, mode, particle, end))
      kf_attempt_carefully(leg, particle, end);
    tally.attempts++;
  }
  tally.ended = kf_has_ended(particle);
  return tally;
}

#endif
