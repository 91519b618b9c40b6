/* The basic arrays of a frame's living particles, made on a device with its own memory. From there
   they go to the host as they are, and into OpenGL's buffers. */
#ifndef KF_TRACE_ROSTER_H
#define KF_TRACE_ROSTER_H

#include "device/turns.h"
#include "trace/frame.h"
#include "trace/population.h"

/* Starts zeroed. */
typedef struct {
  bool is_current; /* its owner clears this when the particles move */
  int64_t living_count, ended_count;
  kf_basics basics;
  kf_buffer memory, spreads;
  uint64_t *ended; /* lists their slots, until the next call on the population */
} kf_roster;

/* For particles whose ids tell their origins. */
kf_status kf_call_roster(kf_roster *roster, kf_population *population, bool of_fork,
                         double release_interval, kf_error *error);

/* Fills the table's basic arrays, which are the turns' latest, and their extremes. */
kf_status kf_download_roster(kf_roster *roster, kf_device *device, kf_turns turns[KF_BASIC_COUNT],
                             kf_particle_table *table, kf_error *error);

kf_status kf_draw_roster(const kf_roster *roster, kf_device *device, kf_basic basic,
                         const kf_vertex_buffer *buffer, kf_error *error);
void kf_roster_clear(kf_roster *roster, kf_device *device);

#endif
