/* Measures the flow at one boundary face, as evidence of what the face is. */
#ifndef KF_TRACE_FACE_FLOW_H
#define KF_TRACE_FACE_FLOW_H

#include "kernels/boundary.h"
#include "mesh/mesh.h"

typedef struct {
  kf_field field;
  const kf_mesh *mesh;
  bool has_cell_data;
} kf_boundary;

typedef struct {
  int32_t face;
  int32_t neighbours[3]; /* across each edge, on the same smooth surface, or -1 */
  bool is_on_obstacle;   /* one of its sharp edges juts into the fluid */
  kf_point centre, normal;
  double weight, bend; /* the bend is the sine of the largest angle to a neighbour */
  /* Normal speeds relative to the face, at the two steps: on it, and one cell further in. */
  double outflow[2], inner_flow[2];
  /* With cell data: how much of the outflow the face's cell does not receive from its neighbours.
   */
  double unsupplied[2];
  double speed;
  double noise; /* the outflow that a wall here could show */
} kf_face_flow;

kf_point kf_face_centre(kf_pose pose, kf_boundary_face face);

/* No flow passes anywhere on the face. */
bool kf_face_is_sealed(const kf_boundary *boundary, int32_t face);
/* Settles most faces of a mesh that is one cell thick, in one pass over its nodes. */
bool kf_parallel_sides_are_sealed(const kf_boundary *boundary);
/* The face and its twin stay together through the leg, and have the same velocities. */
bool kf_twin_agrees(const kf_boundary *boundary, int32_t face);
kf_face_flow kf_measure_face(const kf_boundary *boundary, int32_t face);

#endif
