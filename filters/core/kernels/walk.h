/* The quick tetrahedral walk, in float. It gives up at any boundary face without a bridge and in
   any cell too thin for float, and leaves those to careful_walk.h. */
#ifndef KF_KERNELS_WALK_H
#define KF_KERNELS_WALK_H

#include "kernels/lanes.h"
#include "kernels/mesh_view.h"

enum { KF_MAX_QUICK_HOPS = 256 };

typedef enum {
  KF_LOCATE,            /* any way to the goal will do */
  KF_FOLLOW,            /* only through the cells that the segment crosses */
  KF_FOLLOW_AND_MEASURE /* the same, keeping `span` */
} kf_walk_mode;

typedef struct {
  kf_places from, to;
  kf_ints cell;
  kf_floats span;  /* the segment's length over the extent of the shortest cell on the way */
  kf_floats blend; /* where a deforming mesh is between its two shapes */
} kf_walker;

typedef struct {
  kf_ints cell;       /* KF_NO_CELL if the walk gave up */
  kf_vectors weights; /* of nodes 1 to 3 */
} kf_spot;

/* Deforming nodes are rounded to the lattice, so that cells agree on them exactly. */
KF_INLINE kf_places kf_gather_nodes(const kf_mesh_view *mesh, bool deforms, kf_floats blend,
                                    kf_ints nodes) {
  kf_rows rows = kf_gather(mesh->nodes, sizeof(kf_node), nodes);
  if (deforms) {
    const kf_rows later = kf_gather(mesh->later_nodes, sizeof(kf_node), nodes);
    KF_UNROLL
    for (int axis = 0; axis < 3; axis++)
      rows.column[axis] +=
          kf_truncate(kf_to_floats(later.column[axis] - rows.column[axis]) * blend);
  }
  const kf_places places = {rows.column[0], rows.column[1], rows.column[2]};
  return places;
}

KF_INLINE kf_floats kf_largest_size(kf_floats a, kf_floats b, kf_floats c) {
  return kf_max(kf_max(kf_abs(a), kf_abs(b)), kf_abs(c));
}

/* How many extents of a cell, taken along the segment, the segment is long. */
KF_INLINE kf_floats kf_span(kf_vectors segment, const kf_vectors edges[3]) {
  kf_floats low = kf_all(0), high = kf_all(1);
  KF_UNROLL
  for (int i = 0; i < 3; i++) {
    const kf_floats reach = kf_dots(edges[i], segment);
    low = kf_min(reach, low);
    high = kf_max(reach, high);
  }
  return kf_dots(segment, segment) / (high - low);
}

/* What a walk needs of a cell's shape. */
typedef struct {
  kf_places origin;
  kf_vectors edges[3], normals[3];
  kf_floats inverse_volume;
  /* Bounds the weights' rounding error, so that two cells never hand a point back and forth. */
  kf_floats slack;
} kf_cage;

KF_INLINE kf_cage kf_cage_of(const kf_mesh_view *mesh, bool deforms, kf_floats blend,
                             kf_rows nodes) {
  kf_cage cage;
  const kf_vectors *edges = cage.edges;
  cage.origin = kf_gather_nodes(mesh, deforms, blend, nodes.column[0]);
  KF_UNROLL
  for (int i = 0; i < 3; i++)
    cage.edges[i] =
        kf_offsets(kf_gather_nodes(mesh, deforms, blend, nodes.column[i + 1]), cage.origin);
  KF_UNROLL
  for (int i = 0; i < 3; i++)
    cage.normals[i] = kf_crosses(edges[(i + 1) % 3], edges[(i + 2) % 3]);
  cage.inverse_volume = 1.0F / kf_dots(edges[0], cage.normals[0]);
  cage.slack = 1e-6F * kf_largest_size(edges[0].x, edges[1].x, edges[2].x) *
               kf_largest_size(edges[0].y, edges[1].y, edges[2].y) *
               kf_largest_size(edges[0].z, edges[1].z, edges[2].z) * kf_abs(cage.inverse_volume);
  return cage;
}

KF_INLINE void kf_weigh(const kf_cage *cage, kf_places point, kf_floats weights[4]) {
  const kf_vectors offset = kf_offsets(point, cage->origin);
  KF_UNROLL
  for (int i = 0; i < 3; i++)
    weights[i + 1] = kf_dots(offset, cage->normals[i]) * cage->inverse_volume;
  weights[0] = 1.0F - weights[1] - weights[2] - weights[3];
}

KF_INLINE kf_mask kf_cage_holds(const kf_cage *cage, const kf_floats weights[4]) {
  const kf_floats least = kf_min(kf_min(weights[0], weights[1]), kf_min(weights[2], weights[3]));
  return kf_less(-cage->slack, least) & kf_less(cage->slack, kf_all(0.01F));
}

KF_INLINE void kf_measure_span(const kf_cage *cage, kf_walker *walker) {
  walker->span = kf_max(kf_span(kf_offsets(walker->to, walker->from), cage->edges), walker->span);
}

KF_INLINE kf_ints kf_cross_bridges(const kf_mesh_view *mesh, kf_ints links, kf_mask leaves) {
  const kf_mask meets_boundary = leaves & ~kf_is_index(links);
  if (kf_count_set(meets_boundary) == 0)
    return links;
  kf_ints beyond = kf_pick_ints(meets_boundary, ~links, kf_all_ints(0));
  for (int lane = 0; lane < KF_LANES; lane++)
    KF_LANE(beyond, lane) = mesh->bridges[KF_LANE(beyond, lane)];
  return kf_pick_ints(meets_boundary, beyond, links);
}

/* Negative if the walker leaves its cell by no face, or by one on the boundary. */
KF_INLINE kf_ints kf_next_cell(const kf_mesh_view *mesh, kf_walk_mode mode, const kf_cage *cage,
                               const kf_floats at_goal[4], const kf_walker *walker) {
  kf_floats at_start[4];
  kf_weigh(cage, walker->from, at_start);
  const kf_rows links = kf_gather(mesh->tets->links, sizeof(kf_tet), walker->cell);
  kf_floats soonest = kf_all(INFINITY);
  kf_ints next = kf_all_ints(KF_NO_CELL);
  KF_UNROLL
  for (int i = 0; i < 4; i++) {
    const kf_floats crossing = mode == KF_LOCATE
                                   ? at_goal[i]
                                   : at_start[i] / kf_max(at_start[i] - at_goal[i], kf_all(1e-12F));
    const kf_mask leaves = kf_less(at_goal[i], -cage->slack) & kf_less(crossing, soonest);
    soonest = kf_pick(leaves, crossing, soonest);
    next = kf_pick_ints(leaves, links.column[i], next);
  }
  return mesh->bridges ? kf_cross_bridges(mesh, next, kf_less(soonest, kf_all(INFINITY))) : next;
}

/* Tests the walker's cell, and moves it to the next. Returns the lanes that must hop again; `spot`
   is final for the others. */
KF_INLINE kf_mask kf_hop(const kf_mesh_view *mesh, kf_walk_mode mode, bool deforms,
                         kf_walker *walker, kf_spot *spot) {
  const kf_cage cage = kf_cage_of(mesh, deforms, walker->blend,
                                  kf_gather(mesh->tets->nodes, sizeof(kf_tet), walker->cell));
  kf_floats at_goal[4];
  kf_weigh(&cage, walker->to, at_goal);
  if (mode == KF_FOLLOW_AND_MEASURE)
    kf_measure_span(&cage, walker);
  spot->cell = kf_pick_ints(kf_cage_holds(&cage, at_goal), walker->cell, kf_all_ints(KF_NO_CELL));
  spot->weights = kf_vectors_of(at_goal[1], at_goal[2], at_goal[3]);
  walker->cell = kf_next_cell(mesh, mode, &cage, at_goal, walker);
  return kf_is_index(walker->cell);
}

#endif
