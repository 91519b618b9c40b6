#include "weave/weave.h"

#include "base/capacity.h"
#include "base/parts.h"
#include "base/sort.h"

#include <stdlib.h>

enum { MOST_REFINED = 4000000, WORTH_A_CLEARANCE = 2048, BYTES_PER_PARTICLE = 170 };
enum {
  TIMELINES = 20,
  STREAK_RELEASES = 100
}; /* in the timeline, if the options name no interval */

kf_status kf_weave_init(kf_weave *weave, const kf_seed_curves *curves, double duration,
                        kf_error *error) {
  const kf_trace_options *options = weave->options;
  weave->stations = KF_LIST_OF(kf_station);
  weave->slot_of = KF_LIST_OF(int32_t);
  weave->web = (kf_web){KF_LIST_OF(kf_origin), KF_LIST_OF(kf_link), KF_LIST_OF(kf_point),
                        KF_LIST_OF(kf_triangle), KF_LIST_OF(kf_weave_progress)};
  if (!kf_joins_particles(options->type))
    return KF_OK;
  weave->pattern = options->type == KF_STREAKLINES ? &kf_streaklines
                   : options->type == KF_TIMELINES ? &kf_timelines
                                                   : &kf_streak_surface;
  weave->interval = options->release_interval > 0   ? options->release_interval
                    : options->type == KF_TIMELINES ? duration / TIMELINES
                    : options->spacing > 0          ? 0
                                                    : duration / STREAK_RELEASES;
  return kf_list_stations(weave->population->seeds, weave->population->seed_count,
                          options->type == KF_STREAKLINES ? nullptr : curves, &weave->stations,
                          error);
}

void kf_weave_destroy(kf_weave *weave) {
  kf_web *web = &weave->web;
  kf_list *lists[] = {&web->origins,  &web->links,      &web->places,   &web->triangles,
                      &web->progress, &weave->stations, &weave->slot_of};
  for (size_t i = 0; i < sizeof lists / sizeof(kf_list *); i++)
    kf_list_free(lists[i]);
  kf_clearance_clear(&weave->clearances[0]);
  kf_clearance_clear(&weave->clearances[1]);
}

static kf_status set_id_count(kf_weave *weave, int64_t count, kf_error *error) {
  kf_web *web = &weave->web;
  const char *const advice = "Use fewer seeds, a longer ReleaseInterval or a larger Spacing.";
  if (count > INT32_MAX)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "Over %d particles would be released, which is the limit. %s", INT32_MAX,
                   advice);
  KF_TRY(kf_check_capacity((double)count, BYTES_PER_PARTICLE, "particles", advice, error));
  KF_TRY(kf_list_resize(&web->links, count, error));
  KF_TRY(kf_list_resize(&web->places, weave->leg->period_count > 0 ? count : 0, error));
  return kf_list_resize(&web->origins, count, error);
}

static void enrol(kf_web *web, const kf_particle *particle, kf_origin origin, uint32_t laps) {
  ((kf_origin *)web->origins.items)[particle->id] = origin;
  ((kf_link *)web->links.items)[particle->id] = (kf_link){KF_NO_LINK, laps};
  if (web->places.count > 0)
    ((kf_point *)web->places.items)[particle->id] = particle->position;
}

/* Particles move little between stops, so the map that best explains a move is the one they took.
 */
static uint32_t laps_between(const kf_leg *leg, kf_point before, kf_point now) {
  uint32_t laps = 0;
  for (int turn = 0; turn < 2 * leg->period_count; turn++) {
    const int sign = turn % 2 ? -1 : 1;
    const kf_placement map = kf_placement_at(&leg->periods[turn / 2], sign);
    if (kf_distance(kf_place(&map, before), now) < kf_distance(before, now)) {
      before = kf_place(&map, before);
      laps += (uint32_t)sign << 8 * (turn / 2);
    }
  }
  return laps;
}

static kf_status gather(kf_weave *weave, const kf_particle *slots, int64_t count, kf_pool *scratch,
                        kf_crowd *crowd, kf_error *error) {
  const kf_web *web = &weave->web;
  const kf_leg *leg = weave->leg;
  const bool uses_clearance = count > WORTH_A_CLEARANCE && !leg->mesh[0].parts;
  for (int m = 0; uses_clearance && m < leg->mesh_count; m++)
    KF_TRY(kf_clearance_set(&weave->clearances[m], weave->steps[m]->mesh, error));
  if (web->origins.count > weave->slot_of.count)
    KF_TRY(kf_list_resize(&weave->slot_of, web->origins.count, error));
  int32_t *slot_of = weave->slot_of.items;
  uint32_t *laps = nullptr;
  if (leg->period_count > 0)
    KF_TRY(KF_FROM_POOL(scratch, laps, count, error));
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t slot = 0; slot < (int32_t)count; slot++) {
    const int32_t id = slots[slot].id;
    slot_of[id] = slot;
    if (laps)
      laps[slot] = ((kf_link *)web->links.items)[id].laps +
                   laps_between(leg, ((kf_point *)web->places.items)[id], slots[slot].position);
  }
  const double spacing = weave->options->spacing > 0 ? weave->options->spacing : INFINITY;
  *crowd = (kf_crowd){leg,
                      slots,
                      (int32_t)count,
                      slot_of,
                      laps,
                      uses_clearance ? weave->clearances : nullptr,
                      weave->options->line_tolerance * weave->diagonal,
                      spacing * weave->diagonal,
                      scratch};
  return KF_OK;
}

static kf_row newest_row(const kf_weave *weave) {
  const kf_weave_progress *progress = weave->web.progress.items;
  return (kf_row){weave->stations.items, (int32_t)weave->stations.count, progress->newest_row,
                  KF_NO_LINK};
}

static kf_status release(kf_weave *weave, double time, bool is_final, kf_pool *scratch,
                         kf_error *error) {
  kf_weave_progress *progress = weave->web.progress.items;
  kf_row row = newest_row(weave);
  row.earlier = row.first;
  row.first = (int32_t)weave->web.origins.count;
  kf_particle *particles;
  KF_TRY(KF_FROM_POOL(scratch, particles, row.count, error));
  KF_TRY(set_id_count(weave, (int64_t)row.first + row.count, error));
#pragma omp parallel for if (row.count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < row.count; i++) {
    const kf_station *at = &row.stations[i];
    particles[i] = kf_newborn_at(at->position, time, row.first + at->rank);
    enrol(&weave->web, &particles[i],
          (kf_origin){time, at->coordinate, at->seed, progress->releases}, 0);
  }
  KF_TRY(weave->pattern->join_row(&weave->web, row, is_final, error));
  if (is_final) {
    progress->releases++;
    progress->newest_row = row.first;
    progress->last_release = time;
  }
  return kf_population_add(weave->population, !is_final, particles, row.count, error);
}

/* Threads and regrouping decide the order of planning, so ids must not follow it. */
static int compare_splits(const void *first, const void *second) {
  const kf_split *a = first, *b = second;
  return a->need != b->need ? (a->need < b->need ? 1 : -1)
                            : (a->edge > b->edge) - (a->edge < b->edge);
}

static kf_status refine(kf_weave *weave, const kf_crowd *crowd, int64_t room, kf_particle **added,
                        int32_t *count, kf_error *error) {
  kf_web *web = &weave->web;
  const int32_t first = (int32_t)web->origins.count;
  kf_split *splits;
  KF_TRY(weave->pattern->mend(web, crowd, newest_row(weave), &splits, count, error));
  qsort(splits, (size_t)*count, sizeof *splits, compare_splits);
  *count = (int32_t)kf_clamp((double)room, 0, *count);
  KF_TRY(KF_FROM_POOL(crowd->scratch, *added, *count, error));
  KF_TRY(set_id_count(weave, (int64_t)first + *count, error));
  KF_TRY(kf_ledger_open(weave->ledger, false, web->origins.count, error));
  const kf_origin *origins = web->origins.items;
#pragma omp parallel for schedule(dynamic, 64) if (*count > 256)
  for (int32_t s = 0; s < *count; s++) {
    const int32_t parents[2] = {crowd->slots[splits[s].slots[0]].id,
                                crowd->slots[splits[s].slots[1]].id};
    kf_origin origin = origins[parents[0]];
    origin.birth = (origin.birth + origins[parents[1]].birth) / 2;
    origin.coordinate = (origin.coordinate + origins[parents[1]].coordinate) / 2;
    kf_particle *particle = &(*added)[s];
    *particle = kf_particle_for(crowd, &splits[s]);
    particle->id = first + s;
    enrol(web, particle, origin, crowd->laps ? crowd->laps[splits[s].slots[0]] : 0);
    if (weave->ledger->is_in_use)
      kf_ledger_inherit(weave->ledger, particle->id, parents);
  }
  return weave->pattern->split(web, crowd, splits, *count, first, error);
}

/* By birth, and then by id. */
static kf_status retire_oldest(kf_weave *weave, const kf_crowd *crowd, int64_t count,
                               kf_error *error) {
  const kf_origin *origins = weave->web.origins.items;
  uint64_t *keys;
  KF_TRY(KF_FROM_POOL(crowd->scratch, keys, 2 * (int64_t)crowd->count, error));
  uint64_t *sorted = keys + crowd->count;
  for (int32_t slot = 0; slot < crowd->count; slot++)
    keys[slot] = (uint64_t)crowd->slots[slot].id << 32 | (uint32_t)slot;
  KF_TRY(kf_sort_by_key(keys, sorted, crowd->count, error));
  for (int32_t i = 0; i < crowd->count; i++) {
    const kf_particle *particle = &crowd->slots[(uint32_t)sorted[i]];
    const double share = kf_clamp(origins[particle->id].birth / particle->time, 0, 1);
    keys[i] = (kf_has_ended(particle) ? UINT32_MAX : (uint64_t)(share * INT32_MAX)) << 32 |
              (uint32_t)sorted[i];
  }
  KF_TRY(kf_sort_by_key(keys, sorted, crowd->count, error));
  return kf_population_retire(weave->population, sorted, count, error);
}

/* Returns how far the newest particles have come from their stations, at most. */
static double take_stock(kf_weave *weave, const kf_crowd *crowd) {
  kf_web *web = &weave->web;
  double fastest = 0, furthest = 0;
#pragma omp parallel for reduction(max : fastest) if (crowd->count > KF_WORTH_THREADS)
  for (int32_t slot = 0; slot < crowd->count; slot++) {
    const kf_particle *particle = &crowd->slots[slot];
    if (!kf_has_ended(particle))
      fastest =
          kf_larger(kf_dot(kf_widen(particle->velocity), kf_widen(particle->velocity)), fastest);
    if (crowd->laps) {
      ((kf_link *)web->links.items)[particle->id].laps = crowd->laps[slot];
      ((kf_point *)web->places.items)[particle->id] = particle->position;
    }
  }
  ((kf_weave_progress *)web->progress.items)->top_speed = sqrt(fastest);
  const kf_row row = newest_row(weave);
  for (const kf_station *at = row.stations; at < row.stations + row.count; at++) {
    const int32_t slot = kf_slot_of(crowd, row.first + at->rank);
    if (slot != KF_NO_SLOT)
      furthest = kf_larger(kf_distance(crowd->slots[slot].position, at->position), furthest);
  }
  return furthest;
}

/* `releases` says whether a release is due anyway, and becomes whether one is. */
static kf_status review(kf_weave *weave, bool ends_leg, kf_pool *scratch, bool *releases,
                        kf_error *error) {
  const kf_trace_options *options = weave->options;
  kf_population *population = weave->population;
  const kf_particle *slots;
  kf_crowd crowd;
  KF_TRY(kf_population_view(population, false, &slots, error));
  KF_TRY(gather(weave, slots, population->count, scratch, &crowd, error));
  const double furthest = take_stock(weave, &crowd);
  if (options->type != KF_TIMELINES && options->spacing > 0)
    *releases |= ends_leg || furthest > crowd.spacing / 4;
  const int64_t limit = options->maximum_particles, row = weave->stations.count;
  const int64_t living = population->count - population->ended;
  /* Streaks need room for their tips too. A release frees a quarter for the refinement to come. */
  const int64_t wanted = living + row * (*releases + (options->type != KF_TIMELINES));
  kf_particle *added = nullptr;
  int32_t count = 0;
  if (options->spacing > 0)
    KF_TRY(
        refine(weave, &crowd, (limit > 0 ? limit : MOST_REFINED) - wanted, &added, &count, error));
  const int64_t excess = wanted + count - (options->spacing > 0 ? limit - limit / 4 : limit);
  if (limit > 0 && *releases && excess > 0)
    KF_TRY(retire_oldest(weave, &crowd, excess < living ? excess : living, error));
  return kf_population_add(population, false, added, count, error);
}

static kf_status stop(kf_weave *weave, kf_leg_times times, kf_pool *scratch, kf_error *error) {
  const double time = kf_weave_next_stop(weave, times);
  const bool is_first = weave->web.progress.count == 0;
  KF_TRY(kf_list_resize(&weave->web.progress, 1, error));
  kf_weave_progress *progress = weave->web.progress.items;
  if (is_first)
    *progress = (kf_weave_progress){.newest_row = KF_NO_LINK, .top_speed = INFINITY};
  bool releases = is_first || time >= kf_scheduled_release(weave, times);
  progress->scheduled_releases += releases;
  progress->last_stop = time;
  if (!is_first && (weave->options->spacing > 0 || weave->options->maximum_particles > 0 ||
                    weave->leg->period_count > 0))
    KF_TRY(review(weave, time == times.end, scratch, &releases, error));
  return releases ? release(weave, time, true, scratch, error) : KF_OK;
}

kf_status kf_weave_stop(kf_weave *weave, kf_leg_times times, kf_error *error) {
  kf_pool scratch = {};
  const kf_status status = stop(weave, times, &scratch, error);
  kf_pool_free(&scratch);
  return status;
}

bool kf_weave_needs_tips(const kf_weave *weave, double time) {
  const kf_weave_progress *progress = weave->web.progress.items;
  return weave->pattern && weave->pattern != &kf_timelines && time > progress->last_release;
}

kf_status kf_weave_add_tips(kf_weave *weave, double time, kf_error *error) {
  const int64_t ids = weave->web.origins.count, triangles = weave->web.triangles.count;
  kf_pool scratch = {};
  const kf_status status = release(weave, time, false, &scratch, error);
  kf_pool_free(&scratch);
  weave->provisional_ids = weave->web.origins.count - ids;
  weave->provisional_triangles = weave->web.triangles.count - triangles;
  return status;
}

void kf_weave_drop_tips(kf_weave *weave) {
  kf_web *web = &weave->web;
  web->origins.count -= weave->provisional_ids;
  web->links.count = web->origins.count;
  web->places.count = web->places.count > 0 ? web->origins.count : 0;
  web->triangles.count -= weave->provisional_triangles;
  weave->provisional_ids = weave->provisional_triangles = 0;
}

static kf_status draw(kf_weave *weave, const kf_particle *slots, int64_t count, kf_pool *scratch,
                      kf_frame *frame, kf_error *error) {
  kf_crowd crowd;
  int32_t *row_of;
  KF_TRY(gather(weave, slots, count, scratch, &crowd, error));
  KF_TRY(KF_FROM_POOL(scratch, row_of, count, error));
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int64_t row = 0; row < frame->alive.count; row++)
    row_of[crowd.slot_of[frame->alive.ids[row]]] = (int32_t)row;
  return weave->pattern->draw(&weave->web, &crowd, row_of, frame, error);
}

kf_status kf_weave_draw(kf_weave *weave, const kf_particle *slots, int64_t count, kf_frame *frame,
                        kf_error *error) {
  kf_pool scratch = {};
  const kf_status status = draw(weave, slots, count, &scratch, frame, error);
  kf_pool_free(&scratch);
  return status;
}
