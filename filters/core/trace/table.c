#include "trace/table.h"

#include "base/memory.h"
#include "base/values.h"

void kf_table_memory_clear(kf_table_memory *memory, kf_device *device) {
  for (int basic = 0; basic < KF_BASIC_COUNT; basic++) {
    kf_turns_clear(&memory->alive[basic], device);
    kf_turns_clear(&memory->ended[basic], device);
  }
}

static kf_status allocate_basics(kf_turns turns[KF_BASIC_COUNT], kf_device *device,
                                 kf_particle_table *table, kf_error *error) {
  kf_basics taken = {};
  for (kf_basic basic = 0; (int)basic < KF_BASIC_COUNT; basic++) {
    const size_t bytes = kf_array_bytes(kf_basic_array(&taken, basic, table->count));
    KF_TRY(kf_take_turn(&turns[basic], device, bytes, error));
    taken.of[basic] = kf_latest_values(&turns[basic]);
  }
  table->positions = kf_retain_values(taken.of[KF_POSITIONS]);
  table->velocities = kf_retain_values(taken.of[KF_VELOCITIES]);
  table->ages = kf_retain_values(taken.of[KF_AGES]);
  table->ids = kf_retain_values(taken.of[KF_IDS]);
  table->seeds = kf_retain_values(taken.of[KF_SEEDS]);
  table->releases = kf_retain_values(taken.of[KF_RELEASES]);
  return KF_OK;
}

static kf_status allocate_columns(const kf_table_plan *plan, kf_particle_table *table,
                                  kf_error *error) {
  const kf_quantities *quantities = plan->quantities;
  KF_TRY(KF_NEW(table->columns, quantities->count, error));
  for (const kf_quantity *at = quantities->list; at < quantities->list + quantities->count; at++) {
    kf_column *column = &table->columns[table->column_count++];
    *column =
        (kf_column){at->kind,
                    at->subject,
                    {nullptr, at->is_label ? KF_INT64 : KF_FLOAT64, at->components, table->count}};
    if (at->components == 0 || at->first_leg > plan->leg_index)
      continue;
    column->values.data = kf_allocate(table->count * at->components, sizeof(kf_value), error);
    if (!column->values.data)
      return KF_OUT_OF_MEMORY;
  }
  return KF_OK;
}

kf_status kf_allocate_table(const kf_table_plan *plan, int64_t count, unsigned extras,
                            kf_particle_table *table, kf_error *error) {
  table->count = count;
  KF_TRY(allocate_basics(extras & KF_WITH_END_REASONS ? plan->memory->ended : plan->memory->alive,
                         plan->device, table, error));
  if (extras & KF_WITH_TIMES)
    KF_TRY(KF_NEW(table->times, count, error));
  if (extras & KF_WITH_END_REASONS)
    KF_TRY(KF_NEW(table->end_reasons, count, error));
  if (plan->leg->origins)
    KF_TRY(KF_NEW(table->coordinates, count, error));
  return allocate_columns(plan, table, error);
}
