/* Chooses which of a vertex's edges to collapse, and where along it. */
#include "decimate/patch.h"
#include "decimate/quadric.h"

#include <float.h>

/* Nearer to an end than this, moving the other vertex gains nothing. */
static constexpr double LEAST_MOVE = 0.1;
/* Quadrics know only the input's gradients, so the error that a collapse really adds at the samples
   counts too when its turn has come. */
static constexpr double WEIGHT_OF_MEASURED = 5;
/* An obstacle for this round only. */
static const kf_obstacle ANOTHER_CHUNK = KF_OBSTACLE_COUNT;

typedef struct {
  double cost, along;
  int slot;
} option;

typedef struct {
  int count;
  option of[2 * KF_SLOTS];
} option_list;

static void list_options(const kf_patch *patch, option_list *options) {
  const kf_fabric *fabric = patch->fabric;
  const bool is_on_border = fabric->vertices[patch->near.vertex].is_on_border;
  int count = 0;
  for (int slot = 1; slot < patch->near_slot_count; slot++) {
    if (is_on_border && !patch->near.fan.may_move_to[slot])
      continue;
    const kf_vertex *other = &fabric->vertices[patch->vertices[slot]];
    const kf_edge_cost cost = kf_cost_of_edge(fabric, patch->near.vertex, patch->vertices[slot]);
    const double best = -cost.slope / cost.square;
    options->of[count++] = (option){kf_cost_at(cost, 1), 1, slot};
    options->of[count] = (option){kf_cost_at(cost, best), best, slot};
    count += !other->lock & (other->is_on_border == is_on_border) & (best > LEAST_MOVE) &
             (best < 1 - LEAST_MOVE);
  }
  options->count = count;
}

static option take_cheapest(option_list *options) {
  int cheapest = 0;
  double least = options->of[0].cost;
  for (int i = 1; i < options->count; i++) {
    cheapest = options->of[i].cost < least ? i : cheapest;
    least = kf_smaller(options->of[i].cost, least);
  }
  const option taken = options->of[cheapest];
  options->of[cheapest] = options->of[--options->count];
  return taken;
}

/* The tests that need only the near star. */
static kf_obstacle try_near_end(kf_patch *patch, option chosen) {
  const kf_fabric *fabric = patch->fabric;
  const int32_t from = patch->near.vertex, to = patch->vertices[chosen.slot];
  const kf_holding *near = &fabric->holdings[from], *far = &fabric->holdings[to];
  const kf_point origin = fabric->vertices[from].at;
  patch->along = chosen.along;
  const bool moves = kf_far_end_moves(patch);
  patch->place =
      moves ? kf_along(origin, patch->offsets[chosen.slot], chosen.along) : fabric->vertices[to].at;
  patch->apex = kf_minus(patch->place, origin);
  patch->leeway = patch->pooled_leeway - kf_swept_volume(patch, &patch->near);
  if (patch->leeway < 0)
    return KF_HOLDS_BORDER;
  if (!kf_weigh_near_cells(patch, chosen.slot, kf_larger(near->least_quality, far->least_quality)))
    return KF_HOLDS_SHAPE;
  return !moves && kf_adds_slivers(patch) ? KF_HOLDS_SHAPE : KF_NO_OBSTACLE;
}

static kf_obstacle try_far_end(kf_patch *patch, int slot) {
  const bool moves = kf_far_end_moves(patch);
  if (!kf_gather_far(patch, slot))
    return KF_HOLDS_SHAPE;
  if (moves && (!kf_weigh_far_cells(patch) || kf_adds_slivers(patch)))
    return KF_HOLDS_SHAPE;
  if (patch->fabric->vertices[patch->near.vertex].is_on_border) {
    kf_find_fan(patch, &patch->far);
    patch->leeway -= kf_swept_volume(patch, &patch->far);
    if (patch->leeway < 0 || (moves && !patch->far.fan.may_move_to[patch->near.slot]))
      return KF_HOLDS_BORDER;
  }
  if (moves && !kf_is_at_home(patch))
    return ANOTHER_CHUNK;
  if (patch->kept_count == 0 || !kf_keeps_topology(patch))
    return KF_HOLDS_SHAPE;
  kf_blend_trial_rows(patch);
  return kf_place_samples(patch) ? KF_NO_OBSTACLE : KF_HOLDS_FIELD;
}

static float as_cost(double cost) { return (float)kf_clamp(cost, 0, FLT_MAX); }

static int note(kf_holding *holding, float cost, kf_obstacle obstacle) {
  holding->cost = cost;
  holding->obstacle = (uint8_t)obstacle;
  return 0;
}

static kf_obstacle look_around(kf_patch *patch, int32_t vertex, option_list *options) {
  const kf_vertex *own = &patch->fabric->vertices[vertex];
  options->count = 0;
  patch->pooled_leeway = 0;
  if (own->lock)
    return own->lock;
  if (!kf_gather_near(patch, vertex))
    return KF_HOLDS_SHAPE;
  if (!kf_is_at_home(patch))
    return ANOTHER_CHUNK;
  for (int slot = 0; slot < patch->slot_count; slot++) {
    const kf_quadric *quadric = kf_quadric_of(patch->fabric, patch->vertices[slot]);
    __builtin_prefetch(quadric);
    __builtin_prefetch(quadric->channels);
    __builtin_prefetch(&patch->fabric->holdings[patch->vertices[slot]]);
  }
  if (own->is_on_border) {
    kf_find_fan(patch, &patch->near);
    patch->pooled_leeway = kf_pool_leeway(patch);
  }
  list_options(patch, options);
  return options->count > 0 ? KF_NO_OBSTACLE : KF_HOLDS_BORDER;
}

void kf_appraise(kf_patch *patch, int32_t vertex) {
  option_list options;
  const kf_obstacle obstacle = look_around(patch, vertex, &options);
  note(&patch->fabric->holdings[vertex],
       options.count > 0 ? as_cost(take_cheapest(&options).cost) : INFINITY, obstacle);
}

int kf_visit(kf_patch *patch, int32_t vertex, float threshold) {
  kf_holding *holding = &patch->fabric->holdings[vertex];
  option_list options;
  kf_obstacle furthest = look_around(patch, vertex, &options);
  if (furthest == ANOTHER_CHUNK)
    return KF_DEFERRED;
  while (options.count > 0) {
    const option chosen = take_cheapest(&options);
    kf_obstacle obstacle = try_near_end(patch, chosen);
    if (!obstacle && as_cost(chosen.cost) > threshold)
      return note(holding, as_cost(chosen.cost), KF_NO_OBSTACLE);
    if (!obstacle)
      obstacle = try_far_end(patch, chosen.slot);
    if (!obstacle) {
      const float cost =
          as_cost(chosen.cost + WEIGHT_OF_MEASURED * kf_larger(patch->added_error, 0));
      return cost <= threshold ? kf_collapse(patch, cost) : note(holding, cost, KF_NO_OBSTACLE);
    }
    if (obstacle == ANOTHER_CHUNK)
      return KF_DEFERRED;
    if (obstacle > furthest)
      furthest = obstacle;
  }
  return note(holding, INFINITY, furthest);
}
