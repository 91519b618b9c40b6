#include "mesh/solid.h"

#include "mesh/cells.h"
#include "mesh/extrude.h"

int kf_dimension_of_block(const kf_block *block) {
  int dimension = 0;
  for (int64_t cell = 0; cell < block->cell_count && dimension < 3; cell++) {
    const int own = kf_dimension_of_type(kf_type_of_cell(block, cell));
    dimension = own > dimension ? own : dimension;
  }
  return dimension;
}

kf_status kf_check_cell_count(const kf_block *block, kf_error *error) {
  if (!kf_is_grid(block) && block->offsets.tuples <= block->cell_count)
    return KF_FAIL(error, KF_BAD_INPUT, "The input has more cell types than cells.");
  return KF_OK;
}

kf_status kf_check_block(const kf_block *block, const kf_block *first, kf_error *error) {
  const kf_array values = block->velocity.values;
  const long long needed = block->velocity.on_cells ? block->cell_count : block->points.tuples;
  KF_TRY(kf_check_cell_count(block, error));
  if (values.components < 2 || values.components > 3)
    return KF_FAIL(error, KF_BAD_INPUT, "The velocity must have 2 or 3 components, not %d.",
                   values.components);
  if (values.tuples < needed)
    return KF_FAIL(error, KF_BAD_INPUT, "The velocity has %lld values for %lld %s.",
                   (long long)values.tuples, needed, block->velocity.on_cells ? "cells" : "points");
  if (block->velocity.on_cells != first->velocity.on_cells)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "The velocity is on points in one block and on cells in another.");
  return KF_OK;
}

kf_status kf_make_solid(const kf_input *input, kf_solid *solid, kf_error *error) {
  *solid = (kf_solid){.input = {.sampled_count = input->sampled_count}};
  kf_block *blocks = kf_pool_allocate(&solid->pool, input->block_count, sizeof *blocks, error);
  if (!blocks)
    return KF_OUT_OF_MEMORY;
  int highest = 2, count = 0;
  for (int b = 0; b < input->block_count; b++) {
    const int dimension = kf_dimension_of_block(&input->blocks[b]);
    count = dimension > highest ? 0 : count;
    highest = dimension > highest ? dimension : highest;
    if (dimension == highest)
      blocks[count++] = input->blocks[b];
  }
  if (count == 0)
    return KF_FAIL(error, KF_BAD_INPUT, "The input has no cells with a volume or an area.");
  for (int b = 0; b < count; b++)
    KF_TRY(kf_check_block(&blocks[b], blocks, error));
  solid->input.blocks = blocks;
  solid->input.block_count = count;
  solid->input.whole = highest == 3 ? input->whole : nullptr;
  return highest == 3 ? KF_OK
                      : kf_extrude(blocks, count, input->sampled_count, &solid->pool, error);
}
