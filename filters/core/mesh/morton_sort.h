#ifndef KF_MESH_MORTON_SORT_H
#define KF_MESH_MORTON_SORT_H

#include "base/status.h"
#include "kernels/mesh_view.h"

/* Replaces `*nodes` by an array in Morton order. Points at one place are ordered by `source`. */
kf_status kf_morton_sort(kf_node **nodes, int32_t count, kf_error *error);

#endif
