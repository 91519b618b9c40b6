/* A mesh prepared for walking: linked tetrahedra in Morton order, with two search trees. */
#ifndef KF_MESH_MESH_H
#define KF_MESH_MESH_H

#include "base/status.h"
#include "kernels/mesh_view.h"
#include "mesh/input.h"

enum { KF_MAX_POINTS = 1 << 29, KF_MAX_TETS = 1 << 29 };

typedef struct {
  kf_mesh_view view;
  const int32_t *source_cells; /* by tetrahedron, counted through all blocks */
  double diagonal;             /* of the bounding box */
  double cell_size;            /* the edge of a cube with the mean volume of a tetrahedron */
  int references;
} kf_mesh;

/* The result has one reference, and does not depend on the number of threads. */
kf_status kf_mesh_create(const kf_input *input, kf_mesh **mesh, kf_error *error);
kf_mesh *kf_mesh_retain(kf_mesh *mesh);
void kf_mesh_release(kf_mesh *mesh); /* takes null too */
size_t kf_mesh_bytes(const kf_mesh *mesh);

/* The arrays of a view, for copying them elsewhere. */
enum { KF_MESH_ARRAY_COUNT = 5 };
typedef struct {
  const void **address;
  size_t bytes;
} kf_mesh_array;
void kf_mesh_arrays(kf_mesh_view *view, kf_mesh_array arrays[KF_MESH_ARRAY_COUNT]);

#endif
