/* The corners, faces and edges of VTK's solid cell types. */
#ifndef KF_MESH_SHAPES_H
#define KF_MESH_SHAPES_H

#include <stdbool.h>
#include <stdint.h>

enum { KF_MAX_SHAPE_POINTS = 20, KF_MAX_SHAPE_FACES = 8, KF_MAX_SHAPE_FACE_SIZE = 6 };

typedef struct {
  int8_t corners, face_count;
  int8_t faces[KF_MAX_SHAPE_FACES][KF_MAX_SHAPE_FACE_SIZE + 1]; /* each ends with -1 */
  int8_t edge_count;
  int8_t edges[12][2]; /* in the order of their middle nodes, which follow the corners */
} kf_cell_shape;

typedef struct {
  const kf_cell_shape *shape; /* null if the type is unknown */
  int middle_nodes;           /* how many edges have one that is used */
  bool may_have_more;         /* nodes on faces or inside, which are not used */
} kf_cell_layout;

kf_cell_layout kf_layout_of_type(int type);

#endif
