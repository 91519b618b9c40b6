#include "trace/census.h"

#include "base/memory.h"
#include "base/parts.h"

#include <stdlib.h>

enum { PREFETCH_DISTANCE = 24 };

/* By id: a living particle's slot, the complement of an ended one's, or this. */
static constexpr int32_t NO_SLOT = INT32_MIN;

static const kf_value *values_of(const kf_census *census, const kf_particle *particle,
                                 bool from_archive, kf_value *room) {
  const kf_ledger *ledger = census->ledger;
  if (ledger->is_in_use)
    return kf_values_of(kf_latest_of(kf_item(&ledger->open_book->accounts, particle->id)));
  if (from_archive)
    return kf_item(census->archived_values, particle->id);
  kf_clear_values(census->plan.quantities, room);
  kf_sample_particle(&ledger->meter, particle, room);
  return room;
}

KF_INLINE void write_row(const kf_census *census, const kf_particle *particle, bool from_archive,
                         const kf_particle_table *table, int64_t row) {
  kf_value room[KF_MAX_VALUES];
  const kf_path_vertex place = kf_vertex_of(particle);
  const kf_value *values =
      census->plan.quantities->width > 0 ? values_of(census, particle, from_archive, room) : room;
  kf_write_row(&census->plan, &place, values, particle->id,
               kf_origin_of(census->plan.leg, particle->id), table, row);
  if (table->end_reasons)
    table->end_reasons[row] = particle->fate;
}

/* If not, it is with another rank. */
static bool is_archived(const kf_census *census, int64_t id) {
  return id < census->archive_count && kf_has_ended(&census->archive[id]);
}

static bool writes_living(const kf_census *census) {
  return !census->has_living && !census->ledger->keeps_lines;
}

typedef struct {
  int64_t alive, ended;
} rows;

static void write_rows(const kf_census *census, const int32_t *slot_of, kf_range ids, rows next,
                       const kf_frame *frame) {
  for (int32_t id = (int32_t)ids.begin; id < ids.end; id++) {
    if (writes_living(census) && ids.end - id > PREFETCH_DISTANCE &&
        slot_of[id + PREFETCH_DISTANCE] >= 0)
      __builtin_prefetch(&census->slots[slot_of[id + PREFETCH_DISTANCE]]);
    const int32_t slot = slot_of[id];
    if (slot >= 0 && writes_living(census))
      write_row(census, &census->slots[slot], false, &frame->alive, next.alive++);
    else if (slot < 0 && (slot != NO_SLOT || is_archived(census, id)))
      write_row(census, slot == NO_SLOT ? &census->archive[id] : &census->slots[~slot],
                slot == NO_SLOT, &frame->ended, next.ended++);
  }
}

static rows count_rows(const kf_census *census, const int32_t *slot_of, kf_range ids) {
  rows count = {0, 0};
  for (int64_t id = ids.begin; id < ids.end; id++) {
    count.alive += slot_of[id] >= 0;
    count.ended += slot_of[id] == NO_SLOT ? is_archived(census, id) : slot_of[id] < 0;
  }
  return count;
}

static kf_status allocate_ended(const kf_census *census, int64_t count, kf_frame *frame,
                                kf_error *error) {
  return kf_allocate_table(&census->plan, count, KF_WITH_TIMES | KF_WITH_END_REASONS, &frame->ended,
                           error);
}

static kf_status fill(const kf_census *census, int32_t *slot_of, kf_frame *frame, kf_error *error) {
  const int parts = kf_part_count(census->released);
  rows first[KF_MAX_PARTS + 1] = {{0, 0}};
#pragma omp parallel if (parts > 1)
  {
#pragma omp for
    for (int64_t id = 0; id < census->released; id++)
      slot_of[id] = NO_SLOT;
#pragma omp for nowait
    for (int64_t row = 0; row < frame->alive.count; row++)
      slot_of[frame->alive.ids[row]] = 0;
#pragma omp for
    for (int32_t slot = 0; slot < (int32_t)census->slot_count; slot++)
      slot_of[census->slots[slot].id] = kf_has_ended(&census->slots[slot]) ? ~slot : slot;
#pragma omp for
    for (int part = 0; part < parts; part++)
      first[part + 1] = count_rows(census, slot_of, kf_part(census->released, parts, part));
  }
  for (int part = 0; part < parts; part++) {
    first[part + 1].alive += first[part].alive;
    first[part + 1].ended += first[part].ended;
  }
  frame->living_count = first[parts].alive;
  if (writes_living(census))
    KF_TRY(kf_allocate_table(&census->plan, frame->living_count, 0, &frame->alive, error));
  KF_TRY(allocate_ended(census, first[parts].ended, frame, error));
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    write_rows(census, slot_of, kf_part(census->released, parts, part), first[part], frame);
  return KF_OK;
}

kf_status kf_take_census(const kf_census *census, kf_frame *frame, kf_error *error) {
  frame->living_count = frame->alive.count;
  if (census->has_living && frame->living_count == census->released)
    return allocate_ended(census, 0, frame, error);
  int32_t *slot_of;
  KF_TRY(KF_NEW(slot_of, census->released, error));
  const kf_status status = fill(census, slot_of, frame, error);
  free(slot_of);
  return status;
}
