/* Fills the tables of a frame, row by row. */
#ifndef KF_TRACE_TABLE_H
#define KF_TRACE_TABLE_H

#include "kernels/leg.h"
#include "paths/vertex.h"
#include "trace/timeline.h"

typedef struct {
  const kf_quantities *quantities;
  const kf_leg *leg;
  int64_t leg_index;
  const kf_timeline *timeline;
} kf_table_plan;

enum { KF_WITH_TIMES = 1, KF_WITH_END_REASONS = 2 };

kf_status kf_allocate_table(const kf_table_plan *plan, int64_t count, unsigned extras,
                            kf_particle_table *table, kf_error *error);

KF_INLINE void kf_write_row(const kf_table_plan *plan, const kf_path_vertex *place,
                            const kf_value *values, int32_t id, kf_origin origin,
                            const kf_particle_table *table, int64_t row) {
  memcpy(table->positions + 3 * row, &place->position, sizeof place->position);
  memcpy(table->velocities + 3 * row, place->velocity, sizeof place->velocity);
  table->ages[row] = kf_larger(place->time - origin.birth, 0);
  table->ids[row] = id;
  table->seeds[row] = origin.seed;
  table->releases[row] = origin.release;
  if (table->times)
    table->times[row] = kf_time_after(plan->timeline, place->time);
  if (table->coordinates)
    table->coordinates[row] = origin.coordinate;
  for (int i = 0; i < table->column_count; i++) {
    const kf_array array = table->columns[i].values;
    for (int c = 0; array.data && c < array.components; c++)
      ((kf_value *)array.data)[row * array.components + c] =
          values[plan->quantities->list[i].offset + c];
  }
}

#endif
