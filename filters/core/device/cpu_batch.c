/* The CPU's driver: it takes a batch of particles through each piece of an attempt together. */
#include "device/cpu_kernels.h"
#include "device/cpu_queue.h"
#include "kernels/attempt.h"

typedef struct {
  kf_particle *stored;
  kf_particle *particle; /* the stored one, or its copy in the frame of a moving part */
  double end;
  int attempts, part;
} batch_slot;

typedef struct {
  kf_attempt attempts[KF_BATCH / KF_LANES];
  kf_walk_queue queue;
  kf_walk_results results[2];
  batch_slot slots[KF_BATCH];
  kf_particle in_frames[KF_BATCH];
  int count;
  bool is_newborn; /* all of a batch are, or none */
} batch;

static void enter_frames(const kf_leg *leg, batch *work) {
  for (int i = 0; i < work->count; i++) {
    batch_slot *slot = &work->slots[i];
    slot->part = kf_home_part(leg, slot->stored);
    if (slot->part == 0)
      continue;
    work->in_frames[i] = *slot->stored;
    slot->particle = &work->in_frames[i];
    kf_reframe_particle(leg, 0, slot->part, slot->particle);
  }
}

static void leave_frames(const kf_leg *leg, batch *work) {
  for (const batch_slot *slot = work->slots; slot < work->slots + work->count; slot++)
    if (slot->part != 0)
      kf_return_to_world(leg, slot->part, slot->particle, slot->stored);
}

KF_INLINE void load(const kf_leg *leg, int meshes, batch *work) {
  for (unsigned slot = 0; slot < (unsigned)work->count; slot++)
    kf_load_attempt(leg, meshes, work->slots[slot].particle, work->slots[slot].end,
                    &work->attempts[slot / KF_LANES], (int)(slot % KF_LANES));
  for (int slot = work->count; slot % KF_LANES != 0; slot++)
    for (int m = 0; m < meshes; m++)
      KF_LANE(work->attempts[slot / KF_LANES].cell[m], slot % KF_LANES) = KF_NO_CELL;
}

static void locate(const kf_leg *leg, int m, batch *work) {
  const kf_mesh_view *mesh = &leg->mesh[m];
  kf_walk_queue *queue = &work->queue;
  unsigned unlocated[KF_BATCH];
  int count = 0;
  for (unsigned slot = 0; slot < (unsigned)work->count; slot++) {
    const kf_attempt *attempt = &work->attempts[slot / KF_LANES];
    const unsigned lane = slot % KF_LANES;
    if (KF_LANE(attempt->cell[m], lane) != KF_UNLOCATED)
      continue;
    const kf_places *start = &attempt->start[m];
    const kf_node point = {KF_LANE(start->x, lane), KF_LANE(start->y, lane),
                           KF_LANE(start->z, lane), 0};
    queue->to[0][count] = point.x;
    queue->to[1][count] = point.y;
    queue->to[2][count] = point.z;
    queue->blend[count] = KF_LANE(attempt->blend, lane);
    queue->cell[count] = kf_start_cell(mesh, point);
    queue->slot[count] = (int32_t)slot;
    unlocated[count++] = slot;
  }
  queue->count = count;
  kf_drain(mesh, KF_LOCATE, mesh->later_nodes, KF_MAX_QUICK_HOPS, queue, &work->results[m]);
  for (int i = 0; i < count; i++) {
    const unsigned slot = unlocated[i];
    KF_LANE(work->attempts[slot / KF_LANES].cell[m], slot % KF_LANES) =
        kf_confirm_location(mesh, work->slots[slot].part, work->results[m].spots[slot].cell,
                            &work->slots[slot].particle->cell[m]);
  }
}

/* Most samples are in the cell of the one before, so the first hop bypasses the queue. */
KF_INLINE void walk(const kf_leg *leg, kf_walk_mode mode, bool deforms, int sample, int m,
                    batch *work) {
  kf_walk_queue *queue = &work->queue;
  int queued = 0;
  for (int first = 0; first < work->count; first += KF_LANES) {
    kf_attempt *attempt = &work->attempts[first / KF_LANES];
    if (m == 0)
      kf_aim(leg, sample, work->is_newborn, attempt);
    kf_walker walker = kf_set_out(leg, sample, m, attempt);
    const kf_mask is_live = kf_is_index(walker.cell);
    walker.cell = kf_pick_ints(is_live, walker.cell, kf_all_ints(0));
    kf_spot spot;
    const kf_mask goes_on = kf_hop(&leg->mesh[m], mode, deforms, &walker, &spot) & is_live;
    spot.cell = kf_pick_ints(is_live, spot.cell, kf_all_ints(KF_NO_CELL));
    kf_record_spots(&work->results[m], kf_slots_from(first), spot);
    if (mode == KF_FOLLOW_AND_MEASURE)
      kf_store(queue->span + first, kf_bits_of(walker.span));
    queued = kf_push(queue, mode, deforms, queued, goes_on, &walker, kf_slots_from(first));
  }
  queue->count = queued;
  kf_drain(&leg->mesh[m], mode, deforms, KF_MAX_QUICK_HOPS - 1, queue, &work->results[m]);
  if (mode == KF_FOLLOW_AND_MEASURE)
    for (int first = 0; first < work->count; first += KF_LANES)
      work->attempts[first / KF_LANES].span = kf_bits_as_floats(kf_load(queue->span + first));
}

static void walk_mesh(const kf_leg *leg, int sample, int m, batch *work) {
  const bool deforms = leg->mesh[m].later_nodes;
  if (leg->adaptive && deforms)
    walk(leg, KF_FOLLOW_AND_MEASURE, true, sample, m, work);
  else if (leg->adaptive)
    walk(leg, KF_FOLLOW_AND_MEASURE, false, sample, m, work);
  else if (deforms)
    walk(leg, KF_FOLLOW, true, sample, m, work);
  else
    walk(leg, KF_FOLLOW, false, sample, m, work);
}

KF_INLINE void conclude(const kf_leg *leg, batch *work) {
  const int samples = leg->tableau.samples;
  for (int first = 0; first < work->count; first += KF_LANES) {
    work->attempts[first / KF_LANES].growth = kf_all(1);
    if (!work->is_newborn)
      kf_judge(leg, samples, &work->attempts[first / KF_LANES]);
  }
  for (unsigned i = 0; i < (unsigned)work->count; i++) {
    const kf_attempt *attempt = &work->attempts[i / KF_LANES];
    const int lane = (int)(i % KF_LANES);
    const batch_slot *slot = &work->slots[i];
    if (kf_attempt_failed(attempt, lane))
      kf_attempt_carefully_on_cpu(leg, slot->particle, slot->part, slot->end);
    else
      kf_conclude(leg, samples, attempt, lane, kf_attempted_position(slot->particle, attempt, lane),
                  slot->end, slot->particle);
  }
}

KF_INLINE void attempt_batch(const kf_leg *leg, int meshes, batch *work) {
  const int samples = leg->tableau.samples;
  load(leg, meshes, work);
  for (int m = 0; m < meshes; m++)
    locate(leg, m, work);
  for (int first = 0; first < work->count; first += KF_LANES)
    kf_begin_samples(meshes, &work->attempts[first / KF_LANES]);
  for (int sample = kf_first_sample(samples, work->slots->particle); sample < samples; sample++) {
    for (int m = 0; m < meshes; m++)
      walk_mesh(leg, sample, m, work);
    for (int first = 0; first < work->count; first += KF_LANES) {
      kf_spot spots[2];
      for (int m = 0; m < meshes; m++)
        spots[m] = kf_recorded_spots(&work->results[m], first);
      kf_sample(leg, meshes, sample, spots, &work->attempts[first / KF_LANES]);
    }
  }
  conclude(leg, work);
}

static void attempt_slots(const kf_leg *leg, batch *work) {
  if (leg->mesh[0].parts)
    enter_frames(leg, work);
  if (leg->mesh_count == 1)
    attempt_batch(leg, 1, work);
  else
    attempt_batch(leg, 2, work);
  if (leg->mesh[0].parts)
    leave_frames(leg, work);
  for (int i = 0; leg->observe && i < work->count; i++)
    leg->observe(leg->observer, work->slots[i].stored);
}

/* Puts the particle in the batch if it has a step of the batch's kind to make. */
KF_INLINE int offer(const kf_leg *leg, bool is_newborn, kf_particle *particle, int attempts,
                    batch_slot *slot, kf_tally *tally) {
  double end;
  const bool has_step = kf_plan_step(leg, particle, &end);
  if (has_step && attempts < leg->attempt_budget && (particle->fate == KF_NEWBORN) == is_newborn) {
    *slot = (batch_slot){particle, particle, end, attempts, 0};
    return 1;
  }
  tally->attempts += (unsigned)attempts;
  tally->unfinished += has_step;
  tally->ended += kf_has_ended(particle);
  return 0;
}

/* Returns how many particles it left because they are newborn. */
static int advance_kind(const kf_leg *leg, kf_particle *particles, int count, batch *work,
                        kf_tally *tally) {
  int newborn = 0;
  for (int next = 0;; attempt_slots(leg, work)) {
    int filled = 0;
    for (const batch_slot *slot = work->slots; slot < work->slots + work->count; slot++) {
      newborn += slot->stored->fate == KF_NEWBORN;
      filled += offer(leg, work->is_newborn, slot->stored, slot->attempts + 1, &work->slots[filled],
                      tally);
    }
    for (; filled < KF_BATCH && next < count; next++)
      filled += offer(leg, work->is_newborn, &particles[next], 0, &work->slots[filled], tally);
    work->count = filled;
    if (filled == 0)
      return newborn;
  }
}

kf_tally KF_ADVANCE(const kf_leg *shared_leg, kf_particle *particles, int count) {
  const kf_leg leg = *shared_leg; /* no store can alias a copy */
  batch work = {0};
  kf_tally tally = {0};
  int newborn = 0;
  for (int i = 0; i < count; i++) {
    kf_enter_leg(&leg, &particles[i]);
    newborn += particles[i].fate == KF_NEWBORN;
  }
  /* Periodic boundaries make particles newborn again. A few rounds spare most relaunches. */
  for (int round = 0; round == 0 || (newborn > 0 && round < 4); round++) {
    work.is_newborn = true;
    if (newborn > 0)
      advance_kind(&leg, particles, count, &work, &tally);
    tally.unfinished = tally.ended = 0;
    work.is_newborn = false;
    newborn = advance_kind(&leg, particles, count, &work, &tally);
  }
  return tally;
}
