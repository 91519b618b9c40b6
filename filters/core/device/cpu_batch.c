/* The CPU's driver: it takes a batch of particles through each piece of an attempt together. */
#include "device/cpu_kernels.h"
#include "device/cpu_samples.h"

enum { PREFETCH_DISTANCE = 16 };

typedef struct {
  kf_particle *stored;
  kf_particle *particle; /* the stored one, or its copy in the frame of a moving part */
  int attempts, part;
} batch_slot;

/* What an attempt starts from, laid out for vectors. */
typedef struct {
  alignas(64) double x[KF_BATCH];
  double y[KF_BATCH], z[KF_BATCH], time[KF_BATCH], end[KF_BATCH];
  float velocity[3][KF_BATCH];
  int32_t cell[2][KF_BATCH];
} batch_starts;

typedef struct {
  kf_attempt attempts[KF_BATCH / KF_LANES];
  kf_walk_queue queues[2];
  batch_starts starts;
  batch_slot slots[KF_BATCH];
  kf_particle in_frames[KF_BATCH];
  int count;
  bool is_newborn; /* all of a batch are, or none */
} batch;

/* What one pass over the particles did, and left. */
typedef struct {
  int64_t attempts;
  int unfinished, ended, newborn;
} pass_tally;

KF_INLINE void note_start(const kf_particle *restrict particle, batch_starts *restrict starts,
                          int slot) {
  starts->x[slot] = particle->position.x;
  starts->y[slot] = particle->position.y;
  starts->z[slot] = particle->position.z;
  starts->time[slot] = particle->time;
  for (int axis = 0; axis < 3; axis++)
    starts->velocity[axis][slot] = particle->velocity[axis];
  for (int m = 0; m < 2; m++)
    starts->cell[m][slot] = particle->cell[m];
}

static void enter_frames(const kf_leg *leg, batch *work) {
  for (int i = 0; i < work->count; i++) {
    batch_slot *slot = &work->slots[i];
    slot->part = kf_home_part(leg, slot->stored);
    if (slot->part == 0)
      continue;
    work->in_frames[i] = *slot->stored;
    slot->particle = &work->in_frames[i];
    kf_reframe_particle(leg, 0, slot->part, slot->particle);
    note_start(slot->particle, &work->starts, i);
  }
}

static void leave_frames(const kf_leg *leg, batch *work) {
  for (const batch_slot *slot = work->slots; slot < work->slots + work->count; slot++)
    if (slot->part != 0)
      kf_return_to_world(leg, slot->part, slot->particle, slot->stored);
}

KF_INLINE void load_lane(const kf_leg *leg, int meshes, const batch_starts *starts, int slot,
                         kf_attempt *attempt, int lane) {
  const kf_particle particle = {
      .position = {starts->x[slot], starts->y[slot], starts->z[slot]},
      .time = starts->time[slot],
      .velocity = {starts->velocity[0][slot], starts->velocity[1][slot], starts->velocity[2][slot]},
      .cell = {starts->cell[0][slot], starts->cell[1][slot]}};
  kf_load_attempt(leg, meshes, &particle, starts->end[slot], attempt, lane);
}

KF_INLINE void load(const kf_leg *leg, int meshes, batch *work) {
  for (int slot = work->count; slot % KF_LANES != 0; slot++)
    work->starts.cell[0][slot] = work->starts.cell[1][slot] = KF_NO_CELL;
  for (int first = 0; first < work->count; first += KF_LANES) {
    kf_attempt *attempt = &work->attempts[first / KF_LANES];
#pragma omp simd
    for (int lane = 0; lane < KF_LANES; lane++)
      load_lane(leg, meshes, &work->starts, first + lane, attempt, lane);
  }
}

static void locate(const kf_leg *leg, int m, batch *work) {
  const kf_mesh_view *mesh = &leg->mesh[m];
  kf_walk_queue *queue = &work->queues[m];
  unsigned unlocated[KF_BATCH];
  int count = 0;
  for (int first = 0; first < work->count; first += KF_LANES) {
    const kf_attempt *attempt = &work->attempts[first / KF_LANES];
    const kf_mask is_unlocated = kf_is_index(KF_UNLOCATED - attempt->cell[m]);
    const kf_walker walker = {.to = attempt->start[m], .blend = attempt->blend};
    if (kf_count_set(is_unlocated) > 0)
      count = kf_push(queue, KF_LOCATE, true, count, is_unlocated, &walker, kf_slots_from(first));
  }
  for (int i = 0; i < count; i++) {
    queue->cell[i] =
        kf_start_cell(mesh, (kf_node){queue->to[0][i], queue->to[1][i], queue->to[2][i], 0});
    unlocated[i] = (unsigned)queue->slot[i];
  }
  queue->count = count;
  kf_drain(mesh, KF_LOCATE, mesh->later_nodes, KF_MAX_QUICK_HOPS, queue);
  for (int i = 0; i < count; i++) {
    const unsigned slot = unlocated[i];
    KF_LANE(work->attempts[slot / KF_LANES].cell[m], slot % KF_LANES) = kf_confirm_location(
        mesh, work->slots[slot].part, queue->found[slot], &work->slots[slot].particle->cell[m]);
  }
}

KF_INLINE void sample_in_rounds(const kf_leg *leg, kf_batch_traits traits, batch *work) {
  const int samples = leg->tableau.samples, vectors = (work->count + KF_LANES - 1) / KF_LANES;
  int next[KF_BATCH / KF_LANES];
  for (int v = 0; v < vectors; v++)
    next[v] = kf_first_sample(samples, work->slots->particle);
  for (bool has_walked = false, must_walk = true; must_walk; has_walked = true) {
    must_walk = false;
    for (int v = 0; v < vectors; v++) {
      if (next[v] < samples)
        next[v] = kf_take_samples(leg, traits, next[v], has_walked, work->is_newborn, v * KF_LANES,
                                  &work->attempts[v], work->queues);
      must_walk |= next[v] < samples;
    }
    for (int m = 0; m < traits.meshes; m++)
      kf_drain(&leg->mesh[m], traits.mode, traits.deforms, KF_MAX_QUICK_HOPS - 1, &work->queues[m]);
  }
}

KF_INLINE void sample_in_mode(const kf_leg *leg, kf_walk_mode mode, batch *work) {
  if (leg->mesh_count == 2)
    sample_in_rounds(leg, (kf_batch_traits){2, mode, false}, work);
  else if (leg->mesh[0].later_nodes)
    sample_in_rounds(leg, (kf_batch_traits){1, mode, true}, work);
  else
    sample_in_rounds(leg, (kf_batch_traits){1, mode, false}, work);
}

[[gnu::noinline]] static void sample_batch(const kf_leg *restrict leg, batch *work) {
  if (leg->adaptive)
    sample_in_mode(leg, KF_FOLLOW_AND_MEASURE, work);
  else
    sample_in_mode(leg, KF_FOLLOW, work);
}

KF_INLINE void conclude(const kf_leg *leg, batch *work) {
  const int samples = leg->tableau.samples;
  for (int first = 0; first < work->count; first += KF_LANES) {
    kf_attempt *attempt = &work->attempts[first / KF_LANES];
    const int lanes = work->count - first < KF_LANES ? work->count - first : KF_LANES;
    attempt->growth = kf_all(1);
    if (!work->is_newborn)
      kf_judge(leg, samples, attempt);
    for (int lane = 0; lane < lanes; lane++) {
      const batch_slot *slot = &work->slots[first + lane];
      const double end = work->starts.end[first + lane];
      if (__builtin_expect(kf_attempt_failed(attempt, lane), 0))
        kf_attempt_carefully_on_cpu(leg, slot->particle, slot->part, end);
      else
        kf_conclude(leg, samples, attempt, lane,
                    kf_attempted_position(slot->particle, attempt, lane), end, slot->particle);
    }
  }
}

static void attempt_slots(const kf_leg *leg, batch *work) {
  if (leg->mesh[0].parts)
    enter_frames(leg, work);
  if (leg->mesh_count == 1)
    load(leg, 1, work);
  else
    load(leg, 2, work);
  for (int m = 0; m < leg->mesh_count; m++)
    locate(leg, m, work);
  sample_batch(leg, work);
  conclude(leg, work);
  if (leg->mesh[0].parts)
    leave_frames(leg, work);
  for (int i = 0; leg->observe && i < work->count; i++)
    leg->observe(leg->observer, work->slots[i].stored);
}

/* Puts the particle in the batch if it has a step of the batch's kind to make. */
KF_INLINE int offer(const kf_leg *leg, bool is_newborn, kf_particle *particle, int attempts,
                    batch *work, int slot, pass_tally *tally) {
  double end;
  const bool has_step = kf_plan_step(leg, particle, &end);
  if (has_step && attempts < leg->attempt_budget && (particle->fate == KF_NEWBORN) == is_newborn) {
    work->slots[slot] = (batch_slot){particle, particle, attempts, 0};
    note_start(particle, &work->starts, slot);
    work->starts.end[slot] = end;
    return 1;
  }
  tally->attempts += attempts;
  tally->unfinished += has_step;
  tally->ended += kf_has_ended(particle);
  tally->newborn += particle->fate == KF_NEWBORN;
  return 0;
}

[[gnu::noinline]] static pass_tally advance_kind(const kf_leg *restrict leg, bool is_newborn,
                                                 kf_particle *particles, int count,
                                                 batch *restrict work) {
  pass_tally tally = {};
  work->is_newborn = is_newborn;
  for (int next = 0;; attempt_slots(leg, work)) {
    int filled = 0;
    for (const batch_slot *slot = work->slots; slot < work->slots + work->count; slot++)
      filled += offer(leg, is_newborn, slot->stored, slot->attempts + 1, work, filled, &tally);
    for (; filled < KF_BATCH && next < count; next++) {
      if (next + PREFETCH_DISTANCE < count)
        __builtin_prefetch(&particles[next + PREFETCH_DISTANCE], 1);
      kf_enter_leg(leg, &particles[next]);
      filled += offer(leg, is_newborn, &particles[next], 0, work, filled, &tally);
    }
    work->count = filled;
    if (filled == 0)
      return tally;
  }
}

kf_tally KF_ADVANCE(const kf_leg *shared_leg, kf_particle *particles, int count) {
  kf_leg leg = *shared_leg;
  batch work = {};
  pass_tally last = advance_kind(&leg, false, particles, count, &work);
  int64_t attempts = last.attempts;
  leg.hands_over = false;
  /* Periodic boundaries make particles newborn again. A few rounds spare most relaunches. */
  for (int round = 0; last.newborn > 0 && round < 4; round++) {
    attempts += advance_kind(&leg, true, particles, count, &work).attempts;
    last = advance_kind(&leg, false, particles, count, &work);
    attempts += last.attempts;
  }
  return (kf_tally){(unsigned long long)attempts, (unsigned)last.unfinished, (unsigned)last.ended,
                    0};
}
