/* Collapses edges in rounds, the cheapest first.

   Each round cuts space into chunks at new places, and a thread changes only cells whose vertices
   all lie in its chunk. The chunks depend on the mesh alone, so the threads do not matter. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "decimate/patch.h"
#include "kernels/morton.h"

#include <float.h>
#include <stdlib.h>

enum {
  FEWEST_IN_A_CHUNK = 4096,
  MOST_IN_A_CHUNK = 32768,
  USUAL_CHUNKS = 16,
  FEWEST_FOR_THREADS = 256, /* candidates */
  MOST_DEFERRALS = 4,
  CELLS_PER_CANDIDATE = 3, /* that a round removes, at most and on average */
  CELLS_PER_COLLAPSE = 16, /* rarely more */
  FEWEST_SWEEPS = 2,
  MOST_SWEEPS = 5
};

/* A noted cost is only a lower bound. Accepting somewhat more saves many visits. */
static constexpr double SLACK = 2;

typedef struct {
  kf_fabric *fabric;
  kf_patch *patches;
  int thread_count, round;
  int32_t live_count, candidate_count, chunk_count;
  int32_t *live, *candidates, *queue; /* the queue has the candidates by chunk */
  int32_t *first_queued, *places;
  uint64_t *keys, *sorted;
  float threshold;
  bool is_polishing;
  int64_t excess; /* cells still to remove */
} schedule;

static void drop_the_gone(schedule *plan) {
  int32_t count = 0;
  for (int32_t i = 0; i < plan->live_count; i++) {
    plan->live[count] = plan->live[i];
    count += !plan->fabric->vertices[plan->live[i]].is_gone;
  }
  plan->live_count = count;
}

/* Costs are not negative, so their bits sort as they do. */
static uint64_t key_of(const kf_holding *holdings, int32_t vertex) {
  uint32_t bits;
  memcpy(&bits, &holdings[vertex].cost, sizeof bits);
  return (uint64_t)bits << 32 | (uint32_t)vertex;
}

/* The candidates are a share of the cheapest vertices. Towards the end they are fewer and go in
   order, so that all parts of the mesh stop at one cost. */
static kf_status choose_candidates(schedule *plan, kf_error *error) {
  const kf_holding *holdings = plan->fabric->holdings;
  int32_t count = 0;
  for (int32_t i = 0; i < plan->live_count; i++) {
    plan->keys[count] = key_of(holdings, plan->live[i]);
    count += holdings[plan->live[i]].cost < INFINITY;
  }
  const int32_t wanted = 1 + (int32_t)kf_clamp((double)plan->excess / CELLS_PER_CANDIDATE,
                                               plan->live_count / 16.0, plan->live_count / 5.0);
  KF_TRY(kf_sort_by_key(plan->keys, plan->sorted, count, error));
  const float dearest = wanted < count ? holdings[(uint32_t)plan->sorted[wanted]].cost : FLT_MAX;
  plan->threshold = (float)kf_smaller(SLACK * dearest, FLT_MAX);
  plan->candidate_count = wanted < count ? wanted : count;
  if (plan->excess < CELLS_PER_CANDIDATE * (int64_t)(wanted - 1)) {
    for (int32_t i = 0; i < plan->candidate_count; i++)
      plan->candidates[i] = (int32_t)(uint32_t)plan->sorted[i];
    return KF_OK;
  }
  /* Until then the order of memory is much quicker. */
  const uint64_t last = plan->candidate_count > 0 ? plan->sorted[plan->candidate_count - 1] : 0;
  for (int32_t i = 0, taken = 0; taken < plan->candidate_count; i++) {
    plan->candidates[taken] = plan->live[i];
    taken += key_of(holdings, plan->live[i]) <= last;
  }
  return KF_OK;
}

/* Equal runs of a Morton order whose origin differs from round to round. */
static kf_status cut_chunks(schedule *plan, kf_error *error) {
  const kf_fabric *fabric = plan->fabric;
  const uint64_t shift = kf_scramble((uint64_t)plan->round);
#pragma omp parallel for
  for (int32_t i = 0; i < plan->live_count; i++) {
    kf_node node = fabric->mesh->view.nodes[plan->live[i]];
    node.x = (node.x + (int32_t)(shift % KF_LATTICE_SIZE)) % KF_LATTICE_SIZE;
    node.y = (node.y + (int32_t)((shift >> 16) % KF_LATTICE_SIZE)) % KF_LATTICE_SIZE;
    node.z = (node.z + (int32_t)((shift >> 32) % KF_LATTICE_SIZE)) % KF_LATTICE_SIZE;
    plan->keys[i] = (uint64_t)kf_morton_key(node) << 32 | (uint32_t)plan->live[i];
  }
  KF_TRY(kf_sort_by_key(plan->keys, plan->sorted, plan->live_count, error));
#pragma omp parallel for
  for (int32_t i = 0; i < plan->live_count; i++)
    fabric->vertices[(uint32_t)plan->sorted[i]].chunk =
        (int32_t)((int64_t)i * plan->chunk_count / plan->live_count);
  memset(plan->places, 0, sizeof *plan->places * (size_t)plan->chunk_count);
  for (int32_t i = 0; i < plan->candidate_count; i++)
    plan->places[fabric->vertices[plan->candidates[i]].chunk]++;
  kf_counts_to_places(plan->places, 1, plan->chunk_count, plan->first_queued);
  for (int32_t i = 0; i < plan->candidate_count; i++)
    plan->queue[plan->places[fabric->vertices[plan->candidates[i]].chunk]++] = plan->candidates[i];
  return KF_OK;
}

/* Each of these loads needs the one before it, so they run ahead by different distances. */
KF_INLINE void prefetch(const kf_fabric *fabric, const int32_t *coming) {
  __builtin_prefetch(&fabric->holdings[coming[3]]);
  __builtin_prefetch(&fabric->vertices[coming[3]]);
  __builtin_prefetch(&fabric->first_listed[coming[3]]);
  __builtin_prefetch(&fabric->listed_cells[fabric->first_listed[coming[2]]]);
  __builtin_prefetch(&fabric->listed_cells[fabric->first_listed[coming[2] + 1] - 1]);
  for (int32_t i = fabric->first_listed[coming[1]]; i < fabric->first_listed[coming[1] + 1]; i++)
    __builtin_prefetch(&fabric->cells[fabric->listed_cells[i]]);
}

/* Returns how many cells are gone. */
static int64_t visit_all(const schedule *plan, kf_patch *patch, const int32_t *vertices,
                         int32_t count, int64_t quota) {
  int64_t removed = 0;
  for (int32_t i = 0; i < count && removed < quota; i++) {
    kf_holding *holding = &patch->fabric->holdings[vertices[i]];
    if (i + 3 < count)
      prefetch(patch->fabric, vertices + i);
    if (patch->fabric->vertices[vertices[i]].is_gone)
      continue;
    const int outcome = plan->is_polishing ? kf_polish(patch, vertices[i])
                                           : kf_visit(patch, vertices[i], plan->threshold);
    holding->deferrals = outcome == KF_DEFERRED ? holding->deferrals + 1 : 0;
    removed += outcome == KF_DEFERRED ? 0 : outcome;
  }
  return removed;
}

/* Leaves as candidates those that chunks keep cutting off. */
static void visit_chunks(schedule *plan) {
  /* Each chunk may pass its quota by one collapse, and together they must not pass the target. */
  const int64_t share = plan->excess - (int64_t)plan->chunk_count * CELLS_PER_COLLAPSE;
  int64_t removed = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : removed) num_threads(plan->thread_count)
  for (int32_t chunk = 0; chunk < plan->chunk_count; chunk++) {
    kf_patch *patch = &plan->patches[omp_get_thread_num()];
    const int32_t first = plan->first_queued[chunk], count = plan->first_queued[chunk + 1] - first;
    patch->chunk = chunk;
    removed += visit_all(plan, patch, plan->queue + first, count,
                         1 + share * count / plan->candidate_count);
  }
  plan->excess -= removed;
  int32_t count = 0;
  for (int32_t i = 0; i < plan->candidate_count; i++)
    if (plan->fabric->holdings[plan->candidates[i]].deferrals >= MOST_DEFERRALS)
      plan->candidates[count++] = plan->candidates[i];
  plan->candidate_count = count;
}

static kf_status run_round(schedule *plan, kf_error *error) {
  plan->round++;
  const double size =
      kf_clamp((double)plan->live_count / USUAL_CHUNKS, FEWEST_IN_A_CHUNK, MOST_IN_A_CHUNK);
  plan->chunk_count = (int32_t)(plan->live_count / size + 0.5);
  if (plan->chunk_count > 1 && plan->candidate_count >= FEWEST_FOR_THREADS &&
      plan->excess > (int64_t)plan->chunk_count * FEWEST_FOR_THREADS) {
    KF_TRY(cut_chunks(plan, error));
    visit_chunks(plan);
  }
  plan->patches[0].chunk = KF_NONE;
  plan->excess -=
      visit_all(plan, &plan->patches[0], plan->candidates, plan->candidate_count, plan->excess);
  for (int i = 0; i < plan->thread_count; i++)
    if (plan->patches[i].status != KF_OK)
      return KF_FAIL(error, plan->patches[i].status, "%s", plan->patches[i].error.message);
  return KF_OK;
}

static kf_status collapse(schedule *plan, kf_progress progress, kf_error *error) {
  const int64_t wanted = plan->excess;
  drop_the_gone(plan);
#pragma omp parallel for schedule(dynamic, 1024) num_threads(plan->thread_count)
  for (int32_t i = 0; i < plan->live_count; i++)
    kf_appraise(&plan->patches[omp_get_thread_num()], plan->live[i]);
  while (plan->excess > 0) {
    KF_TRY(kf_report(progress, 1 - (double)plan->excess / (double)wanted, error));
    drop_the_gone(plan);
    KF_TRY(choose_candidates(plan, error));
    if (plan->candidate_count == 0)
      break;
    KF_TRY(run_round(plan, error));
  }
  plan->fabric->has_reached_target = plan->excess <= 0;
  return KF_OK;
}

static kf_status polish(schedule *plan, kf_progress progress, kf_error *error) {
  drop_the_gone(plan);
  plan->is_polishing = true;
  plan->excess = INT32_MAX; /* no quota */
  /* With fewer vertices a sweep is quicker, and has more to gain. */
  const int sweeps = (int)kf_clamp((double)plan->fabric->vertex_count / plan->live_count + 0.5,
                                   FEWEST_SWEEPS, MOST_SWEEPS);
  for (int sweep = 0; sweep < sweeps; sweep++) {
    for (bool takes_all = true;; takes_all = false) {
      KF_TRY(kf_report(progress, (double)sweep / sweeps, error));
      int32_t count = 0;
      for (int32_t i = 0; i < plan->live_count; i++) {
        plan->candidates[count] = plan->live[i];
        count += takes_all || plan->fabric->holdings[plan->live[i]].deferrals > 0;
      }
      if (count == 0)
        break;
      plan->candidate_count = count;
      KF_TRY(run_round(plan, error));
    }
  }
  return KF_OK;
}

static kf_status allocate(schedule *plan, kf_pool *pool, kf_error *error) {
  const int32_t count = plan->live_count, most_chunks = count / FEWEST_IN_A_CHUNK + 2;
  KF_TRY(KF_FROM_POOL(pool, plan->live, count, error));
  KF_TRY(KF_FROM_POOL(pool, plan->candidates, count, error));
  KF_TRY(KF_FROM_POOL(pool, plan->queue, count, error));
  KF_TRY(KF_FROM_POOL(pool, plan->keys, count, error));
  KF_TRY(KF_FROM_POOL(pool, plan->sorted, count, error));
  KF_TRY(KF_FROM_POOL(pool, plan->first_queued, most_chunks, error));
  KF_TRY(KF_FROM_POOL(pool, plan->places, most_chunks, error));
  for (int32_t i = 0; i < count; i++)
    plan->live[i] = i;
  for (kf_patch *patch = plan->patches; patch < plan->patches + plan->thread_count; patch++) {
    patch->fabric = plan->fabric;
    patch->chunk = KF_NONE;
    patch->trial_row = kf_trial_row(plan->fabric, (int)(patch - plan->patches));
    KF_TRY(KF_FROM_POOL(pool, patch->slots, count, error));
  }
  return KF_OK;
}

kf_status kf_collapse_edges(kf_fabric *fabric, kf_progress progress, kf_error *error) {
  schedule plan = {.fabric = fabric,
                   .thread_count = fabric->thread_count,
                   .live_count = fabric->vertex_count,
                   .excess = (int64_t)ceil(fabric->options.target_reduction * fabric->cell_count)};
  KF_TRY(KF_NEW_ZEROED(plan.patches, plan.thread_count, error));
  kf_pool pool = {};
  kf_status status = allocate(&plan, &pool, error);
  if (status == KF_OK)
    status = collapse(&plan, kf_stage_of(progress, 0, 0.85), error);
  if (status == KF_OK && fabric->options.fits_input)
    status = polish(&plan, kf_stage_of(progress, 0.85, 1), error);
  for (int i = 0; i < plan.thread_count; i++)
    free(plan.patches[i].placed);
  free(plan.patches);
  kf_pool_free(&pool);
  return status;
}
