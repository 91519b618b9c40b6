/* Sends the particles that have left this rank's home to the ranks whose homes they are in. */
#include "kernels/stepper.h"
#include "paths/follow.h"
#include "trace/tracer_state.h"

/* A particle travels with the head of its account, if there is a ledger. */
static size_t account_size(const kf_ledger *ledger) {
  return ledger->is_in_use ? sizeof(kf_account) + ledger->vertex_size : 0;
}

/* Those with no step to make stay, so that a frame finds every particle in a cell. */
static bool wants_to_leave(const kf_leg *leg, const kf_particle *particle) {
  double end;
  return kf_is_abroad(leg, particle) && kf_time_step(leg, particle, &end);
}

static kf_status post(kf_tracer *tracer, kf_particle particle, kf_error *error) {
  const kf_ledger *ledger = &tracer->ledger;
  const int rank = kf_rank_at(&tracer->territory, particle.position);
  particle.cell[0] = particle.cell[1] = KF_UNLOCATED;
  KF_TRY(kf_post(&tracer->mail, rank, &particle, sizeof particle, error));
  return ledger->is_in_use
             ? kf_post(&tracer->mail, rank, kf_item(&ledger->open_book->accounts, particle.id),
                       (int64_t)account_size(ledger), error)
             : KF_OK;
}

static kf_status send_off(kf_tracer *tracer, const kf_leg *leg, bool on_fork, double *sent,
                          kf_error *error) {
  kf_population *population = &tracer->population;
  const kf_particle *view;
  KF_TRY(kf_population_view(population, on_fork, &view, error));
  kf_particle *slots = (kf_particle *)view;
  int64_t count = kf_slot_count(population, on_fork);
  for (int64_t slot = count - 1; slot >= population->resting; slot--) {
    if (!wants_to_leave(leg, &slots[slot]))
      continue;
    KF_TRY(post(tracer, slots[slot], error));
    slots[slot] = slots[--count];
    ++*sent;
  }
  population->resting = count;
  population->resting_ended = population->ended;
  return kf_population_keep_view(population, on_fork, count, error);
}

static kf_status welcome(kf_tracer *tracer, bool on_fork, kf_error *error) {
  kf_ledger *ledger = &tracer->ledger;
  const int64_t size = (int64_t)(sizeof(kf_particle) + account_size(ledger));
  KF_TRY(kf_join_mail(&tracer->mail, error));
  kf_list *arrivals = tracer->mail.incoming;
  const int64_t count = arrivals->count / size;
  for (int64_t i = 0; ledger->is_in_use && i < count; i++) {
    kf_particle particle;
    memcpy(&particle, kf_item(arrivals, i * size), sizeof particle);
    kf_take_over_path(ledger, particle.id, kf_item(arrivals, i * size + (int64_t)sizeof particle));
    ((kf_particle *)arrivals->items)[i] = particle;
  }
  KF_TRY(kf_ledger_check(ledger, error));
  return kf_population_add(&tracer->population, on_fork, arrivals->items, count, error);
}

kf_status kf_hand_over(kf_tracer *tracer, const kf_leg *leg, bool on_fork, bool *has_moved_any,
                       kf_error *error) {
  const kf_team *team = &tracer->territory.team;
  *has_moved_any = false;
  if (!kf_hands_particles_over(&tracer->territory))
    return KF_OK;
  double sent = 0;
  KF_TRY(kf_start_mail(&tracer->mail, team, 1, error));
  KF_TRY(send_off(tracer, leg, on_fork, &sent, error));
  KF_TRY(kf_combine(team, KF_SUM, &sent, 1, error));
  if (sent == 0) {
    tracer->population.resting = tracer->population.resting_ended = 0;
    return KF_OK;
  }
  *has_moved_any = true;
  tracer->handovers += (uint64_t)sent;
  KF_TRY(kf_deliver(&tracer->mail, team, error));
  return welcome(tracer, on_fork, error);
}
