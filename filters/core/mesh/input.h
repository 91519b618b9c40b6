/* One time step as the caller has it. Nothing here is kept after the call that takes it. */
#ifndef KF_MESH_INPUT_H
#define KF_MESH_INPUT_H

#include "kernels/array.h"

/* The numbers are VTK's, and so is the order of each cell's points. */
typedef enum {
  KF_EMPTY_CELL = 0,
  KF_TRIANGLE = 5,
  KF_TRIANGLE_STRIP = 6,
  KF_POLYGON = 7,
  KF_PIXEL = 8,
  KF_TETRAHEDRON = 10,
  KF_VOXEL = 11,
  KF_HEXAHEDRON = 12,
  KF_WEDGE = 13,
  KF_PYRAMID = 14,
  KF_POLYHEDRON = 42
} kf_cell_type;

/* VTK's ghost flags for a cell that is a copy, is refined elsewhere, or is hidden. */
enum { KF_SKIPPED_GHOSTS = 1 | 8 | 32 };

typedef struct {
  kf_array values;
  bool on_cells;
} kf_attribute;

typedef struct {
  kf_array points;           /* three components */
  kf_array offsets;          /* one more than there are cells */
  kf_array connectivity;     /* cell c lists entries offsets[c] up to offsets[c + 1] */
  const uint8_t *cell_types; /* null if all cells are polygons */
  int dimensions[3]; /* a structured grid's points along each axis, in place of the three above */
  /* Blocks of different pieces, counted from 1, share a point where they agree on it and on a
     velocity there that is not zero. That makes their seams links, which are far quicker to cross.
   */
  int piece;
  int64_t cell_count;
  const uint8_t *ghosts; /* by cell; may be null */
  /* Only for polyhedra. From faces[face_offsets[c]] on: the number of faces, then for each face
     its number of points and their ids. */
  kf_array faces, face_offsets;
  /* If not 0, the same stamp on a later step promises the same cells. It saves reading them. */
  uint64_t cells_stamp;

  kf_attribute velocity;
  const kf_attribute *sampled; /* `sampled_count` of them; absent ones have no data */
} kf_block;

typedef struct {
  const kf_block *blocks;
  int block_count, sampled_count;
  const struct kf_bounds *whole; /* of the mesh that this is a piece of; may be null */
} kf_input;

#endif
