/* A mesh prepared for walking: linked tetrahedra in Morton order, with two search trees. */
#ifndef KF_MESH_MESH_H
#define KF_MESH_MESH_H

#include "base/status.h"
#include "kernels/mesh_view.h"
#include "mesh/input.h"

enum { KF_MAX_POINTS = 1 << 29, KF_MAX_TETS = 1 << 29 };

typedef enum {
  KF_PLAIN_FACE,
  KF_CRACK,         /* inside the mesh, where neighbours cut a face along different diagonals */
  KF_PARALLEL_SIDE, /* the front or back of a mesh that is one cell thick */
  KF_WEDGE_SIDE     /* the same, where they meet at an axis */
} kf_face_kind;

typedef struct {
  int32_t cell;
  uint8_t corner; /* opposite the face */
  uint8_t kind;   /* a kf_face_kind */
} kf_boundary_face;

/* Marks which of 32 tetrahedra start a new input cell. */
typedef struct {
  uint32_t starts;
  int32_t starts_before;
} kf_run_marks;

/* What stays the same while a mesh moves. */
typedef struct {
  kf_tet *tets;
  kf_boundary_face *faces;
  /* By face: the one that lay right behind it when the cells were split, or -1. Null if none did.
   */
  int32_t *twins;
  int32_t twin_count;
  int32_t *source_cells; /* by tetrahedron, or by run if there are marks */
  kf_run_marks *run_marks;
  int32_t *components; /* by node, once kf_find_components has run */
  int32_t component_count;
  size_t bytes;
  int references;
} kf_topology;

typedef struct {
  kf_mesh_view view;
  kf_topology *topology;
  bool has_moved; /* from where it was in the step that gave the topology; the caller sets it */
  bool has_filled_boxes;
  double diagonal;  /* of the bounding box */
  double cell_size; /* the edge of a cube with the mean volume of a tetrahedron */
  int references;
} kf_mesh;

/* The input must be solid. `earlier` is null, or a mesh with the same cells, whose topology is then
   shared. The result has one reference, and does not depend on the number of threads. */
kf_status kf_mesh_create(const kf_input *input, const kf_mesh *earlier, kf_mesh **mesh,
                         kf_error *error);

/* The order of the nodes decides how cells are split. Morton order depends on the mesh's bounds, so
   only the order by z, y and x makes the pieces of a larger mesh agree on the faces between them.
 */
typedef enum { KF_MORTON_ORDER, KF_COORDINATE_ORDER } kf_node_order;

/* The linked tetrahedra alone, without the search trees. */
kf_status kf_mesh_split(const kf_input *input, kf_node_order order, kf_mesh **mesh,
                        kf_error *error);

kf_mesh *kf_mesh_retain(kf_mesh *mesh);
void kf_mesh_release(kf_mesh *mesh);       /* takes null too */
size_t kf_mesh_bytes(const kf_mesh *mesh); /* without the topology */

/* The input's cell, counted through all blocks. */
static inline int32_t kf_source_cell(const kf_mesh *mesh, int32_t tet) {
  const kf_run_marks *marks = mesh->topology->run_marks;
  if (marks)
    tet = marks[tet / 32].starts_before +
          __builtin_popcount(marks[tet / 32].starts << (31 - tet % 32)) - 1;
  return mesh->topology->source_cells[tet];
}

/* The three nodes of a boundary face, ascending. */
static inline int32_t kf_face_node(const kf_mesh_view *mesh, kf_boundary_face face, int index) {
  return mesh->tets[face.cell].nodes[index + (index >= face.corner)];
}

typedef struct {
  int32_t face; /* -1 if there is none */
  int cells_passed;
} kf_edge_neighbour;

/* Turns through the cells about one of a boundary face's three edges, to the next such face. */
kf_edge_neighbour kf_across_edge(const kf_mesh_view *mesh, kf_boundary_face face, int edge);

/* Numbers the sets of nodes that cells hold together. A node that no cell uses gets -1. */
kf_status kf_find_components(const kf_mesh *mesh, kf_error *error);

/* Fills the mesh's own boxes. That is left for later because a mesh that deforms never uses them.
 */
void kf_complete_mesh(kf_mesh *mesh);

/* Fills `boxes` for the view's tree, around both `nodes` and any `later_nodes`. */
void kf_fill_boxes(const kf_mesh_view *view, kf_box *boxes);

/* The arrays of a view, for copying them elsewhere. Those that only a leg has come last. */
enum { KF_MESH_ARRAY_COUNT = 5, KF_VIEW_ARRAY_COUNT = 10 };
typedef struct {
  const void **address;
  size_t bytes;
} kf_mesh_array;
void kf_mesh_arrays(kf_mesh_view *view, kf_mesh_array arrays[KF_VIEW_ARRAY_COUNT]);

#endif
