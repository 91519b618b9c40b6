/* Takes the samples of one vector of attempts. A sample is often in the cell of the one before, so
   the vector reads its cells once, and goes on until a lane has to walk. */
#ifndef KF_DEVICE_CPU_SAMPLES_H
#define KF_DEVICE_CPU_SAMPLES_H

#include "device/cpu_queue.h"
#include "kernels/attempt.h"

/* Repeats what the leg says, for the compiler to specialise on. */
typedef struct {
  int meshes;
  kf_walk_mode mode;
  bool deforms;
} kf_batch_traits;

typedef struct {
  kf_rows nodes[2];
  kf_cage cages[2];
  kf_spot spots[2];
} kf_held_cells;

/* Starts the walk to a sample, and queues the lanes that leave their cell. Returns if any did. */
KF_INLINE bool kf_begin_walk(const kf_leg *leg, kf_batch_traits traits, int sample, int m,
                             int first, kf_attempt *attempt, kf_held_cells *held,
                             kf_walk_queue *queue) {
  const kf_cage *cage = &held->cages[m];
  kf_walker walker = kf_set_out(leg, sample, m, attempt);
  kf_floats at_goal[4];
  kf_weigh(cage, walker.to, at_goal);
  if (traits.mode == KF_FOLLOW_AND_MEASURE) {
    kf_measure_span(cage, &walker);
    attempt->span = walker.span;
  }
  const kf_mask stays = kf_cage_holds(cage, at_goal), leaves = kf_is_index(walker.cell) & ~stays;
  held->spots[m] = (kf_spot){kf_pick_ints(stays, walker.cell, kf_all_ints(KF_NO_CELL)),
                             kf_vectors_of(at_goal[1], at_goal[2], at_goal[3])};
  if (kf_count_set(leaves) == 0)
    return false;
  walker.cell = kf_pick_ints(leaves, walker.cell, kf_all_ints(0));
  walker.cell = kf_next_cell(&leg->mesh[m], traits.mode, cage, at_goal, &walker);
  queue->count = kf_push(queue, traits.mode, traits.deforms, queue->count,
                         leaves & kf_is_index(walker.cell), &walker, kf_slots_from(first));
  return true;
}

KF_INLINE bool kf_begin_walks(const kf_leg *leg, kf_batch_traits traits, int sample, int first,
                              kf_attempt *attempt, kf_held_cells *held, kf_walk_queue queues[2]) {
  bool must_walk = false;
  KF_UNROLL
  for (int m = 0; m < traits.meshes; m++)
    must_walk |= kf_begin_walk(leg, traits, sample, m, first, attempt, held, &queues[m]);
  if (!must_walk)
    return false;
  KF_UNROLL
  for (int m = 0; m < traits.meshes; m++) {
    kf_store(queues[m].found + first, held->spots[m].cell);
    if (traits.mode == KF_FOLLOW_AND_MEASURE)
      kf_store(queues[m].span + first, kf_bits_of(attempt->span));
  }
  return true;
}

KF_INLINE void kf_hold_cells(const kf_leg *leg, kf_batch_traits traits, int sample,
                             const kf_attempt *attempt, kf_held_cells *held) {
  KF_UNROLL
  for (int m = 0; m < traits.meshes; m++) {
    held->nodes[m] = kf_nodes_of(&leg->mesh[m], attempt->cell[m]);
    held->cages[m] = kf_cage_of(&leg->mesh[m], traits.deforms, kf_blend_at(leg, sample, attempt),
                                held->nodes[m]);
  }
}

KF_INLINE void kf_end_walks(const kf_leg *leg, kf_batch_traits traits, int sample, int first,
                            kf_attempt *attempt, kf_held_cells *held,
                            const kf_walk_queue queues[2]) {
  KF_UNROLL
  for (int m = 0; m < traits.meshes; m++) {
    attempt->cell[m] = kf_load(queues[m].found + first);
    if (traits.mode == KF_FOLLOW_AND_MEASURE)
      attempt->span = kf_max(kf_bits_as_floats(kf_load(queues[m].span + first)), attempt->span);
  }
  kf_hold_cells(leg, traits, sample, attempt, held);
  KF_UNROLL
  for (int m = 0; m < traits.meshes; m++) {
    kf_floats weights[4];
    kf_weigh(&held->cages[m], attempt->sampled_at[m], weights);
    held->spots[m] = (kf_spot){attempt->cell[m], kf_vectors_of(weights[1], weights[2], weights[3])};
  }
}

/* Goes on from `sample`, whose walks the queues have done if `has_walked`. Returns the sample that
   must wait for them next, or the number of samples if all are taken. */
KF_INLINE int kf_take_samples(const kf_leg *leg, kf_batch_traits traits, int sample,
                              bool has_walked, bool is_newborn, int first, kf_attempt *attempt,
                              kf_walk_queue queues[2]) {
  const int last = traits.meshes - 1;
  kf_held_cells held;
  if (has_walked) {
    kf_end_walks(leg, traits, sample, first, attempt, &held, queues);
  } else {
    kf_begin_samples(traits.meshes, attempt);
    kf_aim(leg, sample, is_newborn, attempt);
    kf_hold_cells(leg, traits, sample, attempt, &held);
    if (kf_begin_walks(leg, traits, sample, first, attempt, &held, queues))
      return sample;
  }
  const bool is_unsteady = kf_is_unsteady(leg, traits.meshes);
  const kf_corner_velocities earlier = kf_gather_velocities(leg->velocity[0], held.nodes[0]);
  const kf_corner_velocities later =
      is_unsteady ? kf_gather_velocities(leg->velocity[1], held.nodes[last]) : earlier;
  do {
    kf_vectors velocity = kf_interpolate(&earlier, held.spots[0].weights);
    if (is_unsteady)
      velocity = kf_mix_steps(velocity, kf_interpolate(&later, held.spots[last].weights),
                              kf_blend_at(leg, sample, attempt));
    kf_keep_sample(traits.meshes, sample, held.spots, velocity, attempt);
    if (++sample == leg->tableau.samples)
      break;
    kf_aim(leg, sample, false, attempt);
    if (traits.deforms && leg->tableau.time[sample] != leg->tableau.time[sample - 1])
      kf_hold_cells(leg, traits, sample, attempt, &held);
  } while (!kf_begin_walks(leg, traits, sample, first, attempt, &held, queues));
  return sample;
}

#endif
