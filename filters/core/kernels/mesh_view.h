/* A prepared mesh as kernels see it: plain arrays, in host or device memory. */
#ifndef KF_KERNELS_MESH_VIEW_H
#define KF_KERNELS_MESH_VIEW_H

#include "kernels/point.h"

/* Coordinates are integers on a cubic lattice over the mesh. Their differences are exact, so float
   arithmetic within a cell is accurate however small the cell or far the mesh from the origin. */
enum { KF_LATTICE_BITS = 30, KF_LATTICE_SIZE = 1 << KF_LATTICE_BITS };

enum { KF_NO_CELL = -1, KF_UNLOCATED = -2 };
enum { KF_BOX_FAN_BITS = 3, KF_BOX_FAN = 1 << KF_BOX_FAN_BITS, KF_MAX_BOX_LEVELS = 11 };

typedef struct {
  alignas(16) int32_t x;
  int32_t y, z;
  int32_t source; /* the input's point, counted through all blocks */
} kf_node;

typedef struct {
  alignas(32) int32_t nodes[4]; /* ascending */
  int32_t links[4];             /* the neighbour opposite each node, or KF_NO_CELL */
} kf_tet;

typedef struct {
  int32_t low[3], high[3];
} kf_box;

typedef struct {
  alignas(16) float x;
  float y, z, unused;
} kf_velocity;

typedef struct {
  kf_point origin;
  double scale; /* lattice units per unit of length */
} kf_lattice;

typedef struct {
  const kf_node *nodes;      /* in Morton order */
  const kf_tet *tets;        /* ordered by their lowest node */
  const int32_t *first_tet;  /* by node */
  const int32_t *first_node; /* by the leading bits of the Morton key */
  const kf_box *boxes;       /* level 0 bounds runs of tets, each higher level runs of boxes */
  int32_t first_box[KF_MAX_BOX_LEVELS + 1];
  int32_t box_levels, bucket_bits, node_count, tet_count;
  kf_lattice lattice;
  double seam_width; /* in lattice units: gaps this narrow come from rounded coordinates */
} kf_mesh_view;

KF_INLINE kf_point kf_node_point(kf_node node) { return kf_xyz(node.x, node.y, node.z); }

KF_INLINE kf_point kf_to_lattice(const kf_lattice *lattice, kf_point world) {
  return kf_times(kf_minus(world, lattice->origin), lattice->scale);
}

KF_INLINE kf_point kf_to_world(const kf_lattice *lattice, kf_point point) {
  return kf_along(lattice->origin, point, 1 / lattice->scale);
}

/* Far points stop a little outside the lattice, where differences cannot overflow. */
KF_INLINE int32_t kf_round_coordinate(double coordinate) {
  return (int32_t)kf_clamp(coordinate + 0.5, -0.25 * KF_LATTICE_SIZE, 1.25 * KF_LATTICE_SIZE);
}

KF_INLINE kf_node kf_nearest_lattice_point(const kf_lattice *lattice, kf_point world) {
  const kf_point point = kf_to_lattice(lattice, world);
  const kf_node node = {kf_round_coordinate(point.x), kf_round_coordinate(point.y),
                        kf_round_coordinate(point.z), 0};
  return node;
}

#endif
