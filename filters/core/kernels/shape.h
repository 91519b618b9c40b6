/* The geometry of one tetrahedron in double precision, in lattice units. */
#ifndef KF_KERNELS_SHAPE_H
#define KF_KERNELS_SHAPE_H

#include "kernels/mesh_view.h"

typedef struct {
  double of[4];
} kf_weights;

KF_INLINE kf_point kf_corner(kf_pose pose, int32_t cell, int corner) {
  const int32_t node = pose.mesh->tets[cell].nodes[corner];
  const kf_point point = kf_node_point(pose.mesh->nodes[node]);
  if (!pose.mesh->later_nodes)
    return point;
  return kf_along(point, kf_minus(kf_node_point(pose.mesh->later_nodes[node]), point), pose.blend);
}

/* Six times the volume, or 0 for a cell so flat that rounding could have chosen the sign. Flat
   cells have no links and hold no points. */
KF_INLINE double kf_signed_volume(kf_point a, kf_point b, kf_point c) {
  const kf_point normal = kf_cross(b, c);
  const double volume = kf_dot(a, normal);
  const double terms = fabs(a.x * normal.x) + fabs(a.y * normal.y) + fabs(a.z * normal.z);
  return fabs(volume) > 1e-13 * terms ? volume : 0;
}

KF_INLINE double kf_cell_volume(kf_pose pose, int32_t cell) {
  const kf_point origin = kf_corner(pose, cell, 0);
  return kf_signed_volume(kf_minus(kf_corner(pose, cell, 1), origin),
                          kf_minus(kf_corner(pose, cell, 2), origin),
                          kf_minus(kf_corner(pose, cell, 3), origin));
}

/* The face opposite a corner. */
typedef struct {
  kf_point anchor;
  kf_point normal; /* outward, of length 1 */
  double height;   /* of the corner over the face */
} kf_face;

KF_FUNCTION kf_face kf_face_of(kf_pose pose, int32_t cell, int corner) {
  kf_face face;
  face.anchor = kf_corner(pose, cell, (corner + 1) % 4);
  const kf_point normal = kf_cross(kf_minus(kf_corner(pose, cell, (corner + 2) % 4), face.anchor),
                                   kf_minus(kf_corner(pose, cell, (corner + 3) % 4), face.anchor));
  const double inverse_length = 1 / kf_length(normal);
  const double depth = kf_dot(normal, kf_minus(kf_corner(pose, cell, corner), face.anchor));
  face.normal = kf_times(normal, depth > 0 ? -inverse_length : inverse_length);
  face.height = fabs(depth) * inverse_length;
  return face;
}

KF_INLINE double kf_distance_beyond(const kf_face *face, kf_point point) {
  return kf_dot(face->normal, kf_minus(point, face->anchor));
}

typedef struct {
  kf_point origin, normals[3];
  double inverse_volume;
} kf_weigher;

KF_INLINE kf_weigher kf_weigher_of(kf_pose pose, int32_t cell) {
  const kf_point origin = kf_corner(pose, cell, 0);
  const kf_point a = kf_minus(kf_corner(pose, cell, 1), origin);
  const kf_point b = kf_minus(kf_corner(pose, cell, 2), origin);
  const kf_point c = kf_minus(kf_corner(pose, cell, 3), origin);
  const kf_weigher weigher = {
      origin, {kf_cross(b, c), kf_cross(c, a), kf_cross(a, b)}, 1 / kf_dot(a, kf_cross(b, c))};
  return weigher;
}

KF_INLINE kf_weights kf_weights_by(const kf_weigher *weigher, kf_point point) {
  kf_weights weights;
  KF_UNROLL
  for (int i = 0; i < 3; i++)
    weights.of[i + 1] =
        kf_dot(kf_minus(point, weigher->origin), weigher->normals[i]) * weigher->inverse_volume;
  weights.of[0] = 1 - weights.of[1] - weights.of[2] - weights.of[3];
  return weights;
}

KF_FUNCTION kf_weights kf_weights_at(kf_pose pose, int32_t cell, kf_point point) {
  const kf_weigher weigher = kf_weigher_of(pose, cell);
  return kf_weights_by(&weigher, point);
}

KF_FUNCTION kf_point kf_closest_on_face(kf_pose pose, int32_t cell, int corner, kf_point point) {
  kf_point a = kf_corner(pose, cell, (corner + 1) % 4), b = kf_corner(pose, cell, (corner + 2) % 4);
  kf_point c = kf_corner(pose, cell, (corner + 3) % 4);
  const kf_point normal = kf_cross(kf_minus(b, a), kf_minus(c, a));
  kf_point closest =
      kf_along(point, normal, kf_dot(normal, kf_minus(a, point)) / kf_dot(normal, normal));
  double least = INFINITY;
  KF_KEEP_LOOP
  for (int side = 0; side < 3; side++) {
    const kf_point edge = kf_minus(b, a), offset = kf_minus(point, a);
    if (kf_dot(kf_cross(edge, offset), normal) < 0) {
      const kf_point on_edge =
          kf_along(a, edge, kf_clamp(kf_dot(offset, edge) / kf_dot(edge, edge), 0, 1));
      const kf_point gap = kf_minus(point, on_edge);
      if (kf_dot(gap, gap) < least) {
        least = kf_dot(gap, gap);
        closest = on_edge;
      }
    }
    const kf_point first = a;
    a = b;
    b = c;
    c = first;
  }
  return closest;
}

KF_FUNCTION kf_point kf_closest_in_cell(kf_pose pose, int32_t cell, kf_point point) {
  const kf_weights weights = kf_weights_at(pose, cell, point);
  kf_point closest = point;
  double least = INFINITY;
  KF_KEEP_LOOP
  for (int corner = 0; corner < 4; corner++) {
    if (weights.of[corner] >= 0)
      continue;
    const kf_point on_face = kf_closest_on_face(pose, cell, corner, point);
    const kf_point gap = kf_minus(point, on_face);
    if (kf_dot(gap, gap) < least) {
      least = kf_dot(gap, gap);
      closest = on_face;
    }
  }
  return closest;
}

/* For interpolation: a point outside the cell takes the values at the closest point in it. */
KF_FUNCTION kf_weights kf_weights_near(kf_pose pose, int32_t cell, kf_point point) {
  return kf_weights_at(pose, cell, kf_closest_in_cell(pose, cell, point));
}

#endif
