/* Puts the points on the lattice. */
#include "base/memory.h"
#include "base/parts.h"
#include "mesh/directory.h"
#include "mesh/morton_sort.h"
#include "mesh/stages.h"

#include <float.h>
#include <stdlib.h>

/* Regular grids must not line up with the kd-tree's planes, or rounding would decide their order,
   and with it how their cells are split. */
static constexpr double LATTICE_SHARE = 0.987654321;

static double largest_component(kf_point a) { return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z))); }

static kf_status choose_lattice(const kf_input *input, kf_mesh *mesh, kf_error *error) {
  kf_bounds bounds;
  KF_TRY(kf_find_bounds(input, &bounds, error));
  const double size = largest_component(kf_minus(bounds.high, bounds.low));
  if (!(size >= 1e-20 && size <= 1e20))
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh must be between 1e-20 and 1e20 across.");
  const double scale = LATTICE_SHARE * KF_LATTICE_SIZE / size;
  mesh->view.lattice = (kf_lattice){kf_along(bounds.low, kf_xyz(1, 1, 1), -0.00321 * size), scale};
  mesh->diagonal = kf_distance(bounds.low, bounds.high);
  const double farthest = fmax(largest_component(bounds.low), largest_component(bounds.high));
  const double rounding = farthest * (bounds.is_single_precision ? FLT_EPSILON : DBL_EPSILON);
  mesh->view.seam_width = kf_clamp(2 * rounding * scale, 8, 1e-5 * KF_LATTICE_SIZE);
  return KF_OK;
}

/* With no `order`, the nodes are in the order of the points. */
static kf_status place_nodes(const kf_input *input, const kf_node *order, int32_t count,
                             kf_mesh *mesh, kf_error *error) {
  KF_TRY(choose_lattice(input, mesh, error));
  kf_node *nodes;
  KF_TRY(KF_NEW(nodes, count, error));
  mesh->view.nodes = nodes;
  mesh->view.node_count = count;
  kf_directory directory;
  kf_directory_init(&directory, input);
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++) {
    const int32_t source = order ? order[i].source : i;
    nodes[i] = kf_nearest_lattice_point(&mesh->view.lattice, kf_input_point(&directory, source));
    nodes[i].source = source;
  }
  return KF_OK;
}

kf_status kf_move_nodes(const kf_input *input, const kf_mesh *earlier, kf_mesh *mesh,
                        kf_error *error) {
  return place_nodes(input, earlier->view.nodes, earlier->view.node_count, mesh, error);
}

typedef struct {
  kf_point at;
  kf_node node;
} placed_node;

static int compare_places(const void *first, const void *second) {
  const placed_node *a = first, *b = second;
  const kf_point gap = kf_minus(a->at, b->at);
  const double lead = gap.z != 0 ? gap.z : gap.y != 0 ? gap.y : gap.x;
  return lead != 0 ? (lead > 0) - (lead < 0) : a->node.source - b->node.source;
}

static kf_status sort_by_coordinates(const kf_input *input, kf_node *nodes, int32_t count,
                                     kf_error *error) {
  placed_node *placed;
  KF_TRY(KF_NEW(placed, count, error));
  kf_directory directory;
  kf_directory_init(&directory, input);
  for (int32_t i = 0; i < count; i++)
    placed[i] = (placed_node){kf_input_point(&directory, nodes[i].source), nodes[i]};
  qsort(placed, (size_t)count, sizeof *placed, compare_places);
  for (int32_t i = 0; i < count; i++)
    nodes[i] = placed[i].node;
  free(placed);
  return KF_OK;
}

static bool is_shared(const kf_directory *directory, kf_node first, kf_node second) {
  int64_t points[2] = {first.source, second.source};
  const kf_block *a = kf_block_of_point(directory, &points[0]),
                 *b = kf_block_of_point(directory, &points[1]);
  if (a->piece == b->piece)
    return false;
  const kf_point velocity = kf_vector_at(a->velocity.values, points[0]);
  return kf_length(velocity) > 0 &&
         kf_distance(velocity, kf_vector_at(b->velocity.values, points[1])) == 0;
}

/* Sorting has put coincident nodes side by side. */
static void weld_pieces(const kf_input *input, const kf_node *nodes, int32_t count,
                        int32_t *ranks) {
  kf_directory directory;
  kf_directory_init(&directory, input);
  for (int32_t i = 1; i < count; i++)
    if (kf_nodes_coincide(nodes[i - 1], nodes[i]) && is_shared(&directory, nodes[i - 1], nodes[i]))
      ranks[nodes[i].source] = ranks[nodes[i - 1].source];
}

kf_status kf_build_nodes(const kf_input *input, kf_node_order order, kf_mesh *mesh, int32_t **ranks,
                         kf_error *error) {
  int64_t count = 0;
  for (int b = 0; b < input->block_count; b++)
    count += input->blocks[b].points.tuples;
  if (count > KF_MAX_POINTS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh has %lld points; the limit is %d.",
                   (long long)count, KF_MAX_POINTS);
  KF_TRY(place_nodes(input, nullptr, (int32_t)count, mesh, error));
  kf_node **nodes = (kf_node **)&mesh->view.nodes;
  KF_TRY(order == KF_MORTON_ORDER ? kf_morton_sort(nodes, (int32_t)count, error)
                                  : sort_by_coordinates(input, *nodes, (int32_t)count, error));
  KF_TRY(KF_NEW(*ranks, count, error));
  for (int32_t i = 0; i < count; i++)
    (*ranks)[mesh->view.nodes[i].source] = i;
  if (input->block_count > 1 && input->blocks->piece > 0)
    weld_pieces(input, mesh->view.nodes, (int32_t)count, *ranks);
  return KF_OK;
}
