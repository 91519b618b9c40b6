/* Splits the input, and lists the cells of each vertex. */
#include "decimate/fabric.h"

#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "mesh/directory.h"
#include "mesh/solid.h"

#include <stdlib.h>

enum { LONGEST_WALK = 1000 };

static kf_status split_input(kf_fabric *fabric, const kf_input *input, kf_error *error) {
  for (int b = 0; b < input->block_count; b++) {
    KF_TRY(kf_check_cell_count(&input->blocks[b], error));
    fabric->input_cell_count += input->blocks[b].cell_count;
  }
  if (fabric->input_cell_count > KF_MAX_DECIMATED_TETS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh has %lld cells; the limit is %d.",
                   (long long)fabric->input_cell_count, KF_MAX_DECIMATED_TETS);
  KF_TRY(kf_mesh_split(input, fabric->options.is_piece ? KF_COORDINATE_ORDER : KF_MORTON_ORDER,
                       &fabric->mesh, error));
  fabric->vertex_count = fabric->mesh->view.node_count;
  fabric->cell_count = fabric->mesh->view.tet_count;
  if (fabric->cell_count > KF_MAX_DECIMATED_TETS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh splits into %d tetrahedra; the limit is %d.",
                   fabric->cell_count, KF_MAX_DECIMATED_TETS);
  return KF_OK;
}

static kf_status allocate(kf_fabric *fabric, kf_error *error) {
  kf_pool *pool = &fabric->pool;
  const int64_t vertices = fabric->vertex_count, cells = fabric->cell_count;
  KF_TRY(KF_FROM_POOL(pool, fabric->cells, cells, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->regions, cells, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->listed_cells, 4 * cells, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->first_sample, cells, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->vertices, vertices, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->holdings, vertices, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->first_listed, vertices + 1, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->places, vertices, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->weights, vertices, error));
  KF_TRY(KF_FROM_POOL(pool, fabric->sample_errors, vertices, error));
  return KF_FROM_POOL(pool, fabric->next_sample, vertices, error);
}

static kf_status list_cells(kf_fabric *fabric, kf_error *error) {
  const kf_tet *tets = fabric->mesh->view.tets;
  const int parts = kf_part_count(fabric->cell_count);
  int32_t *places;
  KF_TRY(KF_NEW_ZEROED(places, (int64_t)parts * fabric->vertex_count, error));
#pragma omp parallel for if (parts > 1)
  for (int64_t part = 0; part < parts; part++) {
    const kf_range range = kf_part(fabric->cell_count, parts, (int)part);
    for (int64_t cell = range.begin; cell < range.end; cell++) {
      memcpy(fabric->cells[cell].vertices, tets[cell].nodes, sizeof(kf_cell));
      fabric->first_sample[cell] = KF_NONE;
      for (int i = 0; i < 4; i++)
        places[part * fabric->vertex_count + tets[cell].nodes[i]]++;
    }
  }
  kf_counts_to_places(places, parts, fabric->vertex_count, fabric->first_listed);
#pragma omp parallel for if (parts > 1)
  for (int64_t part = 0; part < parts; part++) {
    const kf_range range = kf_part(fabric->cell_count, parts, (int)part);
    int32_t *own = places + part * fabric->vertex_count;
    for (int64_t cell = range.begin; cell < range.end; cell++)
      for (int i = 0; i < 4; i++)
        fabric->listed_cells[own[fabric->cells[cell].vertices[i]]++] = (int32_t)cell;
  }
  free(places);
  return KF_OK;
}

kf_status kf_start_fabric(kf_fabric *fabric, const kf_input *input, kf_error *error) {
  KF_TRY(split_input(fabric, input, error));
  KF_TRY(allocate(fabric, error));
  KF_TRY(list_cells(fabric, error));
  fabric->thread_count = fabric->vertex_count > KF_WORTH_THREADS / 2 ? omp_get_max_threads() : 1;
  fabric->to_world = ldexp(1, ilogb(fabric->mesh->diagonal));
  fabric->diagonal = fabric->mesh->diagonal / fabric->to_world;
  /* Round angles are common in meshes, and rounding must not decide on which side they fall. */
  fabric->feature_cosine = cos((fabric->options.feature_angle - 0.01) * M_PI / 180);
  kf_directory directory;
  kf_directory_init(&directory, input);
#pragma omp parallel for if (fabric->vertex_count > KF_WORTH_THREADS)
  for (int32_t node = 0; node < fabric->vertex_count; node++) {
    const int32_t listed = fabric->first_listed[node + 1] - fabric->first_listed[node];
    fabric->places[node] =
        kf_times(kf_input_point(&directory, kf_point_of_node(fabric, node)), 1 / fabric->to_world);
    fabric->vertices[node] = (kf_vertex){.at = fabric->places[node], .is_gone = listed == 0};
    fabric->holdings[node] =
        (kf_holding){.listed = listed, .next = KF_NONE, .host = KF_NONE, .share = 1};
    fabric->weights[node] = fabric->sample_errors[node] = 0;
  }
  return KF_OK;
}

void kf_weigh_in_input(const kf_fabric *fabric, int32_t tet, kf_point place, double weights[4]) {
  kf_point corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = fabric->places[fabric->mesh->view.tets[tet].nodes[i]];
  kf_barycentric(corners, place, weights);
}

int32_t kf_input_tet_at(const kf_fabric *fabric, int32_t tet, kf_point place) {
  const kf_tet *tets = fabric->mesh->view.tets;
  for (int32_t step = 0, previous = KF_NONE; step < LONGEST_WALK; step++) {
    double weights[4], least = 0;
    kf_weigh_in_input(fabric, tet, place, weights);
    int32_t next = KF_NONE;
    for (int i = 0; i < 4; i++) {
      const int32_t link = tets[tet].links[i];
      if (weights[i] < least && link >= 0 && link != previous &&
          fabric->regions[link] == fabric->regions[tet]) {
        least = weights[i];
        next = link;
      }
    }
    if (next == KF_NONE)
      break;
    previous = tet;
    tet = next;
  }
  return tet;
}
