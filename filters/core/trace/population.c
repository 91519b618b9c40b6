#include "trace/population.h"

static size_t bytes_of(int64_t particles) { return sizeof(kf_particle) * (size_t)particles; }

kf_population kf_empty_population(kf_device *device) {
  return (kf_population){.device = device,
                         .log = kf_empty_step_log(),
                         .host_copy = KF_LIST_OF(kf_particle),
                         .archive = KF_LIST_OF(kf_particle)};
}

void kf_population_leave_device(kf_population *population) {
  kf_buffer *buffers[] = {&population->particles,    &population->spare,
                          &population->listed,       &population->order,
                          &population->device_seeds, &population->device_origins,
                          &population->tally};
  for (size_t i = 0; i < sizeof buffers / sizeof(kf_buffer *); i++)
    kf_buffer_release(population->device, buffers[i]);
  kf_step_log_clear(&population->log, population->device);
  population->count = population->ended = 0;
}

void kf_population_destroy(kf_population *population) {
  kf_population_leave_device(population);
  kf_list_free(&population->host_copy);
  kf_list_free(&population->archive);
}

static kf_status find_seeds(kf_population *population, const kf_seed **seeds, kf_error *error) {
  kf_device *device = population->device;
  kf_buffer *buffer = &population->device_seeds;
  if (!device->shares_host_memory && !buffer->memory) {
    const size_t bytes = sizeof(kf_seed) * (size_t)population->seed_count;
    KF_TRY(kf_reserve(device, buffer, bytes, 0, error));
    KF_TRY(device->upload(device, KF_WORK_QUEUE, buffer->memory, population->seeds, bytes, error));
  }
  *seeds = device->shares_host_memory ? population->seeds : buffer->memory;
  return KF_OK;
}

kf_status kf_population_release(kf_population *population, int32_t first_release,
                                int32_t release_count, double interval, double latest_birth,
                                kf_error *error) {
  kf_chore chore = {.kind = KF_RELEASE,
                    .count = (int64_t)release_count * population->seed_count,
                    .seed_count = population->seed_count,
                    .ids_per_release = population->ids_per_release,
                    .first_release = first_release,
                    .release_interval = interval,
                    .latest_birth = latest_birth};
  if (chore.count == 0)
    return KF_OK;
  KF_TRY(find_seeds(population, &chore.seeds, error));
  KF_TRY(kf_reserve(population->device, &population->particles,
                    bytes_of(population->count + chore.count), bytes_of(population->count), error));
  chore.particles = (kf_particle *)population->particles.memory + population->count;
  population->count += chore.count;
  return population->device->do_chore(population->device, &chore, error);
}

static kf_particle *slots_of(kf_population *population, bool of_fork) {
  return of_fork ? population->spare.memory : population->particles.memory;
}

static kf_particle *waking_slots(kf_population *population, bool of_fork) {
  kf_particle *slots = slots_of(population, of_fork);
  return population->resting > 0 ? slots + population->resting : slots;
}

kf_status kf_population_add(kf_population *population, bool to_fork, const kf_particle *particles,
                            int64_t count, kf_error *error) {
  kf_device *device = population->device;
  int64_t *used = to_fork ? &population->fork_count : &population->count;
  if (count == 0)
    return KF_OK;
  KF_TRY(kf_reserve(device, to_fork ? &population->spare : &population->particles,
                    bytes_of(*used + count), bytes_of(*used), error));
  *used += count;
  return device->upload(device, KF_WORK_QUEUE, slots_of(population, to_fork) + *used - count,
                        particles, bytes_of(count), error);
}

/* Kernels read origins only to tell ages. */
static kf_status lend_origins(kf_population *population, kf_leg *leg, kf_error *error) {
  kf_device *device = population->device;
  const kf_origin *origins = leg->maximum_age > 0 ? leg->origins : nullptr;
  leg->origins = nullptr;
  if (!origins)
    return KF_OK;
  const size_t bytes = sizeof *origins * (size_t)leg->origin_count;
  KF_TRY(kf_reserve(device, &population->device_origins, bytes, 0, error));
  leg->origins = population->device_origins.memory;
  return device->upload(device, KF_WORK_QUEUE, population->device_origins.memory, origins, bytes,
                        error);
}

kf_status kf_population_launch(kf_population *population, const kf_leg *leg, bool on_fork,
                               kf_error *error) {
  kf_device *device = population->device;
  const int64_t count = kf_slot_count(population, on_fork) - population->resting;
  kf_leg lent = *leg;
  lent.attempt_budget = (int32_t)kf_clamp(device->attempts_per_launch / (double)count, 4, 1 << 14);
  KF_TRY(kf_reserve(device, &population->tally, sizeof(kf_tally), 0, error));
  kf_tally *tally = population->tally.memory;
  if (!device->shares_host_memory) {
    KF_TRY(lend_origins(population, &lent, error));
    KF_TRY(kf_step_log_open(&population->log, device, count, tally, &lent, error));
  }
  return device->advance(device, &lent, waking_slots(population, on_fork), count, tally, error);
}

kf_status kf_population_await(kf_population *population, bool on_fork, kf_tally *tally,
                              kf_error *error) {
  kf_device *device = population->device;
  KF_TRY(device->download(device, tally, population->tally.memory, sizeof *tally, error));
  KF_TRY(kf_step_log_replay(&population->log, device, waking_slots(population, on_fork),
                            kf_slot_count(population, on_fork) - population->resting, tally,
                            error));
  tally->ended += (unsigned long long)population->resting_ended;
  return KF_OK;
}

kf_status kf_population_fork(kf_population *population, kf_error *error) {
  kf_device *device = population->device;
  KF_TRY(kf_reserve(device, &population->spare, bytes_of(population->count), 0, error));
  population->fork_count = population->count;
  return device->copy(device, population->spare.memory, population->particles.memory,
                      bytes_of(population->count), error);
}

static kf_status view(kf_population *population, const kf_particle *slots, int64_t count,
                      const kf_particle **particles, kf_error *error) {
  kf_device *device = population->device;
  *particles = slots;
  if (device->shares_host_memory)
    return KF_OK;
  KF_TRY(kf_list_resize(&population->host_copy, count, error));
  *particles = population->host_copy.items;
  return device->download(device, population->host_copy.items, slots, bytes_of(count), error);
}

kf_status kf_population_view(kf_population *population, bool of_fork, const kf_particle **particles,
                             kf_error *error) {
  return view(population, slots_of(population, of_fork), kf_slot_count(population, of_fork),
              particles, error);
}

kf_status kf_population_keep_view(kf_population *population, bool of_fork, int64_t count,
                                  kf_error *error) {
  kf_device *device = population->device;
  int64_t *used = of_fork ? &population->fork_count : &population->count;
  const bool is_up_to_date = device->shares_host_memory || count == *used;
  *used = count;
  return is_up_to_date ? KF_OK
                       : device->upload(device, KF_WORK_QUEUE, slots_of(population, of_fork),
                                        population->host_copy.items, bytes_of(count), error);
}

/* Leaves the sorted order in chore->order. */
static kf_status sort(kf_population *population, bool of_fork, kf_chore *chore, kf_error *error) {
  kf_device *device = population->device;
  chore->count = kf_slot_count(population, of_fork);
  chore->particles = slots_of(population, of_fork);
  KF_TRY(kf_reserve(device, &population->order, 2 * sizeof(uint64_t) * (size_t)chore->count, 0,
                    error));
  uint64_t *unsorted = chore->order = population->order.memory;
  KF_TRY(device->do_chore(device, chore, error));
  chore->order += chore->count;
  return device->sort(device, unsorted, chore->order, chore->count, error);
}

static kf_status archive_tail(kf_population *population, int64_t released,
                              const kf_particle **ended, kf_error *error) {
  const int64_t alive = population->count - population->ended;
  if (released > population->archive.count)
    KF_TRY(kf_list_resize(&population->archive, released, error));
  KF_TRY(view(population, slots_of(population, false) + alive, population->ended, ended, error));
  kf_particle *archive = population->archive.items;
  for (int64_t i = 0; i < population->ended; i++)
    archive[(*ended)[i].id] = (*ended)[i];
  population->count = alive;
  population->ended = 0;
  return KF_OK;
}

kf_status kf_population_regroup(kf_population *population, const kf_lattice *lattice,
                                int64_t released, const kf_particle **archived, kf_error *error) {
  kf_device *device = population->device;
  kf_chore chore = {.kind = KF_KEY_BY_PLACE, .lattice = *lattice};
  KF_TRY(sort(population, false, &chore, error));
  KF_TRY(kf_reserve(device, &population->spare, bytes_of(population->count), 0, error));
  chore.kind = KF_REORDER;
  chore.reordered = population->spare.memory;
  KF_TRY(device->do_chore(device, &chore, error));
  const kf_buffer unordered = population->particles;
  population->particles = population->spare;
  population->spare = unordered;
  population->resting = population->resting_ended = 0;
  return population->ended > 0 ? archive_tail(population, released, archived, error) : KF_OK;
}

static kf_status retire(kf_population *population, uint64_t *order, int64_t count,
                        kf_error *error) {
  const kf_chore chore = {
      .kind = KF_RETIRE, .count = count, .particles = slots_of(population, false), .order = order};
  population->ended += count;
  return population->device->do_chore(population->device, &chore, error);
}

kf_status kf_population_retire_oldest(kf_population *population, int64_t count, kf_error *error) {
  kf_chore chore;
  KF_TRY(kf_population_order_by_id(population, false, &chore, error));
  return retire(population, chore.order, count, error);
}

kf_status kf_population_retire(kf_population *population, const uint64_t *slots, int64_t count,
                               kf_error *error) {
  kf_device *device = population->device;
  const size_t bytes = sizeof *slots * (size_t)count;
  if (count == 0)
    return KF_OK;
  KF_TRY(kf_reserve(device, &population->order, bytes, 0, error));
  KF_TRY(device->upload(device, KF_WORK_QUEUE, population->order.memory, slots, bytes, error));
  return retire(population, population->order.memory, count, error);
}

kf_status kf_population_order_by_id(kf_population *population, bool of_fork, kf_chore *chore,
                                    kf_error *error) {
  *chore = (kf_chore){.kind = KF_KEY_BY_AGE};
  return sort(population, of_fork, chore, error);
}

kf_status kf_population_view_listed(kf_population *population, bool of_fork, uint64_t *order,
                                    int64_t count, const kf_particle **particles, kf_error *error) {
  kf_device *device = population->device;
  KF_TRY(kf_reserve(device, &population->listed, bytes_of(count), 0, error));
  const kf_chore chore = {.kind = KF_REORDER,
                          .count = count,
                          .particles = slots_of(population, of_fork),
                          .reordered = population->listed.memory,
                          .order = order};
  KF_TRY(device->do_chore(device, &chore, error));
  return view(population, chore.reordered, count, particles, error);
}

kf_status kf_population_restore(kf_population *population, const kf_particle *particles,
                                int64_t count, kf_error *error) {
  kf_device *device = population->device;
  population->count = population->ended = 0;
  KF_TRY(kf_reserve(device, &population->particles, bytes_of(count), 0, error));
  population->count = count;
  for (int64_t i = 0; i < count; i++)
    population->ended += kf_has_ended(&particles[i]);
  return device->upload(device, KF_WORK_QUEUE, population->particles.memory, particles,
                        bytes_of(count), error);
}
