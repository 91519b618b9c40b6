/* Tells from the data what a face without a neighbour is. */
#ifndef KF_KERNELS_BOUNDARY_H
#define KF_KERNELS_BOUNDARY_H

#include "kernels/shape.h"

/* Flow through a face below this share of the speed is taken for rounding. */
#define KF_ROUNDING_LEAK 1e-4

/* The velocity on one mesh at one time, turned round when tracing backward. */
typedef struct {
  const kf_mesh_view *mesh;
  const kf_velocity *earlier, *later;
  double blend, direction;
} kf_field;

KF_INLINE kf_point kf_velocity_at_corner(const kf_field *field, int32_t cell, int corner) {
  const int32_t node = field->mesh->tets[cell].nodes[corner];
  const kf_velocity a = field->earlier[node], b = field->later[node];
  return kf_along(kf_times(kf_xyz(a.x, a.y, a.z), field->direction * (1 - field->blend)),
                  kf_xyz(b.x, b.y, b.z), field->direction * field->blend);
}

/* No flow passes anywhere on the face. It is a wall even if it has no thickness. */
KF_FUNCTION bool kf_is_sealed(const kf_field *field, int32_t cell, int corner, kf_point normal) {
  KF_KEEP_LOOP
  for (int i = 1; i < 4; i++) {
    const kf_point velocity = kf_velocity_at_corner(field, cell, (corner + i) % 4);
    if (fabs(kf_dot(velocity, normal)) > KF_ROUNDING_LEAK * kf_length(velocity))
      return false;
  }
  return true;
}

/* Turns about the edge that leaves out corners `face` and `pivot`, to the next boundary face. */
KF_FUNCTION kf_point kf_normal_across_edge(const kf_mesh_view *mesh, int32_t cell, int face,
                                           int pivot) {
  for (int turn = 0; turn < 256; turn++) {
    const kf_tet *tet = &mesh->tets[cell];
    if (tet->links[pivot] == KF_NO_CELL)
      break;
    const int32_t kept = tet->nodes[face];
    cell = tet->links[pivot];
    KF_KEEP_LOOP
    for (int corner = 0; corner < 4; corner++) {
      const int32_t node = mesh->tets[cell].nodes[corner];
      if (node == kept)
        pivot = corner;
      else if (node != tet->nodes[0] && node != tet->nodes[1] && node != tet->nodes[2] &&
               node != tet->nodes[3])
        face = corner;
    }
  }
  return kf_face_of(mesh, cell, pivot).normal;
}

/* The sine of the largest angle to a neighbouring facet of the same smooth surface. */
KF_FUNCTION double kf_bend(const kf_mesh_view *mesh, int32_t cell, int corner, kf_point normal) {
  const double cosine_of_sharp_edge = 0.64;
  double bend = 0;
  KF_KEEP_LOOP
  for (int i = 1; i < 4; i++) {
    const kf_point other = kf_normal_across_edge(mesh, cell, corner, (corner + i) % 4);
    if (kf_dot(normal, other) > cosine_of_sharp_edge)
      bend = kf_larger(bend, kf_length(kf_cross(normal, other)));
  }
  return bend;
}

/* Flow along a curved wall seems to leak through its flat facets. An opening passes more. */
KF_FUNCTION bool kf_flows_out(const kf_field *field, int32_t cell, int corner, kf_point normal,
                              kf_point point) {
  const kf_weights weights = kf_weights_at(field->mesh, cell, point);
  kf_point velocity = kf_xyz(0, 0, 0);
  KF_UNROLL
  for (int i = 0; i < 4; i++)
    velocity = kf_along(velocity, kf_velocity_at_corner(field, cell, i), weights.of[i]);
  const double speed = kf_length(velocity);
  const double outflow = kf_dot(velocity, normal) - KF_ROUNDING_LEAK * speed;
  return outflow > 0 && outflow > 0.75 * speed * kf_bend(field->mesh, cell, corner, normal);
}

#endif
