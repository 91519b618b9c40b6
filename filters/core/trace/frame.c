#include "trace/frame.h"

#include <stdlib.h>

static void destroy_table(kf_particle_table *table) {
  free(table->positions);
  free(table->velocities);
  free(table->ages);
  free(table->ids);
  free(table->seeds);
  free(table->releases);
  free(table->end_times);
  free(table->end_reasons);
}

void kf_frame_destroy(kf_frame *frame) {
  destroy_table(&frame->alive);
  destroy_table(&frame->ended);
  for (int i = 0; i < frame->sampled_count; i++)
    free((void *)frame->sampled[i].data);
  free(frame->sampled);
  *frame = (kf_frame){0};
}
