/* Fills the tables of a frame, row by row. */
#ifndef KF_TRACE_TABLE_H
#define KF_TRACE_TABLE_H

#include "device/turns.h"
#include "paths/vertex.h"
#include "trace/timeline.h"

/* The memory of the basic arrays, from one frame to the next. Starts zeroed. */
typedef struct {
  kf_turns alive[KF_BASIC_COUNT], ended[KF_BASIC_COUNT];
} kf_table_memory;

void kf_table_memory_clear(kf_table_memory *memory, kf_device *device);

typedef struct {
  const kf_quantities *quantities;
  const kf_leg *leg;
  int64_t leg_index;
  const kf_timeline *timeline;
  kf_table_memory *memory;
  kf_device *device;
} kf_table_plan;

enum { KF_WITH_TIMES = 1, KF_WITH_END_REASONS = 2 };

kf_status kf_allocate_table(const kf_table_plan *plan, int64_t count, unsigned extras,
                            kf_particle_table *table, kf_error *error);

KF_INLINE void kf_write_row(const kf_table_plan *plan, const kf_path_vertex *place,
                            const kf_value *values, int32_t id, kf_origin origin,
                            const kf_particle_table *table, int64_t row) {
  const kf_basics basics = kf_basics_of(table);
  kf_write_basics(&basics, row, place->position, place->velocity, place->time, id, origin);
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
