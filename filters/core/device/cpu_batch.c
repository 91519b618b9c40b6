/* The CPU's driver: it takes a batch of particles through each piece of an attempt together. */
#include "device/cpu_kernels.h"
#include "device/cpu_queue.h"
#include "kernels/attempt.h"
#include "kernels/start.h"

typedef struct {
  kf_particle *particle;
  double end;
  int attempts;
} batch_slot;

typedef struct {
  kf_attempt attempts[KF_BATCH / KF_LANES];
  kf_walk_queue queue;
  kf_walk_results results[2];
  batch_slot slots[KF_BATCH];
  int count;
} batch;

KF_INLINE void load(const kf_leg *leg, int meshes, batch *work) {
  for (unsigned slot = 0; slot < (unsigned)work->count; slot++)
    kf_load_attempt(leg, meshes, work->slots[slot].particle, work->slots[slot].end,
                    &work->attempts[slot / KF_LANES], (int)(slot % KF_LANES));
  for (int slot = work->count; slot % KF_LANES != 0; slot++)
    for (int m = 0; m < meshes; m++)
      KF_LANE(work->attempts[slot / KF_LANES].cell[m], slot % KF_LANES) = KF_NO_CELL;
}

static void locate(const kf_leg *leg, int m, batch *work) {
  kf_walk_queue *queue = &work->queue;
  int unlocated[KF_BATCH], count = 0;
  for (int slot = 0; slot < work->count; slot++) {
    if (work->slots[slot].particle->cell[m] != KF_UNLOCATED)
      continue;
    const kf_places *start = &work->attempts[slot / KF_LANES].start[m];
    const int lane = slot % KF_LANES;
    const kf_node point = {KF_LANE(start->x, lane), KF_LANE(start->y, lane),
                           KF_LANE(start->z, lane), 0};
    queue->to[0][count] = point.x;
    queue->to[1][count] = point.y;
    queue->to[2][count] = point.z;
    queue->cell[count] = kf_start_cell(&leg->mesh[m], point);
    queue->slot[count] = slot;
    unlocated[count++] = slot;
  }
  queue->count = count;
  kf_drain(&leg->mesh[m], KF_LOCATE, KF_MAX_QUICK_HOPS, queue, &work->results[m]);
  for (int i = 0; i < count; i++) {
    const int slot = unlocated[i];
    const int32_t cell = work->results[m].spots[slot].cell;
    KF_LANE(work->attempts[slot / KF_LANES].cell[m], slot % KF_LANES) = cell;
    if (cell >= 0)
      work->slots[slot].particle->cell[m] = cell;
  }
}

/* Most samples are in the cell of the one before, so the first hop bypasses the queue. */
KF_INLINE void walk(const kf_leg *leg, kf_walk_mode mode, int sample, int m, batch *work) {
  kf_walk_queue *queue = &work->queue;
  int queued = 0;
  for (int first = 0; first < work->count; first += KF_LANES) {
    kf_attempt *attempt = &work->attempts[first / KF_LANES];
    if (m == 0)
      kf_aim(leg, sample, attempt);
    kf_walker walker = kf_set_out(leg, sample, m, attempt);
    const kf_mask is_live = kf_is_index(walker.cell);
    walker.cell = kf_pick_ints(is_live, walker.cell, kf_all_ints(0));
    kf_spot spot;
    const kf_mask goes_on = kf_hop(&leg->mesh[m], mode, &walker, &spot) & is_live;
    spot.cell = kf_pick_ints(is_live, spot.cell, kf_all_ints(KF_NO_CELL));
    kf_record_spots(&work->results[m], kf_slots_from(first), spot);
    if (mode == KF_FOLLOW_AND_MEASURE)
      kf_store(queue->span + first, kf_bits_of(walker.span));
    queued = kf_push(queue, mode, queued, goes_on, &walker, kf_slots_from(first));
  }
  queue->count = queued;
  kf_drain(&leg->mesh[m], mode, KF_MAX_QUICK_HOPS - 1, queue, &work->results[m]);
  if (mode == KF_FOLLOW_AND_MEASURE)
    for (int first = 0; first < work->count; first += KF_LANES)
      work->attempts[first / KF_LANES].span = kf_bits_as_floats(kf_load(queue->span + first));
}

static void walk_mesh(const kf_leg *leg, int sample, int m, batch *work) {
  if (leg->adaptive)
    walk(leg, KF_FOLLOW_AND_MEASURE, sample, m, work);
  else
    walk(leg, KF_FOLLOW, sample, m, work);
}

KF_INLINE void attempt_batch(const kf_leg *leg, int meshes, batch *work) {
  const int samples = leg->tableau.samples;
  load(leg, meshes, work);
  for (int m = 0; m < meshes; m++)
    locate(leg, m, work);
  for (int sample = 0; sample < samples; sample++) {
    for (int m = 0; m < meshes; m++)
      walk_mesh(leg, sample, m, work);
    for (int first = 0; first < work->count; first += KF_LANES) {
      kf_spot spots[2];
      for (int m = 0; m < meshes; m++)
        spots[m] = kf_recorded_spots(&work->results[m], first);
      kf_sample(leg, meshes, sample, spots, &work->attempts[first / KF_LANES]);
    }
  }
  for (int first = 0; first < work->count; first += KF_LANES)
    kf_judge(leg, samples, &work->attempts[first / KF_LANES]);
  for (unsigned slot = 0; slot < (unsigned)work->count; slot++) {
    const kf_attempt *attempt = &work->attempts[slot / KF_LANES];
    const int lane = (int)(slot % KF_LANES);
    kf_particle *particle = work->slots[slot].particle;
    if (kf_attempt_failed(attempt, lane))
      kf_attempt_carefully_on_cpu(leg, particle, work->slots[slot].end);
    else
      kf_conclude(leg, samples, attempt, lane, kf_attempted_position(particle, attempt, lane),
                  work->slots[slot].end, particle);
  }
}

/* Puts the particle in the batch if it has a step to make, and otherwise counts it. */
KF_INLINE int offer(const kf_leg *leg, kf_particle *particle, int attempts, batch_slot *slot,
                    kf_tally *tally) {
  const bool has_step = kf_plan_step(leg, particle, &slot->end);
  if (has_step && attempts < leg->attempt_budget) {
    slot->particle = particle;
    slot->attempts = attempts;
    return 1;
  }
  tally->attempts += (unsigned)attempts;
  tally->unfinished += has_step;
  tally->ended += kf_has_ended(particle);
  return 0;
}

kf_tally KF_ADVANCE(const kf_leg *shared_leg, kf_particle *particles, int count) {
  const kf_leg leg = *shared_leg; /* no store can alias a copy */
  batch work = {0};
  kf_tally tally = {0};
  for (int next = 0;;) {
    int filled = 0;
    for (int slot = 0; slot < work.count; slot++)
      filled += offer(&leg, work.slots[slot].particle, work.slots[slot].attempts + 1,
                      &work.slots[filled], &tally);
    for (; filled < KF_BATCH && next < count; next++) {
      kf_enter_leg(&leg, &particles[next]);
      filled += offer(&leg, &particles[next], 0, &work.slots[filled], &tally);
    }
    work.count = filled;
    if (filled == 0)
      return tally;
    if (leg.mesh_count == 1)
      attempt_batch(&leg, 1, &work);
    else
      attempt_batch(&leg, 2, &work);
  }
}
