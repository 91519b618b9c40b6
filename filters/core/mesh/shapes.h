/* The corners, faces and edges of VTK's solid cell types. */
#ifndef KF_MESH_SHAPES_H
#define KF_MESH_SHAPES_H

#include <stdint.h>

enum { KF_MAX_SHAPE_POINTS = 20, KF_MAX_SHAPE_FACES = 8, KF_MAX_SHAPE_FACE_SIZE = 6 };

typedef struct {
  int8_t corners, face_count;
  int8_t faces[KF_MAX_SHAPE_FACES][KF_MAX_SHAPE_FACE_SIZE + 1]; /* each ends with -1 */
  int8_t edge_count;
  int8_t edges[12][2]; /* in the order of their middle nodes, which follow the corners */
} kf_cell_shape;

/* These are here so that loops over them unroll. */
/* clang-format off */
static const kf_cell_shape kf_hexahedron = {
    8, 6, {{0, 1, 2, 3, -1}, {4, 5, 6, 7, -1}, {0, 1, 5, 4, -1},
           {1, 2, 6, 5, -1}, {2, 3, 7, 6, -1}, {3, 0, 4, 7, -1}},
    12, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}, {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}};
static const kf_cell_shape kf_wedge = {
    6, 5, {{0, 1, 2, -1}, {3, 4, 5, -1}, {0, 1, 4, 3, -1}, {1, 2, 5, 4, -1}, {2, 0, 3, 5, -1}},
    9, {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}, {0, 3}, {1, 4}, {2, 5}}};
static const kf_cell_shape kf_pyramid = {
    5, 5, {{0, 1, 2, 3, -1}, {0, 1, 4, -1}, {1, 2, 4, -1}, {2, 3, 4, -1}, {3, 0, 4, -1}},
    8, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {1, 4}, {2, 4}, {3, 4}}};
/* clang-format on */

typedef struct {
  const kf_cell_shape *shape; /* null if the type is unknown */
  int middle_nodes;           /* how many edges have one that is used */
  bool may_have_more;         /* nodes on faces or inside, which are not used */
} kf_cell_layout;

kf_cell_layout kf_layout_of_type(int type);

#endif
