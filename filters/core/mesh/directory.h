/* Points and cells are numbered through all blocks. A directory finds the block of such a number.
 */
#ifndef KF_MESH_DIRECTORY_H
#define KF_MESH_DIRECTORY_H

#include "mesh/bounds.h"

enum { KF_DIRECTORY_ENTRIES = 512 };

/* Entry e stands for `stride` blocks, so that any number of them fits without an allocation. */
typedef struct {
  const kf_block *blocks;
  int stride, count;
  int64_t first_point[KF_DIRECTORY_ENTRIES], first_cell[KF_DIRECTORY_ENTRIES];
} kf_directory;

static inline void kf_directory_init(kf_directory *directory, const kf_input *input) {
  directory->blocks = input->blocks;
  directory->stride = input->block_count / KF_DIRECTORY_ENTRIES + 1;
  directory->count = 0;
  int64_t points = 0, cells = 0;
  for (int b = 0; b < input->block_count; b++) {
    if (b % directory->stride == 0) {
      directory->first_point[directory->count] = points;
      directory->first_cell[directory->count++] = cells;
    }
    points += input->blocks[b].points.tuples;
    cells += input->blocks[b].cell_count;
  }
}

static inline const kf_block *kf_look_up(const kf_directory *directory, const int64_t *firsts,
                                         int64_t *number) {
  int64_t entry = 0;
  for (int count = directory->count; count > 1; count -= count / 2)
    entry += firsts[entry + count / 2] <= *number ? count / 2 : 0;
  *number -= entry > 0 ? firsts[entry] : 0;
  return directory->blocks + entry * directory->stride;
}

/* These two turn the number into one within the block that they return. */
static inline const kf_block *kf_block_of_point(const kf_directory *directory, int64_t *point) {
  const kf_block *block = kf_look_up(directory, directory->first_point, point);
  while (*point >= block->points.tuples)
    *point -= block++->points.tuples;
  return block;
}

static inline const kf_block *kf_block_of_cell(const kf_directory *directory, int64_t *cell) {
  const kf_block *block = kf_look_up(directory, directory->first_cell, cell);
  while (*cell >= block->cell_count)
    *cell -= block++->cell_count;
  return block;
}

static inline kf_point kf_input_point(const kf_directory *directory, int64_t point) {
  const kf_block *block = kf_block_of_point(directory, &point);
  return kf_vector_at(block->points, point);
}

#endif
