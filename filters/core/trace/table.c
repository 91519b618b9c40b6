#include "trace/table.h"

#include "base/memory.h"

static kf_status allocate_columns(const kf_table_plan *plan, kf_particle_table *table,
                                  kf_error *error) {
  const kf_quantities *quantities = plan->quantities;
  KF_TRY(KF_NEW(table->columns, quantities->count, error));
  for (const kf_quantity *at = quantities->list; at < quantities->list + quantities->count; at++) {
    kf_column *column = &table->columns[table->column_count++];
    *column =
        (kf_column){at->kind,
                    at->subject,
                    {NULL, at->is_label ? KF_INT64 : KF_FLOAT64, at->components, table->count}};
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
  KF_TRY(KF_NEW(table->positions, 3 * count, error));
  KF_TRY(KF_NEW(table->velocities, 3 * count, error));
  KF_TRY(KF_NEW(table->ages, count, error));
  KF_TRY(KF_NEW(table->ids, count, error));
  KF_TRY(KF_NEW(table->seeds, count, error));
  KF_TRY(KF_NEW(table->releases, count, error));
  if (extras & KF_WITH_TIMES)
    KF_TRY(KF_NEW(table->times, count, error));
  if (extras & KF_WITH_END_REASONS)
    KF_TRY(KF_NEW(table->end_reasons, count, error));
  if (plan->leg->origins)
    KF_TRY(KF_NEW(table->coordinates, count, error));
  return allocate_columns(plan, table, error);
}
