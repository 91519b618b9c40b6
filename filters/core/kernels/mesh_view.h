/* A prepared mesh as kernels see it: plain arrays, in host or device memory. */
#ifndef KF_KERNELS_MESH_VIEW_H
#define KF_KERNELS_MESH_VIEW_H

#include "kernels/twist.h"

/* Coordinates are integers on a cubic lattice over the mesh. Their differences are exact, so float
   arithmetic within a cell is accurate however small the cell or far the mesh from the origin. */
enum { KF_LATTICE_BITS = 29, KF_LATTICE_SIZE = 1 << KF_LATTICE_BITS };

enum { KF_NO_CELL = -1, KF_UNLOCATED = -2 };
enum { KF_BOX_FAN = 12, KF_MAX_BOX_LEVELS = 9 };

typedef struct {
  alignas(16) int32_t x;
  int32_t y, z;
  int32_t source; /* a node's input point, counted through all blocks; a landmark's tetrahedron */
} kf_node;

typedef struct {
  alignas(32) int32_t nodes[4]; /* ascending */
  int32_t links[4]; /* the neighbour opposite each node, or the complement of a boundary face */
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

/* What the flow makes of a boundary face during one leg. */
typedef struct {
  bool is_remote; /* so far from the rank's home that it may be where the mesh was cut off */
  bool is_sealed; /* a wall, even with more mesh right behind it */
  bool is_damped; /* the flow slows down towards it, as it does at a wall */
  bool passes_flow;
  bool is_opening; /* particles leave here, unless there is mesh behind */
  float gap;       /* that facets may leave at a curved interface, as a share of the face's size */
} kf_gate;

struct kf_survey;

typedef struct {
  const kf_node *nodes;
  const kf_tet *tets;            /* ordered by their lowest node, and the nodes in Morton order */
  const kf_node *landmarks;      /* the centres of some tetrahedra, in Morton order */
  const int32_t *first_landmark; /* by the leading bits of the Morton key */
  const kf_box *boxes;           /* level 0 bounds runs of tets, each higher level runs of boxes */
  int32_t first_box[KF_MAX_BOX_LEVELS + 1];
  int32_t box_levels, bucket_bits, node_count, tet_count, landmark_count, face_count;
  kf_lattice lattice;
  double seam_width; /* in lattice units: gaps this narrow come from rounded coordinates */

  /* The rest is set only within a leg. Each part of a moving mesh has a frame that moves with it,
     and is the world's at the leg's first step. Nodes and velocities are given in that frame. */
  const kf_gate *gates; /* by boundary face */
  const int32_t
      *bridges;         /* by boundary face: the cell right behind it or KF_NO_CELL; may be null */
  const uint8_t *parts; /* by node; null if nothing moves */
  const kf_twist *twists;     /* by part; part 0 is at rest */
  const kf_node *later_nodes; /* at the second step; null if no part deforms */
  int32_t part_count;
  /* Only on the CPU, and null if all gates are known: makes a face's gate known. */
  void (*judge)(struct kf_survey *survey, int32_t face);
  struct kf_survey *survey;
} kf_mesh_view;

/* The mesh at a moment between the leg's steps, 0 and 1. */
typedef struct {
  const kf_mesh_view *mesh;
  double blend;
} kf_pose;

KF_INLINE kf_pose kf_pose_of(const kf_mesh_view *mesh, double blend) {
  const kf_pose pose = {mesh, blend};
  return pose;
}

KF_INLINE int kf_part_of(const kf_mesh_view *mesh, int32_t cell) {
  return mesh->parts ? mesh->parts[mesh->tets[cell].nodes[0]] : 0;
}

KF_INLINE const kf_gate *kf_gate_of(const kf_mesh_view *mesh, int32_t face) {
#ifndef __CUDACC__
  if (mesh->judge)
    mesh->judge(mesh->survey, face);
#endif
  return &mesh->gates[face];
}

/* Negative at a boundary face without a bridge. */
KF_INLINE int32_t kf_neighbour(const kf_mesh_view *mesh, int32_t cell, int corner) {
  const int32_t link = mesh->tets[cell].links[corner];
  return link < 0 && mesh->bridges ? mesh->bridges[~link] : link;
}

KF_INLINE bool kf_nodes_coincide(kf_node a, kf_node b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

KF_INLINE kf_point kf_node_point(kf_node node) { return kf_xyz(node.x, node.y, node.z); }
KF_INLINE kf_point kf_velocity_point(kf_velocity v) { return kf_xyz(v.x, v.y, v.z); }

KF_INLINE kf_point kf_to_lattice(const kf_lattice *lattice, kf_point world) {
  return kf_times(kf_minus(world, lattice->origin), lattice->scale);
}

KF_INLINE kf_point kf_to_world(const kf_lattice *lattice, kf_point point) {
  return kf_along(lattice->origin, point, 1 / lattice->scale);
}

/* Far points stop one lattice outside it, where differences cannot overflow. */
KF_INLINE int32_t kf_round_coordinate(double coordinate) {
  return (int32_t)kf_clamp(coordinate + 0.5, -KF_LATTICE_SIZE, 2 * KF_LATTICE_SIZE);
}

KF_INLINE kf_node kf_nearest_lattice_point(const kf_lattice *lattice, kf_point world) {
  const kf_point point = kf_to_lattice(lattice, world);
  const kf_node node = {kf_round_coordinate(point.x), kf_round_coordinate(point.y),
                        kf_round_coordinate(point.z), 0};
  return node;
}

#endif
