#include "trace/population.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t bytes_of(int64_t particles) { return sizeof(kf_particle) * (size_t)particles; }

void kf_population_leave_device(kf_population *population) {
  kf_buffer *buffers[] = {&population->particles, &population->spare, &population->order,
                          &population->device_seeds, &population->tally};
  for (size_t i = 0; i < sizeof buffers / sizeof(kf_buffer *); i++)
    kf_buffer_release(population->device, buffers[i]);
  population->count = population->ended = 0;
}

void kf_population_destroy(kf_population *population) {
  kf_population_leave_device(population);
  free(population->host_copy);
  free(population->archive);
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
                    .first_release = first_release,
                    .release_interval = interval,
                    .latest_birth = latest_birth};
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

kf_status kf_population_launch(kf_population *population, const kf_leg *leg, bool on_fork,
                               kf_error *error) {
  kf_device *device = population->device;
  kf_leg budgeted = *leg;
  budgeted.attempt_budget =
      (int32_t)kf_clamp(device->attempts_per_launch / (double)population->count, 4, 1 << 14);
  KF_TRY(kf_reserve(device, &population->tally, sizeof(kf_tally), 0, error));
  return device->advance(device, &budgeted, slots_of(population, on_fork), population->count,
                         population->tally.memory, error);
}

kf_status kf_population_await(kf_population *population, kf_tally *tally, kf_error *error) {
  return population->device->download(population->device, tally, population->tally.memory,
                                      sizeof *tally, error);
}

kf_status kf_population_fork(kf_population *population, kf_error *error) {
  kf_device *device = population->device;
  KF_TRY(kf_reserve(device, &population->spare, bytes_of(population->count), 0, error));
  return device->copy(device, population->spare.memory, population->particles.memory,
                      bytes_of(population->count), error);
}

static kf_status grow(kf_particle **particles, int64_t *room, int64_t needed, bool keeps,
                      kf_error *error) {
  if (needed <= *room)
    return KF_OK;
  needed += *room / 2;
  kf_particle *grown;
  KF_TRY(KF_NEW(grown, needed, error));
  kf_copy(grown, *particles, keeps ? bytes_of(*room) : 0);
  free(*particles);
  *particles = grown;
  *room = needed;
  return KF_OK;
}

static kf_status view(kf_population *population, const kf_particle *slots, int64_t count,
                      const kf_particle **particles, kf_error *error) {
  kf_device *device = population->device;
  *particles = slots;
  if (device->shares_host_memory)
    return KF_OK;
  KF_TRY(grow(&population->host_copy, &population->host_room, count, false, error));
  *particles = population->host_copy;
  return device->download(device, population->host_copy, slots, bytes_of(count), error);
}

kf_status kf_population_view(kf_population *population, bool of_fork, const kf_particle **particles,
                             kf_error *error) {
  return view(population, slots_of(population, of_fork), population->count, particles, error);
}

/* Leaves the sorted order in chore->order. */
static kf_status sort(kf_population *population, bool of_fork, kf_chore *chore, kf_error *error) {
  kf_device *device = population->device;
  chore->count = population->count;
  chore->particles = slots_of(population, of_fork);
  KF_TRY(kf_reserve(device, &population->order, 2 * sizeof(uint64_t) * (size_t)chore->count, 0,
                    error));
  uint64_t *unsorted = chore->order = population->order.memory;
  KF_TRY(device->do_chore(device, chore, error));
  chore->order += chore->count;
  return device->sort(device, unsorted, chore->order, chore->count, error);
}

static kf_status archive_tail(kf_population *population, int64_t released, kf_error *error) {
  const int64_t alive = population->count - population->ended;
  const kf_particle *ended;
  KF_TRY(grow(&population->archive, &population->archive_room, released, true, error));
  KF_TRY(view(population, slots_of(population, false) + alive, population->ended, &ended, error));
  for (int64_t i = 0; i < population->ended; i++)
    population->archive[ended[i].id] = ended[i];
  population->count = alive;
  population->ended = 0;
  return KF_OK;
}

kf_status kf_population_regroup(kf_population *population, const kf_lattice *lattice,
                                int64_t released, kf_error *error) {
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
  return population->ended > 0 ? archive_tail(population, released, error) : KF_OK;
}

kf_status kf_population_retire_oldest(kf_population *population, int64_t count, kf_error *error) {
  kf_chore chore = {.kind = KF_KEY_BY_AGE};
  KF_TRY(sort(population, false, &chore, error));
  chore.kind = KF_RETIRE;
  chore.count = count;
  population->ended += count;
  return population->device->do_chore(population->device, &chore, error);
}

kf_status kf_population_draw(kf_population *population, bool of_fork,
                             const kf_vertex_buffer *buffer, kf_error *error) {
  KF_TRY(kf_check_drawing(population->device, error));
  if (buffer->count < 1 || buffer->count > population->count)
    return KF_FAIL(error, KF_BAD_INPUT, "The device does not hold that many particles.");
  kf_chore chore = {.kind = KF_KEY_BY_AGE};
  KF_TRY(sort(population, of_fork, &chore, error));
  chore.kind = KF_DRAW_PARTICLES;
  return population->device->draw(population->device, chore, buffer, error);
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
