/* Splits a cell into tetrahedra. Every face is fanned out from its lowest node, and every triangle
   is joined to the cell's lowest node. Neighbours therefore agree on the face between them. */
#ifndef KF_MESH_SPLIT_H
#define KF_MESH_SPLIT_H

#include "kernels/mesh_view.h"
#include "mesh/input.h"

enum { KF_MAX_FACE_POINTS = 1024 };

typedef enum {
  KF_CELL_IS_GOOD,
  KF_CELL_HAS_UNKNOWN_TYPE,
  KF_CELL_HAS_WRONG_SIZE,
  KF_CELL_HAS_WRONG_ID
} kf_cell_fault;

#define KF_UNKNOWN_TYPE_MESSAGE                                                                    \
  "Cell %lld has VTK cell type %d, which is not supported. The Tetrahedralize or Tessellate "      \
  "filter can convert it."
#define KF_WRONG_SIZE_MESSAGE "Cell %lld has the wrong number of points for its type, %d."
#define KF_WRONG_ID_MESSAGE "Cell %lld has a point id out of range (0 to %lld)."

typedef struct {
  const kf_block *block;
  const int32_t *ranks; /* of the block's points */
  int32_t first_cell;   /* of the block */
  /* By lowest node: where its next tetrahedron goes. With no `tets` this only counts them. */
  int32_t *places;
  kf_tet *tets;
  int32_t *source_cells;
  int64_t tet_count;
} kf_splitter;

/* Cells of fewer than three dimensions give nothing. */
kf_cell_fault kf_split_cells(kf_splitter *splitter, int64_t begin, int64_t end,
                             int64_t *faulty_cell);

#endif
