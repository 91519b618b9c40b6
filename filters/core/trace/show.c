/* Shows the particles where the last seek left them: as they are, as a frame, or to OpenGL. */
#include "paths/lines.h"
#include "paths/visits.h"
#include "trace/census.h"
#include "trace/tracer_state.h"

kf_status kf_tracer_roll(kf_tracer *tracer, kf_roll *roll, kf_error *error) {
  kf_population *population = &tracer->population;
  *roll = (kf_roll){.archive = population->archive.items,
                    .archive_count = population->archive.count,
                    .leg = &tracer->host_leg};
  if (tracer->target < 0)
    return KF_OK;
  roll->slot_count = kf_slot_count(population, tracer->frame_is_fork);
  return kf_population_view(population, tracer->frame_is_fork, &roll->slots, error);
}

static kf_status call_roster(kf_tracer *tracer, kf_error *error) {
  return tracer->roster.is_current
             ? KF_OK
             : kf_call_roster(&tracer->roster, &tracer->population, tracer->frame_is_fork,
                              tracer->options.release_interval, error);
}

/* Anything beyond the basic arrays is worked out on the host, from whole particles. */
static bool suits_roster(const kf_tracer *tracer) {
  return !tracer->population.device->shares_host_memory && !tracer->ledger.is_in_use &&
         !tracer->weave.pattern && tracer->quantities.width == 0;
}

static kf_status take_living_from_roster(kf_tracer *tracer, kf_census *census, kf_frame *frame,
                                         kf_error *error) {
  kf_roster *roster = &tracer->roster;
  KF_TRY(call_roster(tracer, error));
  if (roster->ended_count > 0)
    KF_TRY(kf_population_view_listed(&tracer->population, tracer->frame_is_fork, roster->ended,
                                     roster->ended_count, &census->slots, error));
  KF_TRY(kf_allocate_table(&census->plan, roster->living_count, 0, &frame->alive, error));
  KF_TRY(kf_download_roster(roster, tracer->population.device, tracer->table_memory.alive,
                            &frame->alive, error));
  census->slot_count = roster->ended_count;
  census->has_living = true;
  return KF_OK;
}

static kf_status fill_frame(kf_tracer *tracer, bool uses_roster, kf_frame *frame, kf_error *error) {
  const kf_ledger *ledger = &tracer->ledger;
  kf_population *population = &tracer->population;
  kf_leg leg = tracer->host_leg;
  leg.origins = tracer->weave.web.origins.items;
  kf_census census = {.plan = {&tracer->quantities, &leg, tracer->cursor.leg, &tracer->timeline,
                               &tracer->table_memory, population->device},
                      .archive = population->archive.items,
                      .slot_count = kf_slot_count(population, tracer->frame_is_fork),
                      .archive_count = population->archive.count,
                      .released = kf_ids_in_use(tracer),
                      .ledger = ledger,
                      .archived_values = &tracer->archived_values};
  KF_TRY(uses_roster ? take_living_from_roster(tracer, &census, frame, error)
                     : kf_population_view(population, tracer->frame_is_fork, &census.slots, error));
  KF_TRY(kf_take_census(&census, frame, error));
  if (ledger->counts_visits)
    KF_TRY(kf_tabulate_visits(&leg, kf_timeline_leg(&tracer->timeline, tracer->cursor.leg).steps,
                              tracer->target, ledger->open_book->visits, &frame->visits, error));
  if (ledger->keeps_lines)
    return kf_draw_paths(ledger, &census.plan, tracer->target, frame, error);
  return tracer->weave.pattern
             ? kf_weave_draw(&tracer->weave, census.slots, census.slot_count, frame, error)
             : KF_OK;
}

kf_status kf_tracer_frame(kf_tracer *tracer, kf_frame *frame, kf_error *error) {
  *frame = (kf_frame){};
  if (tracer->target < 0)
    return KF_OK;
  kf_status status = fill_frame(tracer, suits_roster(tracer), frame, error);
  if (status == KF_DEVICE_FULL) {
    kf_frame_destroy(frame);
    kf_roster_clear(&tracer->roster, tracer->population.device);
    status = fill_frame(tracer, false, frame, error);
  }
  if (status != KF_OK)
    kf_frame_destroy(frame);
  tracer->cursor.was_shown = true;
  return status;
}

kf_status kf_tracer_draw(kf_tracer *tracer, kf_basic basic, const kf_vertex_buffer *buffer,
                         kf_error *error) {
  KF_TRY(kf_check_drawing(tracer->population.device, error));
  if (tracer->target < 0 || tracer->weave.pattern)
    return KF_FAIL(error, KF_BAD_INPUT, "The device does not hold those particles.");
  KF_TRY(call_roster(tracer, error));
  return kf_draw_roster(&tracer->roster, tracer->population.device, basic, buffer, error);
}
