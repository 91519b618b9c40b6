/* One step of a series: a skeleton, which is never blended, and channels, which may be. */
#ifndef KF_SPLINE_SNAPSHOT_H
#define KF_SPLINE_SNAPSHOT_H

#include "base/status.h"
#include "kernels/array.h"

typedef struct {
  kf_array offsets, connectivity; /* both absent for an empty list */
} kf_cell_list;

static inline int64_t kf_cells_in(const kf_cell_list *list) {
  return list->offsets.data && list->offsets.tuples > 0 ? list->offsets.tuples - 1 : 0;
}

enum { KF_CELL_LISTS = 4 };

/* One dataset of a composite. */
typedef struct {
  int64_t place; /* ascending, and the same at every step */
  uint64_t mesh; /* a hash of the cells and the points' number and ids */
  int64_t point_count, cell_count;
  kf_cell_list lists[KF_CELL_LISTS]; /* the cells, one list after another, if they are listed */
  kf_array point_ids;                /* may be absent */
} kf_piece;

typedef enum { KF_COORDINATES, KF_ON_POINTS, KF_ON_CELLS, KF_OF_GRID } kf_site;

/* A piece's share of a floating-point array. */
typedef struct {
  const char *name;
  int piece; /* ascending */
  kf_site site;
  bool is_double;
  int components;
  int64_t tuples;
} kf_channel;

/* The caller makes these, and keeps whatever else is held between steps behind them. */
typedef struct kf_skeleton {
  const kf_piece *pieces;
  const kf_channel *channels;
  int piece_count, channel_count;
  uint64_t layout; /* a hash of the pieces and channels */
  size_t bytes;    /* that it does not share with an earlier one */
  int references;
  void (*destroy)(struct kf_skeleton *);
} kf_skeleton;

typedef struct {
  kf_skeleton *skeleton;
  bool is_lent; /* otherwise the values are those of base/values.h */
  int references;
  struct {
    void *values;
    bool has_negatives; /* known only for a step that the series keeps */
  } channels[];
} kf_snapshot;

static inline int64_t kf_value_count(const kf_channel *channel) {
  return channel->tuples * channel->components;
}

static inline size_t kf_channel_bytes(const kf_channel *channel) {
  return (size_t)kf_value_count(channel) * (channel->is_double ? sizeof(double) : sizeof(float));
}

kf_skeleton *kf_skeleton_retain(kf_skeleton *skeleton);
void kf_skeleton_release(kf_skeleton *skeleton); /* takes null too */

/* With one reference, and null values. It retains the skeleton. */
kf_status kf_snapshot_create(kf_skeleton *skeleton, kf_snapshot **snapshot, kf_error *error);
kf_snapshot *kf_snapshot_retain(kf_snapshot *snapshot);
void kf_snapshot_release(kf_snapshot *snapshot); /* takes null too */

#endif
