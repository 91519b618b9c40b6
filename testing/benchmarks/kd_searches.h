/* The three ways down a kd-tree that Bußler et al. compare, on the tracer's own tree. The tracer
   uses the first. Each gives a cell to walk from. */
#ifndef KF_TESTING_KD_SEARCHES_H
#define KF_TESTING_KD_SEARCHES_H

#include "kernels/mesh_view.h"

int32_t search_in_one_pass(const kf_mesh_view *mesh, kf_node point);
int32_t search_with_restarts(const kf_mesh_view *mesh, kf_node point);
/* Always finds the nearest landmark. */
int32_t search_with_backtracking(const kf_mesh_view *mesh, kf_node point);

/* Where a landmark of the cell is. */
kf_node centre_of_cell(const kf_mesh_view *mesh, int32_t cell);

#endif
