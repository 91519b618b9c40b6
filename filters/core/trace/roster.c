#include "trace/roster.h"

/* Extremes are narrowed down in three rounds: by many threads, by few, and on the host. */
enum { MANY_SPREADS = 1 << 16, FEW_SPREADS = 128 };
enum { ALIGNMENT = 256 };

static kf_status lay_out(kf_roster *roster, kf_device *device, int64_t rows, kf_error *error) {
  size_t offsets[KF_BASIC_COUNT + 1] = {ALIGNMENT};
  for (kf_basic basic = 0; (int)basic < KF_BASIC_COUNT; basic++)
    offsets[basic + 1] =
        offsets[basic] +
        (kf_array_bytes(kf_basic_array(&roster->basics, basic, rows)) / ALIGNMENT + 1) * ALIGNMENT;
  KF_TRY(kf_reserve(device, &roster->memory, offsets[KF_BASIC_COUNT], 0, error));
  for (int basic = 0; basic < KF_BASIC_COUNT; basic++)
    roster->basics.of[basic] = (char *)roster->memory.memory + offsets[basic];
  return KF_OK;
}

kf_status kf_call_roster(kf_roster *roster, kf_population *population, bool of_fork,
                         double release_interval, kf_error *error) {
  kf_device *device = population->device;
  const int64_t slots = kf_slot_count(population, of_fork);
  roster->is_current = false;
  roster->living_count = 0;
  if (slots > 0) {
    kf_chore chore;
    KF_TRY(lay_out(roster, device, slots, error));
    KF_TRY(kf_population_order_by_id(population, of_fork, &chore, error));
    chore.kind = KF_TABULATE;
    chore.ids_per_release = population->ids_per_release;
    chore.release_interval = release_interval;
    chore.basics = roster->basics;
    chore.living_count = roster->memory.memory;
    KF_TRY(device->do_chore(device, &chore, error));
    KF_TRY(device->download(device, &roster->living_count, chore.living_count,
                            sizeof roster->living_count, error));
    roster->ended = chore.order + roster->living_count;
  }
  roster->ended_count = slots - roster->living_count;
  roster->is_current = true;
  return KF_OK;
}

static kf_status find_extremes(kf_roster *roster, kf_device *device, kf_extremes *extremes,
                               kf_error *error) {
  const int64_t rows = roster->living_count, many = rows < MANY_SPREADS ? rows : MANY_SPREADS;
  const int few = many < FEW_SPREADS ? (int)many : FEW_SPREADS;
  const int64_t results = (int64_t)KF_BASIC_COUNT * few;
  KF_TRY(
      kf_reserve(device, &roster->spreads, sizeof(kf_spread) * (size_t)(results + many), 0, error));
  kf_spread *joined = roster->spreads.memory, on_host[KF_BASIC_COUNT * FEW_SPREADS];
  for (kf_basic basic = 0; (int)basic < KF_BASIC_COUNT; basic++) {
    kf_chore chore = {.kind = KF_FIND_SPREADS,
                      .count = many,
                      .array = kf_basic_array(&roster->basics, basic, rows),
                      .spreads = joined + results,
                      .spread_count = many,
                      .joined = joined + (size_t)basic * (size_t)few};
    KF_TRY(device->do_chore(device, &chore, error));
    chore.kind = KF_JOIN_SPREADS;
    chore.count = few;
    KF_TRY(device->do_chore(device, &chore, error));
  }
  KF_TRY(device->download(device, on_host, joined, sizeof *joined * (size_t)results, error));
  for (size_t basic = 0; basic < KF_BASIC_COUNT; basic++)
    extremes[basic] = kf_extremes_of(on_host + basic * (size_t)few, few);
  return KF_OK;
}

kf_status kf_download_roster(kf_roster *roster, kf_device *device, kf_turns turns[KF_BASIC_COUNT],
                             kf_particle_table *table, kf_error *error) {
  if (roster->living_count == 0)
    return KF_OK;
  KF_TRY(find_extremes(roster, device, table->extremes, error));
  for (kf_basic basic = 0; (int)basic < KF_BASIC_COUNT; basic++) {
    const kf_array array = kf_basic_array(&roster->basics, basic, roster->living_count);
    KF_TRY(kf_download_to_latest(&turns[basic], device, array.data, kf_array_bytes(array), error));
  }
  return KF_OK;
}

kf_status kf_draw_roster(const kf_roster *roster, kf_device *device, kf_basic basic,
                         const kf_vertex_buffer *buffer, kf_error *error) {
  return kf_draw(device, kf_basic_array(&roster->basics, basic, roster->living_count), buffer,
                 error);
}

void kf_roster_clear(kf_roster *roster, kf_device *device) {
  kf_buffer_release(device, &roster->memory);
  kf_buffer_release(device, &roster->spreads);
  *roster = (kf_roster){};
}
