#include "mesh/fingerprint.h"

#include "base/hash.h"

static uint64_t hash_array(uint64_t hash, kf_array array) {
  return kf_hash(hash + array.type, array.data, array.data ? kf_array_bytes(array) : 0);
}

static uint64_t hash_cells(uint64_t hash, const kf_block *block) {
  hash = kf_hash(hash + (uint64_t)block->points.tuples, block->cell_types,
                 block->cell_types ? (size_t)block->cell_count : 0);
  hash = kf_hash(hash, block->dimensions, sizeof block->dimensions);
  hash = kf_hash(hash, block->ghosts, block->ghosts ? (size_t)block->cell_count : 0);
  hash = hash_array(hash_array(hash, block->offsets), block->connectivity);
  return hash_array(hash_array(hash, block->faces), block->face_offsets);
}

kf_fingerprint kf_fingerprint_of(const kf_input *input, const kf_fingerprint *known) {
  kf_fingerprint fingerprint = {};
  bool all_have_stamps = true;
  for (int b = 0; b < input->block_count; b++) {
    const kf_block *block = &input->blocks[b];
    fingerprint.points = hash_array(fingerprint.points, block->points);
    fingerprint.stamps = kf_hash(fingerprint.stamps + (uint64_t)block->points.tuples,
                                 &block->cells_stamp, sizeof block->cells_stamp);
    all_have_stamps &= block->cells_stamp != 0;
  }
  if (!all_have_stamps)
    fingerprint.stamps = 0;
  if (all_have_stamps && known && known->stamps == fingerprint.stamps) {
    fingerprint.cells = known->cells;
    return fingerprint;
  }
  for (int b = 0; b < input->block_count; b++)
    fingerprint.cells = hash_cells(fingerprint.cells, &input->blocks[b]);
  return fingerprint;
}
