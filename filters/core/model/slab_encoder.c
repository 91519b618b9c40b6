#include "model/slab_encoder.h"

#include "base/memory.h"
#include "base/pool.h"
#include "device/cpu_spline.h"
#include "model/patches.h"

#include <stdlib.h>

/* Errors up to this many bounds are rare enough to be cheaper as patches than as further modes. */
static constexpr double WORTH_MODES = 1.25;

typedef struct {
  const kf_slab *slab;
  kf_slab_steps truth;
  const double *times;
  double bound;
  kf_pool pool;
  kf_bytes words;
  int32_t *codes[KF_LONGEST_WINDOW]; /* by step; null if it needs no patch */
  /* For the present tile. */
  int tile;
  kf_tile_motion motion;
  kf_row_table rows;
  float *fitted, *weights, *row; /* the first two by step and mode */
  void *rebuilt;
  bool fails[KF_LONGEST_WINDOW];
} encoder;

static kf_status make_rows(const kf_slab *slab, int count, kf_pool *pool, kf_row_table *rows,
                           kf_error *error) {
  *rows = (kf_row_table){nullptr, count, (int)kf_tile_range(slab, 0).end, slab->components};
  return KF_FROM_POOL(pool, rows->values, (int64_t)count * kf_row_length(*rows), error);
}

static bool fill_tile(const kf_slab *slab, kf_slab_steps steps, int tile, double bound,
                      kf_row_table *rows) {
  const kf_range tuples = kf_tile_range(slab, tile);
  rows->tuples = (int)(tuples.end - tuples.begin);
  return kf_fill_rows(slab, steps, tuples, bound, *rows);
}

kf_status kf_learn_shared_modes(kf_slab *slab, kf_slab_steps probes, double bound,
                                kf_error *error) {
  KF_TRY(KF_NEW_ZEROED(slab->shared, kf_tile_count(slab), error));
  kf_pool pool = {};
  kf_row_table rows;
  kf_status status = make_rows(slab, probes.count, &pool, &rows, error);
  for (int tile = 0; tile < kf_tile_count(slab) && status == KF_OK; tile++) {
    fill_tile(slab, probes, tile, bound, &rows);
    status = kf_find_modes(rows, &slab->shared[tile], error);
  }
  kf_pool_free(&pool);
  return status;
}

static kf_status list_basis(const kf_slab *slab, kf_bytes *words, kf_error *error) {
  KF_TRY(kf_put_word(words, slab->tile_tuples, error));
  KF_TRY(kf_put_word(words, slab->order != nullptr, error));
  if (slab->order) {
    int32_t *sequence = kf_begin_sequence(words, slab->tuples, error);
    if (!sequence)
      return KF_OUT_OF_MEMORY;
    memcpy(sequence, slab->order, sizeof *sequence * (size_t)slab->tuples);
    kf_end_sequence(sequence, slab->tuples);
  }
  for (int tile = 0; tile < kf_tile_count(slab); tile++) {
    const kf_range tuples = kf_tile_range(slab, tile);
    KF_TRY(kf_put_modes(kf_shared_modes(slab, tile), (int)(tuples.end - tuples.begin),
                        slab->components, words, error));
  }
  return KF_OK;
}

kf_status kf_encode_basis(const kf_slab *slab, kf_bytes *frame, kf_error *error) {
  frame->size = 0;
  if (!slab->shared && !slab->order && slab->tile_tuples == KF_USUAL_TILE)
    return KF_OK;
  kf_bytes words = {};
  kf_status status = list_basis(slab, &words, error);
  if (status == KF_OK)
    status = kf_pack_words(words, frame, error);
  free(words.data);
  return status;
}

static const void *truth_at(const kf_slab *slab, kf_slab_steps truth, int64_t step, int64_t tuple) {
  return (const char *)truth.values + kf_slab_bytes(slab, step * slab->tuples + tuple);
}

static void rebuild(encoder *work, int step) {
  kf_rebuild_tile(work->slab, work->tile, &work->motion, work->bound,
                  work->weights + step * work->motion.curves.controls.components, work->row,
                  work->rebuilt);
}

/* Marks the steps that fail, and returns the worst error in bounds. It may stop at `enough`. */
static double measure_tile(encoder *work, double enough) {
  const kf_slab *slab = work->slab;
  kf_comparison comparison = {
      {slab->is_double, kf_row_length(work->rows), .values = {work->rebuilt}},
      nullptr,
      slab->components,
      false};
  kf_curve_weights_at(&work->motion.curves, 0, work->truth.count, work->weights);
  double worst = 0;
  for (int step = 0; step < work->truth.count && worst <= enough; step++) {
    rebuild(work, step);
    comparison.truth = truth_at(slab, work->truth, step, kf_tile_range(slab, work->tile).begin);
    kf_deviation found = {};
    kf_widest_spline_loops()->compare(&comparison, (kf_range){0, work->rows.tuples}, &found);
    const double error = sqrt(found.worst) / work->bound;
    work->fails[step] = error > 1;
    worst = kf_larger(error, worst);
  }
  return worst;
}

static kf_status fit_curves(encoder *work, kf_error *error) {
  const kf_modes *shared = kf_shared_modes(work->slab, work->tile), *own = &work->motion.own;
  const int rank = shared->rank + own->rank;
  float peaks[KF_MOST_CURVES];
  for (int k = 0; k < rank; k++)
    peaks[k] = k < shared->rank ? shared->peaks[k] : own->peaks[k - shared->rank];
  for (int step = 0; step < work->truth.count; step++)
    memcpy(work->weights + step * rank, work->fitted + step * KF_MOST_CURVES,
           sizeof(float) * (size_t)rank);
  return kf_fit_curves((kf_window_steps){work->times, work->truth.count}, rank, work->weights,
                       peaks, &work->motion.curves, error);
}

static void subtract_shared(encoder *work) {
  const kf_modes *shared = kf_shared_modes(work->slab, work->tile);
  for (int step = 0; step < work->truth.count; step++) {
    float opposites[KF_MOST_MODES];
    for (int k = 0; k < shared->rank; k++)
      opposites[k] = -work->fitted[step * KF_MOST_CURVES + k];
    kf_widest_model_loops()->add_modes(shared->values, kf_row_length(work->rows), shared->rank,
                                       opposites, kf_row_at(work->rows, step));
  }
}

/* The second half of the rows' memory holds the copy that finding modes uses up. */
static kf_status add_own_modes(encoder *work, kf_error *error) {
  subtract_shared(work);
  kf_row_table copy = work->rows;
  copy.values = kf_row_at(work->rows, work->rows.count);
  memcpy(copy.values, work->rows.values, sizeof(float) * (size_t)(copy.values - work->rows.values));
  KF_TRY(kf_find_modes(copy, &work->motion.own, error));
  KF_TRY(kf_fit_modes(&work->motion.own, work->rows,
                      work->fitted + kf_shared_modes(work->slab, work->tile)->rank, KF_MOST_CURVES,
                      error));
  return fit_curves(work, error);
}

static kf_status patch_step(encoder *work, int step, kf_range tuples, const void *rebuilt,
                            kf_error *error) {
  const kf_slab *slab = work->slab;
  if (!work->codes[step]) {
    const int64_t count = kf_slab_items(slab).count;
    KF_TRY(KF_FROM_POOL(&work->pool, work->codes[step], count, error));
    memset(work->codes[step], 0, sizeof(int32_t) * (size_t)count);
  }
  kf_find_codes(slab, (int)(tuples.end - tuples.begin), work->bound,
                truth_at(slab, work->truth, step, tuples.begin), rebuilt,
                work->codes[step] + tuples.begin * slab->components);
  return KF_OK;
}

static kf_status encode_tile(encoder *work, kf_error *error) {
  const kf_slab *slab = work->slab;
  kf_tile_motion *motion = &work->motion;
  kf_tile_motion_clear(motion);
  motion->is_never_negative = !fill_tile(slab, work->truth, work->tile, work->bound, &work->rows);
  KF_TRY(kf_fit_modes(kf_shared_modes(slab, work->tile), work->rows, work->fitted, KF_MOST_CURVES,
                      error));
  KF_TRY(fit_curves(work, error));
  if (measure_tile(work, WORTH_MODES) > WORTH_MODES) {
    KF_TRY(add_own_modes(work, error));
    measure_tile(work, INFINITY);
  }
  for (int step = 0; step < work->truth.count; step++) {
    if (!work->fails[step])
      continue;
    rebuild(work, step);
    KF_TRY(patch_step(work, step, kf_tile_range(slab, work->tile), work->rebuilt, error));
  }
  KF_TRY(kf_put_word(&work->words, motion->is_never_negative, error));
  KF_TRY(kf_put_modes(&motion->own, work->rows.tuples, slab->components, &work->words, error));
  return kf_put_curves(&motion->curves, &work->words, error);
}

static kf_status encode_tiles(encoder *work, kf_bytes *frame, kf_error *error) {
  const int steps = work->truth.count;
  KF_TRY(make_rows(work->slab, 2 * steps, &work->pool, &work->rows, error));
  work->rows.count = steps;
  KF_TRY(KF_FROM_POOL(&work->pool, work->fitted, steps * KF_MOST_CURVES, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->weights, steps * KF_MOST_CURVES, error));
  KF_TRY(KF_FROM_POOL(&work->pool, work->row, kf_row_length(work->rows), error));
  work->rebuilt =
      kf_pool_allocate(&work->pool, 1, kf_slab_bytes(work->slab, work->rows.tuples), error);
  if (!work->rebuilt)
    return KF_OUT_OF_MEMORY;
  KF_TRY(kf_append(&work->words, &work->bound, sizeof work->bound, error));
  for (; work->tile < kf_tile_count(work->slab); work->tile++)
    KF_TRY(encode_tile(work, error));
  return kf_pack_words(work->words, frame, error);
}

static kf_status encode(encoder *work, kf_bytes *frames, kf_error *error) {
  const kf_slab *slab = work->slab;
  frames[0].size = 0;
  if (work->bound > 0)
    KF_TRY(encode_tiles(work, &frames[0], error));
  for (int step = 0; step < work->truth.count; step++) {
    const void *truth = truth_at(slab, work->truth, step, 0);
    frames[1 + step].size = 0;
    if (work->bound == 0 && memcmp(truth, slab->origin, kf_slab_bytes(slab, slab->tuples)) != 0)
      KF_TRY(patch_step(work, step, (kf_range){0, slab->tuples}, slab->origin, error));
    if (work->codes[step])
      KF_TRY(kf_pack_patch(slab, work->bound, truth, work->codes[step], &frames[1 + step], error));
  }
  return KF_OK;
}

kf_status kf_encode_window(const kf_slab *slab, kf_slab_steps truth, const double *times,
                           double bound, kf_bytes *frames, kf_error *error) {
  encoder work = {.slab = slab, .truth = truth, .times = times, .bound = bound};
  const kf_status status = encode(&work, frames, error);
  kf_tile_motion_clear(&work.motion);
  free(work.words.data);
  kf_pool_free(&work.pool);
  return status;
}

kf_status kf_encode_plainly(const kf_slab *slab, kf_slab_steps truth, kf_bytes *frames,
                            kf_error *error) {
  frames[0].size = 0;
  for (int step = 0; step < truth.count; step++)
    KF_TRY(
        kf_compress(truth_at(slab, truth, step, 0), kf_slab_items(slab), &frames[1 + step], error));
  return KF_OK;
}
