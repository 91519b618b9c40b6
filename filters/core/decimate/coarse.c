/* Numbers what is left of the fabric, and records how it derives from the input. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "decimate/fabric.h"

#include <stdlib.h>

typedef struct {
  const kf_fabric *fabric;
  kf_coarse *coarse;
  int32_t *points, *samples; /* by node */
  int32_t *vertices, *cells; /* by coarse point, and by coarse cell */
} numbering;

static void number(const numbering *numbers) {
  const kf_fabric *fabric = numbers->fabric;
  kf_coarse *coarse = numbers->coarse;
  for (int32_t node = 0; node < fabric->vertex_count; node++) {
    numbers->samples[node] = coarse->sample_count;
    coarse->sample_count += kf_is_used(fabric, node);
    numbers->points[node] = coarse->point_count;
    numbers->vertices[coarse->point_count] = node;
    coarse->point_count += !fabric->vertices[node].is_gone;
  }
  for (int32_t cell = 0; cell < fabric->cell_count; cell++) {
    numbers->cells[coarse->tet_count] = cell;
    coarse->tet_count += kf_is_live(&fabric->cells[cell]);
  }
}

static kf_status allocate(kf_coarse *coarse, kf_error *error) {
  kf_pool *pool = &coarse->pool;
  KF_TRY(KF_FROM_POOL(pool, coarse->points, coarse->point_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->source_points, coarse->point_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->tets, 4 * (int64_t)coarse->tet_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->source_cells, coarse->tet_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->sample_points, coarse->sample_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->sample_places, coarse->sample_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->sample_weights, coarse->sample_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->locations, coarse->sample_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->blends.first, coarse->point_count + 1, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->blends.entries,
                      coarse->sample_count + 3 * (int64_t)coarse->point_count, error));
  KF_TRY(KF_FROM_POOL(pool, coarse->supports.first, coarse->point_count + 1, error));
  return KF_FROM_POOL(pool, coarse->scales, coarse->field_count, error);
}

/* Returns the end of the entries. */
static kf_share *write_blend(const numbering *numbers, int32_t vertex, kf_share *entry) {
  const kf_fabric *fabric = numbers->fabric;
  const int32_t host = fabric->holdings[vertex].host;
  if (host == KF_NONE) {
    for (int32_t node = vertex; node != KF_NONE; node = fabric->holdings[node].next)
      if (fabric->holdings[node].share > 0)
        *entry++ = (kf_share){numbers->samples[node], fabric->holdings[node].share};
    return entry;
  }
  double weights[4];
  kf_weigh_in_input(fabric, host, fabric->vertices[vertex].at, weights);
  for (int i = 0; i < 4; i++)
    *entry++ = (kf_share){numbers->samples[fabric->mesh->view.tets[host].nodes[i]], weights[i]};
  return entry;
}

/* Among those that the vertex has absorbed, so that no two vertices have the same. */
static int32_t nearest_node(const kf_fabric *fabric, int32_t vertex) {
  const kf_point at = fabric->vertices[vertex].at;
  int32_t nearest = vertex;
  for (int32_t node = vertex; node != KF_NONE; node = fabric->holdings[node].next)
    if (kf_square(kf_minus(fabric->places[node], at)) <
        kf_square(kf_minus(fabric->places[nearest], at)))
      nearest = node;
  return nearest;
}

static void write_points(const numbering *numbers) {
  const kf_fabric *fabric = numbers->fabric;
  kf_coarse *coarse = numbers->coarse;
  kf_share *entry = coarse->blends.entries;
  coarse->blends.first[0] = 0;
  for (int32_t point = 0; point < coarse->point_count; point++) {
    const int32_t vertex = numbers->vertices[point];
    coarse->points[point] = kf_times(fabric->vertices[vertex].at, fabric->to_world);
    coarse->source_points[point] = kf_point_of_node(fabric, nearest_node(fabric, vertex));
    coarse->obstacles[fabric->holdings[vertex].obstacle] += !coarse->has_reached_target;
    entry = write_blend(numbers, vertex, entry);
    coarse->blends.first[point + 1] = (int32_t)(entry - coarse->blends.entries);
  }
}

/* Until a cell turns out to hold it, a sample is at its own vertex. */
static void write_samples(const numbering *numbers) {
  const kf_fabric *fabric = numbers->fabric;
  kf_coarse *coarse = numbers->coarse;
#pragma omp parallel for if (fabric->vertex_count > KF_WORTH_THREADS)
  for (int32_t node = 0; node < fabric->vertex_count; node++) {
    if (!kf_is_used(fabric, node))
      continue;
    const int32_t sample = numbers->samples[node], point = numbers->points[node];
    coarse->sample_points[sample] = kf_point_of_node(fabric, node);
    coarse->sample_places[sample] = kf_times(fabric->places[node], fabric->to_world);
    coarse->sample_weights[sample] = fabric->weights[node];
    coarse->locations[sample] = (kf_location){{point, point, point, point}, {1}};
  }
}

static void write_cells(const numbering *numbers) {
  const kf_fabric *fabric = numbers->fabric;
  kf_coarse *coarse = numbers->coarse;
  int32_t tangled = 0;
#pragma omp parallel for reduction(+ : tangled) if (coarse->tet_count > KF_WORTH_THREADS)
  for (int32_t tet = 0; tet < coarse->tet_count; tet++) {
    const int32_t cell = numbers->cells[tet];
    int32_t *points = coarse->tets + 4 * (int64_t)tet;
    kf_point corners[4], centre = kf_xyz(0, 0, 0);
    kf_corners_of(fabric, cell, corners);
    for (int i = 0; i < 4; i++) {
      points[i] = numbers->points[fabric->cells[cell].vertices[i]];
      centre = kf_along(centre, corners[i], 0.25);
    }
    tangled += !(kf_volume_of(corners) > 0);
    coarse->source_cells[tet] = kf_source_cell(fabric->mesh, kf_input_tet_at(fabric, cell, centre));
    for (int32_t node = fabric->first_sample[cell]; node != KF_NONE;
         node = fabric->next_sample[node]) {
      kf_location *location = &coarse->locations[numbers->samples[node]];
      memcpy(location->corners, points, sizeof location->corners);
      kf_barycentric(corners, fabric->places[node], location->weights);
    }
  }
  coarse->tangled_tet_count = tangled;
}

/* Values on a border are boundary conditions, such as no slip, and are never fitted. */
static bool is_fitted(const numbering *numbers, const kf_location *location, int corner) {
  const kf_vertex *vertex =
      &numbers->fabric->vertices[numbers->vertices[location->corners[corner]]];
  return numbers->fabric->options.fits_input && location->weights[corner] != 0 && !vertex->lock &&
         !vertex->is_on_border;
}

static kf_status write_supports(const numbering *numbers, kf_error *error) {
  kf_coarse *coarse = numbers->coarse;
  int32_t *places = numbers->points; /* no longer needed */
  memset(places, 0, sizeof *places * (size_t)coarse->point_count);
  for (int32_t sample = 0; sample < coarse->sample_count; sample++)
    for (int i = 0; i < 4; i++)
      places[coarse->locations[sample].corners[i]] +=
          is_fitted(numbers, &coarse->locations[sample], i);
  kf_counts_to_places(places, 1, coarse->point_count, coarse->supports.first);
  KF_TRY(KF_FROM_POOL(&coarse->pool, coarse->supports.entries,
                      coarse->supports.first[coarse->point_count], error));
  for (int32_t sample = 0; sample < coarse->sample_count; sample++) {
    const kf_location *location = &coarse->locations[sample];
    for (int i = 0; i < 4; i++)
      if (is_fitted(numbers, location, i))
        coarse->supports.entries[places[location->corners[i]]++] =
            (kf_share){sample, location->weights[i]};
  }
  return KF_OK;
}

static kf_status extract(numbering *numbers, kf_pool *pool, kf_error *error) {
  const kf_fabric *fabric = numbers->fabric;
  KF_TRY(KF_FROM_POOL(pool, numbers->points, fabric->vertex_count, error));
  KF_TRY(KF_FROM_POOL(pool, numbers->samples, fabric->vertex_count, error));
  KF_TRY(KF_FROM_POOL(pool, numbers->vertices, fabric->vertex_count, error));
  KF_TRY(KF_FROM_POOL(pool, numbers->cells, fabric->cell_count, error));
  number(numbers);
  KF_TRY(allocate(numbers->coarse, error));
  for (int i = 0; i < fabric->field_count; i++)
    numbers->coarse->scales[i] = fabric->fields[i].scale;
  write_points(numbers);
  write_samples(numbers);
  write_cells(numbers);
  return write_supports(numbers, error);
}

kf_status kf_extract_coarse(const kf_fabric *fabric, kf_coarse *coarse, kf_error *error) {
  coarse->input_tet_count = fabric->cell_count;
  coarse->input_point_count = fabric->vertex_count;
  coarse->field_count = fabric->field_count;
  coarse->has_reached_target = fabric->has_reached_target;
  kf_pool pool = {};
  const kf_status status = extract(&(numbering){.fabric = fabric, .coarse = coarse}, &pool, error);
  kf_pool_free(&pool);
  return status;
}

void kf_coarse_destroy(kf_coarse *coarse) {
  if (coarse)
    kf_pool_free(&coarse->pool);
  free(coarse);
}
