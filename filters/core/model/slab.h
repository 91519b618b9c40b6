/* A slab is a stretch of one channel's tuples, coded on its own. Its tiles are the parts of the
   mesh that share modes. This is what the encoder and the decoder both hold of it, and the one
   place where values are rebuilt. */
#ifndef KF_MODEL_SLAB_H
#define KF_MODEL_SLAB_H

#include "base/parts.h"
#include "model/curves.h"
#include "model/loops.h"
#include "spline/snapshot.h"

enum {
  KF_SLAB_TUPLES = 16384,
  KF_SMALLEST_TILE = 256,
  KF_USUAL_TILE = 1024,
  KF_MOST_TILES = KF_SLAB_TUPLES / KF_SMALLEST_TILE,
  KF_MOST_COMPONENTS = 1024
};

/* A tile through one window. Starts zeroed. */
typedef struct {
  bool is_never_negative;
  kf_modes own;     /* for what the shared modes miss */
  kf_curves curves; /* of the shared modes, then of its own */
} kf_tile_motion;

typedef struct {
  int channel;
  int64_t first; /* tuple of the channel */
  int tuples, components;
  bool is_double;
  int tile_tuples;
  int32_t *order;   /* the tuple at each place of the tiles; null if that is the place itself */
  void *origin;     /* the act's first step, in that order */
  kf_modes *shared; /* by tile, for the whole act; null if there are none */
} kf_slab;

static inline int64_t kf_slabs_in(const kf_channel *channel) {
  return (channel->tuples + KF_SLAB_TUPLES - 1) / KF_SLAB_TUPLES;
}

/* With usual tiles, and no origin yet. */
kf_slab kf_slab_of(const kf_channel *channels, int channel, int64_t index);
void kf_slab_clear(kf_slab *slab);
void kf_drop_shared_modes(kf_slab *slab);

static inline size_t kf_slab_bytes(const kf_slab *slab, int64_t tuples) {
  return (size_t)(tuples * slab->components) * (slab->is_double ? sizeof(double) : sizeof(float));
}

/* How all of one step's values are packed. */
kf_items kf_slab_items(const kf_slab *slab);

static inline int kf_tile_count(const kf_slab *slab) {
  return (slab->tuples + slab->tile_tuples - 1) / slab->tile_tuples;
}

kf_range kf_tile_range(const kf_slab *slab, int tile);
const kf_modes *kf_shared_modes(const kf_slab *slab, int tile);
kf_scaling kf_scaling_of(const kf_slab *slab, kf_range tuples, double unit);

/* Between the channel's order and the tiles'. */
void kf_order_tuples(const kf_slab *slab, const void *from, void *to);
void kf_restore_tuples(const kf_slab *slab, const void *from, void *to);

/* Takes over the order, and puts the origin in it. */
kf_status kf_adopt_order(kf_slab *slab, int32_t *order, kf_error *error);

/* `row` is scratch for the tile's values, and `values` starts at the tile. */
void kf_rebuild_tile(const kf_slab *slab, int tile, const kf_tile_motion *motion, double unit,
                     const float *weights, float *row, void *values);

void kf_tile_motion_clear(kf_tile_motion *motion);

#endif
