/* Takes the attempts of a device with its own memory to the leg's observer, which is on the host.
 */
#ifndef KF_TRACE_STEP_LOG_H
#define KF_TRACE_STEP_LOG_H

#include "base/list.h"
#include "device/device.h"

typedef struct {
  kf_buffer on_device;
  kf_list on_host;
  unsigned long long room;
  void (*observe)(void *observer, kf_particle *particle); /* null if the last launch kept no log */
  void *observer;
} kf_step_log;

kf_step_log kf_empty_step_log();
void kf_step_log_clear(kf_step_log *log, kf_device *device);

/* Makes a leg that has an observer keep a log instead. `tally` is in the device's memory. */
kf_status kf_step_log_open(kf_step_log *log, kf_device *device, int64_t particle_count,
                           kf_tally *tally, kf_leg *leg, kf_error *error);

/* After the launch. Particles that the observer ends are ended on the device, and counted. */
kf_status kf_step_log_replay(kf_step_log *log, kf_device *device, kf_particle *particles,
                             int64_t count, kf_tally *tally, kf_error *error);

#endif
