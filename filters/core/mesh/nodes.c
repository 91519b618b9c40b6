/* Puts the points on the lattice, in Morton order. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "kernels/morton.h"
#include "mesh/bounds.h"
#include "mesh/stages.h"

#include <float.h>
#include <stdlib.h>

static double largest_component(kf_point a) { return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z))); }

static kf_status choose_lattice(const kf_input *input, kf_mesh *mesh, kf_error *error) {
  kf_bounds bounds;
  KF_TRY(kf_find_bounds(input, &bounds, error));
  const double scale = (KF_LATTICE_SIZE - 1) / largest_component(kf_minus(bounds.high, bounds.low));
  if (!(scale > 1e-20 && scale < 1e30))
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh must be between 1e-21 and 1e29 across.");
  mesh->view.lattice = (kf_lattice){bounds.low, scale};
  mesh->diagonal = kf_distance(bounds.low, bounds.high);
  const double farthest = fmax(largest_component(bounds.low), largest_component(bounds.high));
  const double rounding = farthest * (bounds.is_single_precision ? FLT_EPSILON : DBL_EPSILON);
  mesh->view.seam_width = kf_clamp(2 * rounding * scale, 8, 1e-5 * KF_LATTICE_SIZE);
  return KF_OK;
}

static void key_points(const kf_input *input, const kf_lattice *lattice, kf_node *nodes,
                       uint64_t *keys) {
  int32_t first = 0;
  for (int b = 0; b < input->block_count; b++) {
    const kf_array points = input->blocks[b].points;
#pragma omp parallel for if (points.tuples > KF_WORTH_THREADS)
    for (int32_t i = 0; i < (int32_t)points.tuples; i++) {
      kf_node node = kf_nearest_lattice_point(lattice, kf_vector_at(points, i));
      node.source = first + i;
      nodes[node.source] = node;
      keys[node.source] = (uint64_t)kf_morton_key(node) << 32 | (uint32_t)node.source;
    }
    first += (int32_t)points.tuples;
  }
}

static int compare_nodes(const void *first, const void *second) {
  const kf_node *a = first, *b = second;
  if (kf_morton_before(*a, *b))
    return -1;
  return kf_morton_before(*b, *a) ? 1 : a->source - b->source;
}

/* With the order settled by position alone, blocks that repeat a face split it alike. */
static void order_equal_keys(const uint64_t *keys, kf_node *nodes, int32_t count) {
#pragma omp parallel for schedule(dynamic, 4096) if (count > KF_WORTH_THREADS)
  for (int32_t begin = 0; begin < count; begin++) {
    if (begin > 0 && keys[begin - 1] >> 32 == keys[begin] >> 32)
      continue;
    int32_t end = begin + 1;
    while (end < count && keys[end] >> 32 == keys[begin] >> 32)
      end++;
    if (end - begin > 1)
      qsort(nodes + begin, (size_t)(end - begin), sizeof *nodes, compare_nodes);
  }
}

static kf_status index_buckets(const uint64_t *keys, kf_mesh_view *view, kf_error *error) {
  view->bucket_bits = 1;
  while (1 << view->bucket_bits < view->node_count)
    view->bucket_bits++;
  const int32_t buckets = 1 << view->bucket_bits;
  int32_t *first_node;
  KF_TRY(KF_NEW(first_node, buckets + 1, error));
  view->first_node = first_node;
  memset(first_node, 0, sizeof *first_node * (size_t)(buckets + 1));
  for (int32_t node = 0; node < view->node_count; node++)
    first_node[keys[node] >> (32 + KF_MORTON_KEY_BITS - view->bucket_bits)]++;
  kf_counts_to_places(first_node, 1, buckets, NULL);
  first_node[buckets] = view->node_count;
  return KF_OK;
}

static kf_status order_nodes(const kf_input *input, kf_mesh_view *view, kf_node *unordered,
                             uint64_t *keys, int32_t *ranks, kf_error *error) {
  const int32_t count = view->node_count;
  kf_node *nodes;
  KF_TRY(KF_NEW(nodes, count, error));
  view->nodes = nodes;
  key_points(input, &view->lattice, unordered, keys + count);
  KF_TRY(kf_sort_by_key(keys + count, keys, count, error));
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++)
    nodes[i] = unordered[(uint32_t)keys[i]];
  order_equal_keys(keys, nodes, count);
  for (int32_t i = 0; i < count; i++)
    ranks[nodes[i].source] = i;
  return index_buckets(keys, view, error);
}

kf_status kf_build_nodes(const kf_input *input, kf_mesh *mesh, int32_t **ranks, kf_error *error) {
  int64_t count = 0;
  for (int b = 0; b < input->block_count; b++)
    count += input->blocks[b].points.tuples;
  if (count > KF_MAX_POINTS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh has %lld points; the limit is %d.",
                   (long long)count, KF_MAX_POINTS);
  KF_TRY(choose_lattice(input, mesh, error));
  mesh->view.node_count = (int32_t)count;
  kf_node *unordered = NULL;
  uint64_t *keys = NULL;
  kf_status status = KF_OUT_OF_MEMORY;
  if (KF_NEW(*ranks, count, error) == KF_OK && KF_NEW(unordered, count, error) == KF_OK &&
      KF_NEW(keys, 2 * count, error) == KF_OK)
    status = order_nodes(input, &mesh->view, unordered, keys, *ranks, error);
  free(unordered);
  free(keys);
  return status;
}
