/* Reads the text of TetGen's .node and .ele files, and of Triangle's, which are the same in 2D. */
#ifndef KF_TETGEN_TETGEN_H
#define KF_TETGEN_TETGEN_H

#include "tetgen/table_file.h"

enum { KF_MAX_TETGEN_ATTRIBUTES = 256 };

/* The caller may take any array, to free() it later, and leave null in its place. */
typedef struct {
  int32_t point_count, cell_count;
  int dimension, points_per_cell;
  double *points;        /* three each */
  int32_t *connectivity; /* from 0, in VTK's order */
  int32_t *markers;      /* by point; may be null */
  int point_attribute_count, cell_attribute_count;
  double *point_attributes[KF_MAX_TETGEN_ATTRIBUTES], *cell_attributes[KF_MAX_TETGEN_ATTRIBUTES];
} kf_tetgen_mesh;

/* The mesh must be destroyed even after a failure. */
kf_status kf_read_tetgen(kf_table_file nodes, kf_table_file elements, kf_tetgen_mesh *mesh,
                         kf_error *error);
void kf_tetgen_destroy(kf_tetgen_mesh *mesh);

#endif
