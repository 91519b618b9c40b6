#include "trace/step_log.h"

#include "base/parts.h"

enum { ENTRIES_PER_PARTICLE = 16, MOST_ENTRIES = 1 << 22, IDS_PER_RUN = 64 };

kf_step_log kf_empty_step_log() { return (kf_step_log){.on_host = KF_LIST_OF(kf_particle)}; }

void kf_step_log_clear(kf_step_log *log, kf_device *device) {
  kf_buffer_release(device, &log->on_device);
  kf_list_free(&log->on_host);
  log->observe = nullptr;
}

kf_status kf_step_log_open(kf_step_log *log, kf_device *device, int64_t particle_count,
                           kf_tally *tally, kf_leg *leg, kf_error *error) {
  log->observe = leg->observe;
  log->observer = leg->observer;
  if (!leg->observe)
    return KF_OK;
  log->room = (unsigned long long)kf_clamp((double)particle_count * ENTRIES_PER_PARTICLE, 256,
                                           MOST_ENTRIES);
  KF_TRY(kf_reserve(device, &log->on_device, sizeof(kf_particle) * log->room, 0, error));
  leg->log = log->on_device.memory;
  leg->log_room = log->room;
  leg->logged = &tally->logged;
  return KF_OK;
}

/* Each particle's entries go to one thread, in order. `ended` counts those that it changed. */
static kf_status show(kf_step_log *log, kf_device *device, const kf_particle *entries,
                      int64_t count, int64_t *ended, kf_error *error) {
  if (count > log->on_host.count)
    KF_TRY(kf_list_resize(&log->on_host, count, error));
  kf_particle *copies = log->on_host.items;
  KF_TRY(device->download(device, copies, entries, sizeof *copies * (size_t)count, error));
  const int parts = kf_part_count(count);
  int64_t changed = 0;
#pragma omp parallel for reduction(+ : changed) if (parts > 1)
  for (int part = 0; part < parts; part++) {
    for (int64_t i = 0; i < count; i++) {
      if (copies[i].id / IDS_PER_RUN % parts != part)
        continue;
      const int8_t fate = copies[i].fate;
      log->observe(log->observer, &copies[i]);
      changed += copies[i].fate != fate;
    }
  }
  *ended = changed;
  return KF_OK;
}

kf_status kf_step_log_replay(kf_step_log *log, kf_device *device, kf_particle *particles,
                             int64_t count, kf_tally *tally, kf_error *error) {
  if (!log->observe)
    return KF_OK;
  int64_t ended;
  KF_TRY(show(log, device, log->on_device.memory,
              (int64_t)(tally->logged < log->room ? tally->logged : log->room), &ended, error));
  if (ended == 0)
    return KF_OK;
  /* The observer ends a particle again, in the same state, whenever it is shown it. */
  KF_TRY(show(log, device, particles, count, &ended, error));
  tally->ended = 0;
  for (int64_t i = 0; i < count; i++)
    tally->ended += kf_has_ended(kf_item(&log->on_host, i));
  return device->upload(device, KF_WORK_QUEUE, particles, log->on_host.items,
                        sizeof *particles * (size_t)count, error);
}
