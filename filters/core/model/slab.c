#include "model/slab.h"

#include "base/memory.h"
#include "device/cpu_spline.h"

#include <stdlib.h>

kf_slab kf_slab_of(const kf_channel *channels, int channel, int64_t index) {
  const kf_range tuples =
      kf_task_from(index * KF_SLAB_TUPLES, KF_SLAB_TUPLES, channels[channel].tuples);
  return (kf_slab){.channel = channel,
                   .first = tuples.begin,
                   .tuples = (int)(tuples.end - tuples.begin),
                   .components = channels[channel].components,
                   .is_double = channels[channel].is_double,
                   .tile_tuples = KF_USUAL_TILE};
}

void kf_drop_shared_modes(kf_slab *slab) {
  for (int tile = 0; slab->shared && tile < kf_tile_count(slab); tile++)
    kf_modes_clear(&slab->shared[tile]);
  free(slab->shared);
  slab->shared = nullptr;
}

void kf_slab_clear(kf_slab *slab) {
  kf_drop_shared_modes(slab);
  free(slab->order);
  free(slab->origin);
  slab->origin = slab->order = nullptr;
  slab->tile_tuples = KF_USUAL_TILE;
}

kf_items kf_slab_items(const kf_slab *slab) {
  return (kf_items){(int64_t)slab->tuples * slab->components,
                    slab->is_double ? sizeof(double) : sizeof(float), slab->components};
}

kf_range kf_tile_range(const kf_slab *slab, int tile) {
  return kf_task_from((int64_t)tile * slab->tile_tuples, slab->tile_tuples, slab->tuples);
}

const kf_modes *kf_shared_modes(const kf_slab *slab, int tile) {
  static const kf_modes none = {};
  return slab->shared ? &slab->shared[tile] : &none;
}

kf_scaling kf_scaling_of(const kf_slab *slab, kf_range tuples, double unit) {
  return (kf_scaling){slab->is_double, (int)(tuples.end - tuples.begin) * slab->components,
                      (const char *)slab->origin + kf_slab_bytes(slab, tuples.begin), unit};
}

static void move_tuples(const kf_slab *slab, bool restores, const uint32_t *from, uint32_t *to) {
  const int64_t words = (int64_t)(kf_slab_bytes(slab, 1) / sizeof *from);
  for (int64_t place = 0; place < slab->tuples; place++) {
    const int64_t tuple = slab->order[place];
    for (int64_t i = 0; i < words; i++)
      memcpy(&to[(restores ? tuple : place) * words + i],
             &from[(restores ? place : tuple) * words + i], sizeof *to);
  }
}

void kf_order_tuples(const kf_slab *slab, const void *from, void *to) {
  move_tuples(slab, false, from, to);
}

void kf_restore_tuples(const kf_slab *slab, const void *from, void *to) {
  move_tuples(slab, true, from, to);
}

kf_status kf_adopt_order(kf_slab *slab, int32_t *order, kf_error *error) {
  void *ordered = kf_allocate(1, kf_slab_bytes(slab, slab->tuples), error);
  if (!ordered) {
    free(order);
    return KF_OUT_OF_MEMORY;
  }
  slab->order = order;
  kf_order_tuples(slab, slab->origin, ordered);
  free(slab->origin);
  slab->origin = ordered;
  return KF_OK;
}

void kf_rebuild_tile(const kf_slab *slab, int tile, const kf_tile_motion *motion, double unit,
                     const float *weights, float *row, void *values) {
  const kf_model_loops *loops = kf_widest_model_loops();
  const kf_modes *shared = kf_shared_modes(slab, tile);
  const kf_scaling scaling = kf_scaling_of(slab, kf_tile_range(slab, tile), unit);
  memset(row, 0, sizeof *row * (size_t)scaling.count);
  loops->add_modes(shared->values, scaling.count, shared->rank, weights, row);
  loops->add_modes(motion->own.values, scaling.count, motion->own.rank, weights + shared->rank,
                   row);
  loops->from_row(&scaling, row, motion->is_never_negative ? 0 : -INFINITY, values);
}

void kf_tile_motion_clear(kf_tile_motion *motion) {
  kf_modes_clear(&motion->own);
  kf_curves_clear(&motion->curves);
}
