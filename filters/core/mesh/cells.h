/* Reads the cells of a block, whether they are listed or implied by a grid. */
#ifndef KF_MESH_CELLS_H
#define KF_MESH_CELLS_H

#include "kernels/portable.h"
#include "mesh/input.h"

KF_INLINE bool kf_is_grid(const kf_block *block) { return block->dimensions[0] > 0; }

KF_INLINE int kf_grid_rank(const kf_block *block) {
  return (block->dimensions[0] > 1) + (block->dimensions[1] > 1) + (block->dimensions[2] > 1);
}

/* Ghost and blanked cells count as empty. */
KF_INLINE int kf_type_of_cell(const kf_block *block, int64_t cell) {
  if (block->ghosts && block->ghosts[cell] & KF_SKIPPED_GHOSTS)
    return KF_EMPTY_CELL;
  if (block->cell_types)
    return block->cell_types[cell];
  if (!kf_is_grid(block))
    return KF_POLYGON;
  return kf_grid_rank(block) == 3 ? KF_VOXEL : kf_grid_rank(block) == 2 ? KF_PIXEL : KF_EMPTY_CELL;
}

/* Anything unknown counts as solid, so that it is reported rather than dropped. */
KF_INLINE int kf_dimension_of_type(int type) {
  if (type < KF_TRIANGLE || type == 21 || type == 35 || type == 68 || type == 75)
    return 1;
  const bool is_flat = type < KF_TETRAHEDRON || type == 22 || type == 23 || type == 28 ||
                       type == 30 || type == 34 || type == 36 || type == 69 || type == 70 ||
                       type == 76 || type == 77;
  return is_flat ? 2 : 3;
}

/* -1 if the offsets are corrupt. */
KF_INLINE int64_t kf_size_of_cell(const kf_block *block, int64_t cell) {
  if (kf_is_grid(block))
    return 1 << kf_grid_rank(block);
  const int64_t first = kf_integer_at(block->offsets, cell);
  const int64_t end = kf_integer_at(block->offsets, cell + 1);
  return first < 0 || end > block->connectivity.tuples || end < first ? -1 : end - first;
}

KF_INLINE void kf_grid_cell_points(const kf_block *block, int64_t cell, int64_t ids[8]) {
  int64_t stride = 1;
  int count = 1;
  ids[0] = 0;
  for (int axis = 0; axis < 3; stride *= block->dimensions[axis++]) {
    const int64_t cells = block->dimensions[axis] - 1;
    for (int i = 0; cells > 0 && i < count; i++) {
      ids[i] += cell % cells * stride;
      ids[count + i] = ids[i] + stride;
    }
    count *= cells > 0 ? 2 : 1;
    cell /= cells > 0 ? cells : 1;
  }
}

/* For cells of any size. The count is negative if the offsets are corrupt. */
typedef struct {
  int64_t count, first, of_grid[8];
} kf_cell_points;

KF_INLINE kf_cell_points kf_points_of_cell(const kf_block *block, int64_t cell) {
  kf_cell_points points = {.count = kf_size_of_cell(block, cell)};
  if (kf_is_grid(block))
    kf_grid_cell_points(block, cell, points.of_grid);
  else
    points.first = kf_integer_at(block->offsets, cell);
  return points;
}

KF_INLINE int64_t kf_point_of_cell(const kf_block *block, const kf_cell_points *points,
                                   int64_t index) {
  return kf_is_grid(block) ? points->of_grid[index]
                           : kf_integer_at(block->connectivity, points->first + index);
}

/* Reads the first `count` ids, which the cell must have. False if one is out of range. */
KF_INLINE bool kf_read_cell(const kf_block *block, int64_t cell, int count, int64_t *ids) {
  if (kf_is_grid(block)) {
    int64_t all[8] = {};
    kf_grid_cell_points(block, cell, all);
    memcpy(ids, all, sizeof *ids * (size_t)(count < 8 ? count : 8));
  } else {
    const int64_t first = kf_integer_at(block->offsets, cell);
    KF_UNROLL
    for (int i = 0; i < count; i++)
      ids[i] = kf_integer_at(block->connectivity, first + i);
  }
  bool is_in_range = true;
  KF_UNROLL
  for (int i = 0; i < count; i++)
    is_in_range &= (uint64_t)ids[i] < (uint64_t)block->points.tuples;
  return is_in_range;
}

#endif
