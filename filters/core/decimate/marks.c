/* What the input says must stay: seams, the region of interest, and the materials. */
#include "base/memory.h"
#include "base/sort.h"
#include "decimate/fabric.h"
#include "mesh/cells.h"

#include <stdlib.h>

enum { DUPLICATE_CELL = 1 }; /* VTK's ghost flag */
static constexpr double LEAST_WEIGHT = 1e-3;

static void lock_around(kf_fabric *fabric, int32_t node, kf_obstacle reason) {
  for (int32_t i = fabric->first_listed[node]; i < fabric->first_listed[node + 1]; i++)
    for (int corner = 0; corner < 4; corner++)
      kf_lock(fabric, fabric->cells[fabric->listed_cells[i]].vertices[corner], reason);
}

/* Blocks and baffles repeat points, and either order of the nodes puts those side by side. */
static void lock_repeated_points(kf_fabric *fabric) {
  const kf_node *nodes = fabric->mesh->view.nodes;
  for (int32_t node = 0, previous = KF_NONE; node < fabric->vertex_count; node++) {
    if (!kf_is_used(fabric, node))
      continue;
    if (previous != KF_NONE && kf_nodes_coincide(nodes[node], nodes[previous])) {
      kf_lock(fabric, previous, KF_IS_ON_SEAM);
      kf_lock(fabric, node, KF_IS_ON_SEAM);
    }
    previous = node;
  }
}

/* Returns whether there are any ghost cells. */
static bool mark_ghost_points(const kf_block *block, bool *is_shared) {
  bool has_ghosts = false;
  for (int64_t cell = 0; block->ghosts && cell < block->cell_count; cell++) {
    if (!(block->ghosts[cell] & DUPLICATE_CELL))
      continue;
    has_ghosts = true;
    int64_t corners[8] = {};
    if (kf_is_grid(block))
      kf_grid_cell_points(block, cell, corners);
    for (int64_t i = kf_size_of_cell(block, cell) - 1; i >= 0; i--) {
      const int64_t point =
          kf_is_grid(block)
              ? corners[i % 8]
              : kf_integer_at(block->connectivity, kf_integer_at(block->offsets, cell) + i);
      if (point >= 0 && point < block->points.tuples)
        is_shared[point] = true;
    }
  }
  return has_ghosts;
}

kf_status kf_lock_seams(kf_fabric *fabric, const kf_input *input, kf_error *error) {
  lock_repeated_points(fabric);
  fabric->locks_boundary = fabric->options.has_foreign_blocks;
  bool *is_shared;
  KF_TRY(KF_NEW_ZEROED(is_shared, fabric->vertex_count, error));
  int64_t first = 0;
  for (int b = 0; b < input->block_count; first += input->blocks[b++].points.tuples) {
    /* Without ghost cells, any boundary point of a piece may be another piece's too. */
    if (!mark_ghost_points(&input->blocks[b], is_shared + first) && fabric->options.is_piece)
      fabric->locks_boundary = true;
  }
  for (int32_t node = 0; node < fabric->vertex_count; node++)
    if (is_shared[kf_point_of_node(fabric, node)])
      kf_lock(fabric, node, KF_IS_ON_SEAM);
  free(is_shared);
  return KF_OK;
}

static kf_status take_weights(kf_fabric *fabric, const kf_decimation_step *step, kf_error *error) {
  const kf_array weights = step->weights, region = step->region;
  if (weights.data && (weights.components != 1 || weights.tuples < fabric->vertex_count))
    return KF_FAIL(error, KF_BAD_INPUT, "WeightArray must have one number for each point.");
  if (region.data && !(step->region_weight >= 1))
    return KF_FAIL(error, KF_BAD_INPUT, "RegionWeight must be at least 1.");
  for (int32_t node = 0; node < fabric->vertex_count; node++) {
    const int32_t point = kf_point_of_node(fabric, node);
    double weight = weights.data && kf_is_used(fabric, node) ? kf_real_at(weights, point) : 1;
    if (!(weight >= 0))
      return KF_FAIL(error, KF_BAD_INPUT,
                     "WeightArray has %g at point %d, but weights must be 0 or more.", weight,
                     point);
    weight = kf_larger(weight, LEAST_WEIGHT);
    if (region.data && kf_real_at(region, point) <= 0)
      weight = step->region_weight < KF_UNTOUCHED_WEIGHT ? weight * step->region_weight : INFINITY;
    weight = kf_smaller(weight, KF_UNTOUCHED_WEIGHT);
    if (weight == KF_UNTOUCHED_WEIGHT && fabric->weights[node] < weight)
      lock_around(fabric, node, KF_IS_OF_INTEREST);
    fabric->weights[node] = (float)kf_larger(weight, fabric->weights[node]);
  }
  return KF_OK;
}

static uint64_t mix_labels(uint64_t hash, kf_array labels, int64_t cell) {
  for (int64_t i = cell * labels.components; i < (cell + 1) * labels.components; i++) {
    uint64_t bits = 0;
    if (kf_holds_integers(labels)) {
      bits = (uint64_t)kf_integer_at(labels, i);
    } else {
      const double value = kf_real_at(labels, i) + 0.0; /* no negative zero */
      memcpy(&bits, &value, sizeof bits);
    }
    hash = kf_scramble(hash ^ bits);
  }
  return hash;
}

static kf_status are_ids(kf_array labels, int64_t cells, bool *result, kf_error *error) {
  uint64_t *keys;
  KF_TRY(KF_NEW(keys, 2 * cells, error));
  for (int64_t cell = 0; cell < cells; cell++)
    keys[cells + cell] = mix_labels(0, labels, cell);
  const kf_status status = kf_sort_by_key(keys + cells, keys, cells, error);
  int64_t changes = 0;
  for (int64_t i = 1; status == KF_OK && i < cells; i++)
    changes += keys[i] >> 32 != keys[i - 1] >> 32;
  *result = 2 * changes > cells;
  free(keys);
  return status;
}

static kf_status take_labels(kf_fabric *fabric, kf_labels labels, kf_error *error) {
  const int64_t cells = fabric->input_cell_count;
  if (labels.values.tuples < cells)
    return KF_FAIL(error, KF_BAD_INPUT, "An array of labels has %lld values for %lld cells.",
                   (long long)labels.values.tuples, (long long)cells);
  bool is_ignored = false;
  if (labels.may_be_ids)
    KF_TRY(are_ids(labels.values, cells, &is_ignored, error));
  if (is_ignored)
    return KF_OK;
  if (!fabric->materials) {
    KF_TRY(KF_FROM_POOL(&fabric->pool, fabric->materials, cells, error));
    memset(fabric->materials, 0, sizeof *fabric->materials * (size_t)cells);
  }
  for (int64_t cell = 0; cell < cells; cell++)
    fabric->materials[cell] = mix_labels(fabric->materials[cell], labels.values, cell);
  return KF_OK;
}

kf_status kf_take_marks(kf_fabric *fabric, const kf_decimation_step *step, kf_error *error) {
  for (int i = 0; i < step->label_count; i++)
    KF_TRY(take_labels(fabric, step->labels[i], error));
  return take_weights(fabric, step, error);
}
