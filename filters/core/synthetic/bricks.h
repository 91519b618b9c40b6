/* A synthetic structure is a few lattices of points, the bricks. Along the first axis of a brick
   everything is linear, so a case need only give the ends of each row. */
#ifndef KF_SYNTHETIC_BRICKS_H
#define KF_SYNTHETIC_BRICKS_H

#include "kernels/point.h"

typedef struct {
  kf_point rest, moved;
  double stress; /* in MPa; its size is what users get */
} kf_row_end;

/* The cells of a brick from `first` up to `end` along its second and third axes. */
typedef struct {
  int first[2], end[2];
} kf_cell_range;

typedef struct {
  double duration;
  int brick_count;
  double proportions[3]; /* of the numbers of cells along a brick's axes */
  /* What depends on the time alone. */
  void (*prepare)(int brick, double time, double *state);
  /* The layer is at `height`, from 0 to 1 on the third axis. It gives both ends of the first row,
     then of the last; the rows between are linear too. */
  void (*place_layer)(int brick, const double *state, double height, kf_row_end corners[4]);
  kf_cell_range (*whole_cells)(int brick, double time, kf_cell_range all);
} kf_structure_model;

enum { KF_MOST_BRICKS = 64, KF_BRICK_STATE = 24 };

extern const kf_structure_model kf_bridge, kf_tower;

/* A fixed number in [0, 1) for each pair. */
static inline double kf_dice(int a, int b) {
  uint64_t bits = ((uint64_t)a * 7919 + (uint64_t)b + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 31) * 0xd1b54a32d192ed03U;
  return (double)((bits ^ bits >> 29) >> 11) * 0x1p-53;
}

#endif
