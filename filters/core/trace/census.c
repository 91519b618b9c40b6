#include "trace/census.h"

#include "base/memory.h"
#include "base/parts.h"
#include "trace/sampling.h"

#include <stdlib.h>

enum { PREFETCH_DISTANCE = 24 };

/* By id: a living particle's slot, the complement of an ended one's, or this. */
static const int32_t ARCHIVED = INT32_MIN;

static kf_status allocate_table(kf_particle_table *table, int64_t count, kf_error *error) {
  table->count = count;
  KF_TRY(KF_NEW(table->positions, 3 * count, error));
  KF_TRY(KF_NEW(table->velocities, 3 * count, error));
  KF_TRY(KF_NEW(table->ages, count, error));
  KF_TRY(KF_NEW(table->ids, count, error));
  KF_TRY(KF_NEW(table->seeds, count, error));
  KF_TRY(KF_NEW(table->releases, count, error));
  if (!table->has_ends)
    return KF_OK;
  KF_TRY(KF_NEW(table->end_times, count, error));
  return KF_NEW(table->end_reasons, count, error);
}

KF_INLINE void write_row(const kf_census *census, const kf_particle *particle, int32_t id,
                         const kf_particle_table *table, int64_t row) {
  const int32_t release = id / census->leg->seed_count;
  memcpy(table->positions + 3 * row, &particle->position, sizeof particle->position);
  memcpy(table->velocities + 3 * row, particle->velocity, sizeof particle->velocity);
  table->ages[row] = kf_larger(particle->time - release * census->leg->release_interval, 0);
  table->ids[row] = id;
  table->seeds[row] = id - release * census->leg->seed_count;
  table->releases[row] = release;
  if (table->has_ends) {
    table->end_times[row] = kf_time_after(census->timeline, particle->time);
    table->end_reasons[row] = particle->fate;
  }
}

static void write_rows(const kf_census *census, const int32_t *slot_of, kf_range ids, int64_t row,
                       const kf_frame *frame) {
  for (int32_t id = (int32_t)ids.begin; id < ids.end; id++) {
    if (ids.end - id > PREFETCH_DISTANCE && slot_of[id + PREFETCH_DISTANCE] >= 0)
      __builtin_prefetch(&census->slots[slot_of[id + PREFETCH_DISTANCE]]);
    const int32_t slot = slot_of[id];
    if (slot < 0) {
      write_row(census, slot == ARCHIVED ? &census->archive[id] : &census->slots[~slot], id,
                &frame->ended, id - row);
      continue;
    }
    write_row(census, &census->slots[slot], id, &frame->alive, row);
    if (frame->sampled_count > 0)
      kf_sample_particle(census, &census->slots[slot], frame, row);
    row++;
  }
}

static kf_status fill(const kf_census *census, int32_t *slot_of, kf_frame *frame, kf_error *error) {
  const int parts = kf_part_count(census->released);
  int64_t first_row[KF_MAX_PARTS + 1] = {0};
#pragma omp parallel if (parts > 1)
  {
#pragma omp for
    for (int64_t id = 0; id < census->released; id++)
      slot_of[id] = ARCHIVED;
#pragma omp for
    for (int32_t slot = 0; slot < (int32_t)census->slot_count; slot++)
      slot_of[census->slots[slot].id] = kf_has_ended(&census->slots[slot]) ? ~slot : slot;
#pragma omp for
    for (int part = 0; part < parts; part++) {
      const kf_range ids = kf_part(census->released, parts, part);
      int64_t alive = 0;
      for (int64_t id = ids.begin; id < ids.end; id++)
        alive += slot_of[id] >= 0;
      first_row[part + 1] = alive;
    }
  }
  for (int part = 0; part < parts; part++)
    first_row[part + 1] += first_row[part];
  KF_TRY(allocate_table(&frame->alive, first_row[parts], error));
  KF_TRY(allocate_table(&frame->ended, census->released - first_row[parts], error));
  KF_TRY(kf_allocate_samples(census, frame, error));
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    write_rows(census, slot_of, kf_part(census->released, parts, part), first_row[part], frame);
  return KF_OK;
}

kf_status kf_take_census(const kf_census *census, kf_frame *frame, kf_error *error) {
  int32_t *slot_of;
  KF_TRY(KF_NEW(slot_of, census->released, error));
  const kf_status status = fill(census, slot_of, frame, error);
  free(slot_of);
  return status;
}
