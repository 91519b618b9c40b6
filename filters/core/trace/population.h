/* The particles on a device, and the record of those whose slots were taken back. */
#ifndef KF_TRACE_POPULATION_H
#define KF_TRACE_POPULATION_H

#include "base/list.h"
#include "device/device.h"
#include "trace/step_log.h"

typedef struct {
  kf_device *device;
  const kf_seed *seeds;                /* borrowed */
  int32_t seed_count, ids_per_release; /* the second counts other ranks' seeds too */
  int64_t count;                       /* slots in use */
  int64_t ended;                       /* of those, as of the last tally */
  int64_t fork_count;
  /* Launches skip this many slots, which have no step to make, and count the ended among them. */
  int64_t resting, resting_ended;
  kf_buffer particles, spare, listed, order, device_seeds, device_origins, tally;
  kf_step_log log;
  kf_list host_copy;
  /* By id. A particle always ends the same way, so entries stay valid when time is wound back. */
  kf_list archive;
} kf_population;

kf_population kf_empty_population(kf_device *device);

/* Gives back all device memory, and empties the population. The archive stays. */
void kf_population_leave_device(kf_population *population);
void kf_population_destroy(kf_population *population);

kf_status kf_population_release(kf_population *population, int32_t first_release,
                                int32_t release_count, double interval, double latest_birth,
                                kf_error *error);

kf_status kf_population_add(kf_population *population, bool to_fork, const kf_particle *particles,
                            int64_t count, kf_error *error);

/* Queues one launch on the particles, or on the copy that kf_population_fork made. */
kf_status kf_population_launch(kf_population *population, const kf_leg *leg, bool on_fork,
                               kf_error *error);
/* The leg's observer has seen every attempt when this returns. */
kf_status kf_population_await(kf_population *population, bool on_fork, kf_tally *tally,
                              kf_error *error);
kf_status kf_population_fork(kf_population *population, kf_error *error);

/* Orders the particles by place and frees the slots of ended ones. All ids are below `released`.
   `archived` gets those that ended, until the next call on the population. */
kf_status kf_population_regroup(kf_population *population, const kf_lattice *lattice,
                                int64_t released, const kf_particle **archived, kf_error *error);
kf_status kf_population_retire_oldest(kf_population *population, int64_t count, kf_error *error);
kf_status kf_population_retire(kf_population *population, const uint64_t *slots, int64_t count,
                               kf_error *error);

/* The slots in host memory, valid until the next call on the population. */
kf_status kf_population_view(kf_population *population, bool of_fork, const kf_particle **particles,
                             kf_error *error);
/* Makes the first `count` of that view, which the caller has changed, the population. */
kf_status kf_population_keep_view(kf_population *population, bool of_fork, int64_t count,
                                  kf_error *error);
static inline int64_t kf_slot_count(const kf_population *population, bool of_fork) {
  return of_fork ? population->fork_count : population->count;
}

/* Gives a chore with the slots, and with an order that lists the living by id and then the ended.
   It is valid until the next call on the population. */
kf_status kf_population_order_by_id(kf_population *population, bool of_fork, kf_chore *chore,
                                    kf_error *error);
/* As kf_population_view, for the slots that a part of such an order lists. */
kf_status kf_population_view_listed(kf_population *population, bool of_fork, uint64_t *order,
                                    int64_t count, const kf_particle **particles, kf_error *error);
kf_status kf_population_restore(kf_population *population, const kf_particle *particles,
                                int64_t count, kf_error *error);

#endif
