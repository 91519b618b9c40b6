#include "model/tiling.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/sort.h"
#include "device/cpu_spline.h"
#include "kernels/morton.h"

#include <stdlib.h>

enum { LARGEST_TILE = 4096, GROWTH = 4, MOST_TRIED_STEPS = 48 };
/* In what one value of a mode costs. A mode is dearer where neighbours in the numbering are far
   apart, since its values are then not like the ones before them. */
static constexpr double COST_OF_A_STEP = 0.7;
static constexpr double COST_OF_A_PLACE = 4;
static constexpr double COST_OF_SCATTER = 2;
/* How much longer than the Morton curve a numbering may be and still count as coherent. */
static constexpr double SCATTERED = 3;

bool kf_fill_rows(const kf_slab *slab, kf_slab_steps steps, kf_range tuples, double unit,
                  kf_row_table rows) {
  const kf_scaling scaling = kf_scaling_of(slab, tuples, unit);
  bool has_negatives = false;
  for (int64_t row = 0; row < rows.count; row++) {
    const int64_t first = row * steps.count / rows.count * slab->tuples + tuples.begin;
    has_negatives |= kf_widest_model_loops()->to_row(
        &scaling, (const char *)steps.values + kf_slab_bytes(slab, first),
        kf_row_at(rows, (int)row));
  }
  return has_negatives;
}

typedef struct {
  kf_slab_steps sample;
  int step_count;
  double unit;
  float *scratch;
} trial;

typedef struct {
  int tile_tuples;
  double cost; /* for a tuple */
} choice;

static kf_status try_size(const kf_slab *slab, const trial *work, choice *tried, kf_error *error) {
  const int first = slab->tuples / LARGEST_TILE / 2 * LARGEST_TILE;
  const kf_range stretch = kf_task_from(first, LARGEST_TILE, slab->tuples);
  for (int64_t begin = stretch.begin; begin < stretch.end; begin += tried->tile_tuples) {
    const kf_range tuples = kf_task_from(begin, tried->tile_tuples, stretch.end);
    const kf_row_table rows = {work->scratch, (int)kf_smaller(work->sample.count, MOST_TRIED_STEPS),
                               (int)(tuples.end - tuples.begin), slab->components};
    int rank;
    kf_fill_rows(slab, work->sample, tuples, work->unit, rows);
    KF_TRY(kf_estimate_rank(rows, &rank, error));
    tried->cost += rank * (kf_row_length(rows) + COST_OF_A_STEP * work->step_count) /
                   (double)(stretch.end - stretch.begin);
  }
  return KF_OK;
}

/* From the usual size it goes up, or else down, if that is better. */
static kf_status try_sizes(const kf_slab *slab, const trial *work, choice *best, kf_error *error) {
  const int sizes[] = {KF_USUAL_TILE, KF_USUAL_TILE / GROWTH, KF_USUAL_TILE * GROWTH};
  *best = (choice){KF_USUAL_TILE, INFINITY};
  for (int i = 0; i < 3 && best->tile_tuples == KF_USUAL_TILE; i++) {
    choice tried = {sizes[i], 0};
    KF_TRY(try_size(slab, work, &tried, error));
    *best = tried.cost < best->cost ? tried : *best;
  }
  return KF_OK;
}

/* A cell's first point stands for it. -1 if it has none. */
static int64_t point_of_cell(const kf_piece *piece, int64_t cell) {
  for (const kf_cell_list *list = piece->lists; list < piece->lists + KF_CELL_LISTS; list++) {
    const int64_t count = kf_cells_in(list);
    if (cell < count) {
      const int64_t first = kf_integer_at(list->offsets, cell);
      return first >= 0 && first < list->connectivity.tuples
                 ? kf_integer_at(list->connectivity, first)
                 : -1;
    }
    cell -= count;
  }
  return -1;
}

/* False if the piece lists no coordinates. */
static bool locate_tuples(const kf_slab *slab, const kf_snapshot *base, double places[][3]) {
  const kf_channel *channels = base->skeleton->channels, *own = &channels[slab->channel];
  int c = slab->channel;
  while (c > 0 && channels[c - 1].piece == own->piece)
    c--;
  if (channels[c].site != KF_COORDINATES || channels[c].components != 3)
    return false;
  for (int i = 0; i < slab->tuples; i++) {
    const int64_t point = own->site == KF_ON_CELLS
                              ? point_of_cell(&base->skeleton->pieces[own->piece], slab->first + i)
                              : slab->first + i;
    for (int axis = 0; axis < 3; axis++)
      places[i][axis] = point >= 0 && point < channels[c].tuples
                            ? kf_finite_or_f64(kf_value_in(base->channels[c].values,
                                                           channels[c].is_double, 3 * point + axis),
                                               0)
                            : 0;
  }
  return true;
}

static double path_length(double places[][3], const uint64_t *order, int count) {
  double length = 0;
  for (int i = 1; i < count; i++)
    for (int axis = 0; axis < 3; axis++)
      length += fabs(places[(uint32_t)order[i]][axis] - places[(uint32_t)order[i - 1]][axis]);
  return length;
}

static void list_keys(double places[][3], int count, uint64_t *keys) {
  double ranges[4][2], size = 0;
  kf_widest_model_loops()->find_ranges(places, true, count, 3, ranges);
  for (int axis = 0; axis < 3; axis++)
    size = kf_larger(ranges[axis][1] - ranges[axis][0], size);
  for (int i = 0; i < count; i++) {
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
      at[axis] = (int32_t)(kf_finite_or_f64((places[i][axis] - ranges[axis][0]) / size, 0) *
                           (KF_LATTICE_SIZE - 1));
    keys[i] =
        (uint64_t)kf_morton_key((kf_node){.x = at[0], .y = at[1], .z = at[2]}) << 32 | (uint32_t)i;
  }
}

/* Leaves the order null unless the numbering is scattered. */
static kf_status find_order(const kf_slab *slab, const kf_snapshot *base, kf_pool *pool,
                            int32_t **order, kf_error *error) {
  double (*places)[3];
  uint64_t *keys, *sorted;
  KF_TRY(KF_FROM_POOL(pool, places, slab->tuples, error));
  KF_TRY(KF_FROM_POOL(pool, keys, slab->tuples, error));
  KF_TRY(KF_FROM_POOL(pool, sorted, slab->tuples, error));
  if (!locate_tuples(slab, base, places))
    return KF_OK;
  list_keys(places, slab->tuples, keys);
  const double numbered = path_length(places, keys, slab->tuples);
  KF_TRY(kf_sort_by_key(keys, sorted, slab->tuples, error));
  if (!(numbered > SCATTERED * path_length(places, sorted, slab->tuples)))
    return KF_OK;
  KF_TRY(KF_FROM_POOL(pool, *order, slab->tuples, error));
  for (int i = 0; i < slab->tuples; i++)
    (*order)[i] = (int32_t)(uint32_t)sorted[i];
  return KF_OK;
}

static kf_status try_order(kf_slab ordered, trial work, kf_pool *pool, choice *best,
                           kf_error *error) {
  const size_t bytes = kf_slab_bytes(&ordered, ordered.tuples);
  const int64_t count = (int64_t)kf_smaller(work.sample.count, MOST_TRIED_STEPS);
  char *steps = kf_pool_allocate(pool, count + 1, bytes, error);
  if (!steps)
    return KF_OUT_OF_MEMORY;
  for (int64_t i = 0; i < count; i++)
    kf_order_tuples(&ordered,
                    (const char *)work.sample.values + bytes * (i * work.sample.count / count),
                    steps + bytes * i);
  kf_order_tuples(&ordered, ordered.origin, steps + bytes * count);
  ordered.origin = steps + bytes * count;
  work.sample = (kf_slab_steps){steps, (int)count};
  return try_sizes(&ordered, &work, best, error);
}

static kf_status choose(kf_slab *slab, const kf_snapshot *base, trial work, kf_pool *pool,
                        kf_error *error) {
  KF_TRY(KF_FROM_POOL(pool, work.scratch,
                      (int64_t)kf_smaller(LARGEST_TILE, slab->tuples) * slab->components *
                          MOST_TRIED_STEPS,
                      error));
  choice numbered, along_curve;
  KF_TRY(try_sizes(slab, &work, &numbered, error));
  slab->tile_tuples = numbered.tile_tuples;
  kf_slab ordered = *slab;
  KF_TRY(find_order(slab, base, pool, &ordered.order, error));
  if (!ordered.order)
    return KF_OK;
  KF_TRY(try_order(ordered, work, pool, &along_curve, error));
  if (along_curve.cost + COST_OF_SCATTER * COST_OF_A_PLACE >= COST_OF_SCATTER * numbered.cost)
    return KF_OK;
  slab->tile_tuples = along_curve.tile_tuples;
  int32_t *order;
  KF_TRY(KF_NEW(order, slab->tuples, error));
  return kf_adopt_order(slab, memcpy(order, ordered.order, sizeof *order * (size_t)slab->tuples),
                        error);
}

kf_status kf_choose_tiles(kf_slab *slab, const kf_snapshot *base, kf_slab_steps sample,
                          int step_count, double unit, kf_error *error) {
  if (slab->tuples <= KF_SMALLEST_TILE)
    return KF_OK;
  kf_pool pool = {};
  const kf_status status =
      choose(slab, base, (trial){sample, step_count, unit, nullptr}, &pool, error);
  kf_pool_free(&pool);
  return status;
}
