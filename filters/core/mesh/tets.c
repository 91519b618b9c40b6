/* Splits all cells twice: to count the tetrahedra of each node, then to write them in place. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "mesh/split.h"
#include "mesh/stages.h"

#include <stdlib.h>

typedef struct {
  kf_splitter splitter;
  kf_cell_fault fault;
  int64_t faulty_cell;
} split_part;

static void split_range(const kf_input *input, const int32_t *ranks, kf_range cells,
                        split_part *part) {
  split_part local = *part; /* neighbouring parts share cache lines */
  kf_splitter *splitter = &local.splitter;
  splitter->ranks = ranks;
  for (int b = 0; b < input->block_count && !local.fault; b++) {
    splitter->block = &input->blocks[b];
    const int64_t count = splitter->block->cell_count;
    const int64_t begin = cells.begin - splitter->first_cell,
                  end = cells.end - splitter->first_cell;
    local.fault = kf_split_cells(splitter, begin > 0 ? begin : 0, end < count ? end : count,
                                 &local.faulty_cell);
    splitter->first_cell += (int32_t)count;
    splitter->ranks += splitter->block->points.tuples;
  }
  *part = local;
}

static kf_status report_fault(const split_part *part, kf_error *error) {
  const long long cell = part->faulty_cell;
  const kf_block *block = part->splitter.block;
  if (part->fault == KF_CELL_HAS_UNKNOWN_TYPE)
    return KF_FAIL(error, KF_BAD_INPUT, "Cell %lld has VTK cell type %d, which is not supported.",
                   cell, block->cell_types[cell]);
  if (part->fault == KF_CELL_HAS_WRONG_ID)
    return KF_FAIL(error, KF_BAD_INPUT, "Cell %lld has a point id out of range (0 to %lld).", cell,
                   (long long)block->points.tuples - 1);
  return KF_FAIL(error, KF_BAD_INPUT, "Cell %lld has the wrong number of points for its type, %d.",
                 cell, block->cell_types[cell]);
}

static kf_status split_all(const kf_input *input, const int32_t *ranks, int64_t cell_count,
                           int part_count, int32_t *places, kf_mesh *mesh, kf_error *error) {
  split_part parts[KF_MAX_PARTS];
#pragma omp parallel for if (part_count > 1)
  for (int p = 0; p < part_count; p++) {
    parts[p] = (split_part){.splitter = {.places = places + (int64_t)p * mesh->view.node_count,
                                         .tets = (kf_tet *)mesh->view.tets,
                                         .source_cells = (int32_t *)mesh->source_cells}};
    split_range(input, ranks, kf_part(cell_count, part_count, p), &parts[p]);
  }
  int64_t tet_count = 0;
  for (int p = 0; p < part_count; p++) {
    if (parts[p].fault)
      return report_fault(&parts[p], error);
    tet_count += parts[p].splitter.tet_count;
  }
  if (tet_count == 0)
    return KF_FAIL(error, KF_BAD_INPUT, "The input has no cells with a volume.");
  if (tet_count > KF_MAX_TETS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh splits into %lld tetrahedra; the limit is %d.",
                   (long long)tet_count, KF_MAX_TETS);
  mesh->view.tet_count = (int32_t)tet_count;
  return KF_OK;
}

static kf_status count_and_write(const kf_input *input, const int32_t *ranks, int64_t cell_count,
                                 int parts, int32_t *places, kf_mesh *mesh, kf_error *error) {
  kf_mesh_view *view = &mesh->view;
  memset(places, 0, sizeof *places * (size_t)parts * (size_t)view->node_count);
  KF_TRY(split_all(input, ranks, cell_count, parts, places, mesh, error));
  KF_TRY(KF_NEW(view->first_tet, view->node_count + 1, error));
  KF_TRY(KF_NEW(view->tets, view->tet_count, error));
  KF_TRY(KF_NEW(mesh->source_cells, view->tet_count, error));
  kf_counts_to_places(places, parts, view->node_count, (int32_t *)view->first_tet);
  return split_all(input, ranks, cell_count, parts, places, mesh, error);
}

kf_status kf_build_tets(const kf_input *input, const int32_t *ranks, kf_mesh *mesh,
                        kf_error *error) {
  int64_t cell_count = 0;
  for (int b = 0; b < input->block_count; b++) {
    const kf_block *block = &input->blocks[b];
    if (block->cell_count > 0 && block->offsets.tuples <= block->cell_count)
      return KF_FAIL(error, KF_BAD_INPUT, "The input has more cell types than cells.");
    cell_count += block->cell_count;
  }
  if (cell_count > KF_MAX_TETS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh has %lld cells; the limit is %d.",
                   (long long)cell_count, KF_MAX_TETS);
  const int parts = kf_part_count(cell_count);
  int32_t *places;
  KF_TRY(KF_NEW(places, (int64_t)parts * mesh->view.node_count, error));
  const kf_status status = count_and_write(input, ranks, cell_count, parts, places, mesh, error);
  free(places);
  return status;
}
