/* Saves the tracer's state in checkpoints, and goes back or ahead to them. */
#include "trace/tracer_state.h"

/* Saving costs about one attempt per particle. After a frame it is done soon enough that stepping
   back costs less than two frames, and otherwise so seldom that it costs a few percent. */
enum { ATTEMPTS_PER_CHECKPOINT = 32, ATTEMPTS_PER_SHOWN_CHECKPOINT = 3 };
enum { MOST_CHECKPOINTS_PER_LEG = 32 };
enum { MOST_PARTICLES_TO_DOWNLOAD_OFTEN = 1 << 20 };

static_assert(KF_BOOK_LISTS + KF_WEB_LISTS == KF_KEPT_LISTS, "a checkpoint keeps every list");

static kf_list *kept_list(kf_tracer *tracer, int index) {
  kf_book *book = &tracer->ledger.book;
  kf_web *web = &tracer->weave.web;
  kf_list *const lists[KF_KEPT_LISTS] = {&book->accounts, &book->visits[0], &book->visits[1],
                                         &web->origins,   &web->links,      &web->places,
                                         &web->triangles, &web->progress};
  return lists[index];
}

static kf_status save(kf_tracer *tracer, bool is_within_leg, double least_gap, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  kf_population *population = &tracer->population;
  cursor->was_shown = false;
  cursor->attempts_since_checkpoint = 0;
  kf_checkpoint header = {.leg = cursor->leg,
                          .time = cursor->reached,
                          .is_within_leg = is_within_leg,
                          .releases = cursor->releases,
                          .count = population->count};
  for (int i = 0; i < KF_KEPT_LISTS; i++)
    header.lists[i] = *kept_list(tracer, i);
  kf_checkpoint *checkpoint = kf_checkpoints_add(&tracer->checkpoints, header, least_gap);
  if (!checkpoint)
    return KF_OK;
  const kf_status status = population->device->download(
      population->device, checkpoint->particles, population->particles.memory,
      sizeof(kf_particle) * (size_t)population->count, error);
  if (status != KF_OK)
    kf_checkpoints_remove(&tracer->checkpoints, checkpoint);
  return status;
}

static bool is_cheap_to_save(const kf_population *population) {
  return population->device->shares_host_memory ||
         population->count <= MOST_PARTICLES_TO_DOWNLOAD_OFTEN;
}

kf_status kf_keep_leg_start(kf_tracer *tracer, kf_error *error) {
  const kf_cursor *cursor = &tracer->cursor;
  double is_due =
      ((cursor->was_shown || cursor->has_turned) && is_cheap_to_save(&tracer->population)) ||
      cursor->attempts_since_checkpoint >= ATTEMPTS_PER_CHECKPOINT;
  KF_TRY(kf_combine(&tracer->territory.team, KF_LARGEST, &is_due, 1, error));
  return is_due > 0 ? save(tracer, false, 0, error) : KF_OK;
}

/* Not in a team, whose archive can be wound back only to where no step is under way. */
static kf_status keep_shown_frame(kf_tracer *tracer, kf_error *error) {
  const kf_cursor *cursor = &tracer->cursor;
  const kf_leg_times times = kf_timeline_leg(&tracer->timeline, cursor->leg);
  const double gap = (times.end - times.begin) / MOST_CHECKPOINTS_PER_LEG;
  const int attempts = is_cheap_to_save(&tracer->population) ? ATTEMPTS_PER_SHOWN_CHECKPOINT
                                                             : ATTEMPTS_PER_CHECKPOINT;
  const bool is_due = cursor->was_shown && cursor->is_settled && cursor->reached < tracer->target &&
                      cursor->reached < times.end - gap &&
                      cursor->attempts_since_checkpoint >= attempts;
  return is_due && tracer->territory.team.size <= 1 ? save(tracer, true, gap, error) : KF_OK;
}

/* Lines are written in place, so what later checkpoints had of them is about to be lost. In a team
   the archive alone says which ended particles are this rank's, so it is wound back too. */
static void resume(kf_tracer *tracer) {
  const bool is_in_team = tracer->territory.team.size > 1;
  kf_particle *archive = tracer->population.archive.items;
  for (int64_t id = 0; is_in_team && id < tracer->population.archive.count; id++)
    if (id >= kf_ids_in_use(tracer) || archive[id].time > tracer->cursor.reached)
      archive[id].fate = KF_ALIVE;
  kf_ledger_resume(&tracer->ledger);
  if (tracer->ledger.keeps_lines || is_in_team)
    kf_checkpoints_drop_after(&tracer->checkpoints, tracer->cursor.reached);
}

/* The latest before the time that every rank has. */
static kf_status find_common_checkpoint(kf_tracer *tracer, double time, const kf_checkpoint **found,
                                        kf_error *error) {
  *found = kf_checkpoint_before(&tracer->checkpoints, time);
  for (;;) {
    const double leg = *found ? (double)(*found)->leg : 0;
    double extremes[2] = {leg, -leg};
    KF_TRY(kf_combine(&tracer->territory.team, KF_LARGEST, extremes, 2, error));
    if (extremes[0] == -extremes[1])
      return KF_OK;
    while (*found && (double)(*found)->leg > -extremes[1])
      *found = (*found)->earlier;
  }
}

static void forget_paths(kf_tracer *tracer) {
  for (int i = 0; i < KF_KEPT_LISTS; i++)
    kept_list(tracer, i)->count = 0;
  tracer->cursor = (kf_cursor){};
  tracer->population.count = tracer->population.ended = 0;
  resume(tracer);
}

void kf_start_over(kf_tracer *tracer) {
  kf_window_clear(&tracer->window, tracer->population.device);
  kf_roster_clear(&tracer->roster, tracer->population.device);
  kf_scenery_clear(&tracer->scenery);
  kf_population_leave_device(&tracer->population);
  kf_weave_drop_tips(&tracer->weave);
  forget_paths(tracer);
}

kf_status kf_jump(kf_tracer *tracer, kf_error *error) {
  kf_cursor *cursor = &tracer->cursor;
  const double tail = tracer->ledger.tail_duration < INFINITY ? tracer->ledger.tail_duration : 0;
  const kf_checkpoint *from;
  KF_TRY(find_common_checkpoint(tracer, tracer->target - tail, &from, error));
  const bool has_passed = tracer->target < cursor->reached ||
                          (tracer->target == cursor->reached && cursor->leg > 0 &&
                           tracer->target == kf_timeline_leg(&tracer->timeline, cursor->leg).begin);
  if (!has_passed && !(from && (from->leg > cursor->leg || from->time > cursor->reached)))
    return keep_shown_frame(tracer, error);
  kf_tally discarded;
  if (cursor->is_running)
    KF_TRY(kf_population_await(&tracer->population, false, &discarded, error));
  tracer->origin = from ? from->time : 0;
  if (!from) {
    forget_paths(tracer);
    cursor->has_turned = true;
    return KF_OK;
  }
  *cursor = (kf_cursor){.leg = from->leg,
                        .is_resumed = from->is_within_leg,
                        .releases = from->releases,
                        .reached = from->time,
                        .has_turned = has_passed};
  for (int i = 0; i < KF_KEPT_LISTS; i++)
    KF_TRY(kf_list_assign(kept_list(tracer, i), &from->lists[i], error));
  resume(tracer);
  /* Pieces that were welded at another step may number their cells differently. */
  for (int64_t i = 0; tracer->territory.team.size > 1 && i < from->count; i++)
    from->particles[i].cell[0] = from->particles[i].cell[1] = KF_UNLOCATED;
  return kf_population_restore(&tracer->population, from->particles, from->count, error);
}
