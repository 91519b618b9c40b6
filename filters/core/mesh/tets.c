/* Splits all cells twice: to count the tetrahedra of each node, then to write them in place. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "mesh/cells.h"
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
    return KF_FAIL(error, KF_BAD_INPUT, KF_UNKNOWN_TYPE_MESSAGE, cell,
                   kf_type_of_cell(block, cell));
  if (part->fault == KF_CELL_HAS_WRONG_ID)
    return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_ID_MESSAGE, cell,
                   (long long)block->points.tuples - 1);
  return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_SIZE_MESSAGE, cell, kf_type_of_cell(block, cell));
}

static kf_status split_all(const kf_input *input, const int32_t *ranks, int64_t cell_count,
                           int part_count, int32_t *places, kf_mesh *mesh, kf_error *error) {
  split_part parts[KF_MAX_PARTS];
#pragma omp parallel for if (part_count > 1)
  for (int p = 0; p < part_count; p++) {
    parts[p] = (split_part){.splitter = {.places = places + (int64_t)p * mesh->view.node_count,
                                         .tets = mesh->topology->tets,
                                         .source_cells = mesh->topology->source_cells}};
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

/* The tetrahedra of a cell mostly follow each other, so one entry serves them all. */
static kf_status keep_one_source_per_run(kf_topology *topology, int32_t tet_count,
                                         kf_error *error) {
  const int32_t groups = (tet_count + 31) / 32;
  int32_t *sources = topology->source_cells, runs = 0;
  KF_TRY(KF_NEW(topology->run_marks, groups, error));
  for (int32_t tet = 0, previous = -1; tet < tet_count; tet++) {
    if (tet % 32 == 0)
      topology->run_marks[tet / 32] = (kf_run_marks){0, runs};
    const bool starts = sources[tet] != previous;
    topology->run_marks[tet / 32].starts |= (uint32_t)starts << tet % 32;
    previous = sources[runs] = sources[tet];
    runs += starts;
  }
  int32_t *kept;
  KF_TRY(KF_NEW(kept, runs, error));
  kf_copy(kept, sources, sizeof *kept * (size_t)runs);
  free(sources);
  topology->source_cells = kept;
  topology->bytes +=
      sizeof(kf_run_marks) * (size_t)groups - sizeof *kept * (size_t)(tet_count - runs);
  return KF_OK;
}

static kf_status count_and_write(const kf_input *input, const int32_t *ranks, int64_t cell_count,
                                 int parts, int32_t *places, kf_mesh *mesh, int32_t *first_tet,
                                 kf_error *error) {
  kf_mesh_view *view = &mesh->view;
  kf_topology *topology = mesh->topology;
  memset(places, 0, sizeof *places * (size_t)parts * (size_t)view->node_count);
  KF_TRY(split_all(input, ranks, cell_count, parts, places, mesh, error));
  KF_TRY(KF_NEW(topology->tets, view->tet_count, error));
  KF_TRY(KF_NEW(topology->source_cells, view->tet_count, error));
  view->tets = topology->tets;
  topology->bytes = (sizeof(kf_tet) + sizeof(int32_t)) * (size_t)view->tet_count;
  kf_counts_to_places(places, parts, view->node_count, first_tet);
  return split_all(input, ranks, cell_count, parts, places, mesh, error);
}

kf_status kf_build_tets(const kf_input *input, const int32_t *ranks, kf_mesh *mesh,
                        int32_t **first_tet, kf_error *error) {
  int64_t cell_count = 0;
  for (int b = 0; b < input->block_count; b++)
    cell_count += input->blocks[b].cell_count;
  if (cell_count > KF_MAX_TETS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh has %lld cells; the limit is %d.",
                   (long long)cell_count, KF_MAX_TETS);
  const int parts = kf_part_count(4 * cell_count);
  int32_t *places;
  KF_TRY(KF_NEW(*first_tet, mesh->view.node_count + 1, error));
  KF_TRY(KF_NEW(places, (int64_t)parts * mesh->view.node_count, error));
  const kf_status status =
      count_and_write(input, ranks, cell_count, parts, places, mesh, *first_tet, error);
  free(places);
  KF_TRY(status);
  if (mesh->view.tet_count < 2 * cell_count)
    return KF_OK;
  return keep_one_source_per_run(mesh->topology, mesh->view.tet_count, error);
}
