#include "crew.h"

#include "harness.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
  struct crew *crew;
  int rank;
  pthread_t thread;
  const void *offer;
  int64_t count; /* of the values on offer; -1 for mail, and -2 at the end */
  bool has_failed, knows_of_failure;
  kf_status status;
  kf_error error;
} member;

typedef struct crew {
  member members[MOST_MEMBERS];
  int size;
  pthread_barrier_t barrier;
  member_work *work;
  void *context;
} crew;

/* Also checks that all make the same call. */
static kf_status meet(member *self, const void *offer, int64_t count, kf_error *error) {
  crew *all = self->crew;
  self->offer = offer;
  self->count = count;
  pthread_barrier_wait(&all->barrier);
  bool are_alike = true;
  for (const member *other = all->members; other < all->members + all->size; other++) {
    self->knows_of_failure |= other->has_failed;
    are_alike &= other->count == count;
  }
  pthread_barrier_wait(&all->barrier);
  CHECK(are_alike || self->knows_of_failure);
  return self->knows_of_failure ? KF_FAIL(error, KF_CANCELLED, "Another member failed.") : KF_OK;
}

static kf_status combine(void *context, kf_combination how, double *values, int64_t count,
                         kf_error *error) {
  member *self = context;
  KF_TRY(meet(self, values, count, error));
  double *results = calloc((size_t)count + 1, sizeof *results);
  CHECK(results);
  for (int rank = 0; rank < self->crew->size; rank++) {
    const double *given = self->crew->members[rank].offer;
    for (int64_t i = 0; i < count; i++)
      results[i] = how == KF_SUM || rank == 0 ? results[i] + given[i] : fmax(results[i], given[i]);
  }
  pthread_barrier_wait(&self->crew->barrier);
  memcpy(values, results, sizeof *values * (size_t)count);
  free(results);
  return KF_OK;
}

static kf_status exchange(void *context, const kf_list *outgoing, kf_list *incoming,
                          kf_error *error) {
  member *self = context;
  KF_TRY(meet(self, outgoing, -1, error));
  kf_status status = KF_OK;
  for (int rank = 0; rank < self->crew->size && status == KF_OK; rank++)
    status = kf_list_assign(&incoming[rank],
                            (const kf_list *)self->crew->members[rank].offer + self->rank, error);
  pthread_barrier_wait(&self->crew->barrier);
  return status;
}

static void *take_part(void *context) {
  member *self = context;
  const kf_team team = {self->rank, self->crew->size, self, combine, exchange};
  omp_set_num_threads(1);
  self->status = self->crew->work(team, self->crew->context, &self->error);
  if (!self->knows_of_failure) {
    self->has_failed = self->status != KF_OK;
    (void)meet(self, nullptr, -2, &(kf_error){});
  }
  return nullptr;
}

kf_status work_together(int size, member_work *work, void *context) {
  crew all = {.size = size, .work = work, .context = context};
  CHECK(size <= MOST_MEMBERS && pthread_barrier_init(&all.barrier, nullptr, (unsigned)size) == 0);
  for (int rank = 0; rank < size; rank++) {
    all.members[rank] = (member){&all, rank};
    CHECK(pthread_create(&all.members[rank].thread, nullptr, take_part, &all.members[rank]) == 0);
  }
  kf_status status = KF_OK;
  for (int rank = size - 1; rank >= 0; rank--) {
    CHECK(pthread_join(all.members[rank].thread, nullptr) == 0);
    if (all.members[rank].has_failed) {
      status = all.members[rank].status;
      last_error = all.members[rank].error;
    }
  }
  pthread_barrier_destroy(&all.barrier);
  return status;
}
