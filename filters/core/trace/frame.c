#include "trace/frame.h"

#include <stdlib.h>

static void destroy_table(kf_particle_table *table) {
  free(table->positions);
  free(table->velocities);
  free(table->ages);
  free(table->ids);
  free(table->seeds);
  free(table->releases);
  for (int i = 0; i < table->column_count; i++)
    free((void *)table->columns[i].values.data);
  free(table->columns);
  free(table->times);
  free(table->end_reasons);
  free(table->coordinates);
}

void kf_frame_destroy(kf_frame *frame) {
  destroy_table(&frame->alive);
  destroy_table(&frame->ended);
  free(frame->cells.offsets);
  free(frame->cells.rows);
  free(frame->visits.counts);
  *frame = (kf_frame){0};
}
