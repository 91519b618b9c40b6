#include "model/slab_decoder.h"

#include "base/memory.h"
#include "model/patches.h"

#include <stdlib.h>

kf_status kf_read_origin(kf_slab *slab, kf_span frame, kf_error *error) {
  if (!(slab->origin = kf_allocate(1, kf_slab_bytes(slab, slab->tuples), error)))
    return KF_OUT_OF_MEMORY;
  return kf_decompress(frame, kf_slab_items(slab), slab->origin, error);
}

/* More than any basis or window has. */
static int64_t most_words(const kf_slab *slab) {
  return (int64_t)(KF_MOST_MODES + 2) * (slab->tuples + KF_MOST_TILES) * slab->components +
         (int64_t)KF_MOST_TILES * (KF_MOST_CURVES + 1) * (KF_LONGEST_WINDOW + 2);
}

static kf_status take_order(kf_slab *slab, kf_word_reader *reader, kf_error *error) {
  bool is_taken[KF_SLAB_TUPLES] = {false};
  int32_t *sequence, *order;
  KF_TRY(kf_take_sequence(reader, slab->tuples, &sequence, error));
  for (int place = 0; place < slab->tuples; place++) {
    if (sequence[place] < 0 || sequence[place] >= slab->tuples || is_taken[sequence[place]])
      return KF_DAMAGED(error, "an order of tuples is not one");
    is_taken[sequence[place]] = true;
  }
  if (slab->order) /* from an attempt that failed later */
    return KF_OK;
  KF_TRY(KF_NEW(order, slab->tuples, error));
  return kf_adopt_order(slab, memcpy(order, sequence, sizeof *order * (size_t)slab->tuples), error);
}

static kf_status take_modes(const kf_slab *slab, int tile, kf_word_reader *reader, kf_modes *modes,
                            kf_error *error) {
  const kf_range tuples = kf_tile_range(slab, tile);
  return kf_take_modes(reader, (int)(tuples.end - tuples.begin), slab->components, modes, error);
}

static kf_status take_basis(kf_slab *slab, kf_span frame, kf_word_reader *reader, kf_error *error) {
  int has_order;
  kf_drop_shared_modes(slab);
  KF_TRY(kf_unpack_words(frame, most_words(slab), reader, error));
  KF_TRY(kf_take_word(reader, KF_SMALLEST_TILE, KF_SLAB_TUPLES, &slab->tile_tuples, error));
  KF_TRY(kf_take_word(reader, 0, 1, &has_order, error));
  if (has_order)
    KF_TRY(take_order(slab, reader, error));
  KF_TRY(KF_NEW_ZEROED(slab->shared, kf_tile_count(slab), error));
  for (int tile = 0; tile < kf_tile_count(slab); tile++)
    KF_TRY(take_modes(slab, tile, reader, &slab->shared[tile], error));
  return KF_OK;
}

kf_status kf_read_basis(kf_slab *slab, kf_span frame, kf_error *error) {
  kf_word_reader reader = {};
  const kf_status status = frame.size > 0 ? take_basis(slab, frame, &reader, error) : KF_OK;
  free(reader.words);
  return status;
}

static kf_status take_window(const kf_slab *slab, kf_word_reader *reader, kf_window_steps steps,
                             kf_slab_window *window, kf_error *error) {
  KF_TRY(kf_take_double(reader, &window->unit, error));
  KF_TRY(KF_NEW_ZEROED(window->tiles, kf_tile_count(slab), error));
  for (int tile = 0, is_never_negative; tile < kf_tile_count(slab); tile++) {
    kf_tile_motion *motion = &window->tiles[tile];
    KF_TRY(kf_take_word(reader, 0, 1, &is_never_negative, error));
    motion->is_never_negative = is_never_negative;
    KF_TRY(take_modes(slab, tile, reader, &motion->own, error));
    KF_TRY(kf_take_curves(reader, steps, kf_shared_modes(slab, tile)->rank + motion->own.rank,
                          &motion->curves, error));
  }
  return KF_OK;
}

kf_status kf_read_window(const kf_slab *slab, kf_span frame, kf_window_steps steps,
                         kf_slab_window *window, kf_error *error) {
  kf_slab_window_clear(slab, window);
  if (frame.size == 0)
    return KF_OK;
  kf_word_reader reader = {};
  kf_status status = kf_unpack_words(frame, most_words(slab), &reader, error);
  if (status == KF_OK)
    status = take_window(slab, &reader, steps, window, error);
  free(reader.words);
  return status;
}

void kf_slab_window_clear(const kf_slab *slab, kf_slab_window *window) {
  for (int tile = 0; window->tiles && tile < kf_tile_count(slab); tile++)
    kf_tile_motion_clear(&window->tiles[tile]);
  free(window->tiles);
  *window = (kf_slab_window){};
}

static kf_status rebuild_in_order(const kf_slab *slab, const kf_slab_window *window, int step,
                                  kf_span patch, char *values, kf_error *error) {
  float weights[KF_MOST_CURVES], *row;
  KF_TRY(KF_NEW(row, kf_tile_range(slab, 0).end * slab->components, error));
  if (!window->tiles)
    memcpy(values, slab->origin, kf_slab_bytes(slab, slab->tuples));
  for (int tile = 0; window->tiles && tile < kf_tile_count(slab); tile++) {
    kf_curve_weights_at(&window->tiles[tile].curves, step, 1, weights);
    kf_rebuild_tile(slab, tile, &window->tiles[tile], window->unit, weights, row,
                    values + kf_slab_bytes(slab, kf_tile_range(slab, tile).begin));
  }
  free(row);
  return patch.size > 0 ? kf_apply_patch(slab, patch, values, error) : KF_OK;
}

kf_status kf_rebuild_slab(const kf_slab *slab, const kf_slab_window *window, int step,
                          kf_span patch, void *values, kf_error *error) {
  if (!slab->order)
    return rebuild_in_order(slab, window, step, patch, values, error);
  char *ordered;
  KF_TRY(KF_NEW(ordered, (int64_t)kf_slab_bytes(slab, slab->tuples), error));
  const kf_status status = rebuild_in_order(slab, window, step, patch, ordered, error);
  if (status == KF_OK)
    kf_restore_tuples(slab, ordered, values);
  free(ordered);
  return status;
}
