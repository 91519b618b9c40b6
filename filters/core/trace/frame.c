#include "trace/frame.h"

#include "base/values.h"

#include <stdlib.h>

static void destroy_table(kf_particle_table *table) {
  for (int basic = 0; basic < KF_BASIC_COUNT; basic++)
    kf_release_values(kf_basics_of(table).of[basic]);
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
  *frame = (kf_frame){};
}
