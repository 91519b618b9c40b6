/* Exact location through a tree of boxes, for the points that no walk reaches. */
#ifndef KF_KERNELS_SEARCH_H
#define KF_KERNELS_SEARCH_H

#include "kernels/shape.h"

KF_INLINE void kf_include_in_box(kf_box *box, const int32_t low[3], const int32_t high[3]) {
  KF_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    box->low[axis] = low[axis] < box->low[axis] ? low[axis] : box->low[axis];
    box->high[axis] = high[axis] > box->high[axis] ? high[axis] : box->high[axis];
  }
}

KF_INLINE kf_box kf_empty_box(void) {
  const kf_box box = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
  return box;
}

KF_INLINE void kf_include_cell(kf_box *box, const kf_node *nodes, const kf_tet *tet) {
  KF_UNROLL
  for (int corner = 0; corner < 4; corner++) {
    const kf_node node = nodes[tet->nodes[corner]];
    const int32_t point[3] = {node.x, node.y, node.z};
    kf_include_in_box(box, point, point);
  }
}

KF_INLINE bool kf_box_is_near(const kf_box *box, kf_point point, double reach) {
  return (point.x + reach >= box->low[0]) & (point.x - reach <= box->high[0]) &
         (point.y + reach >= box->low[1]) & (point.y - reach <= box->high[1]) &
         (point.z + reach >= box->low[2]) & (point.z - reach <= box->high[2]);
}

KF_FUNCTION double kf_distance_to_cell(kf_pose pose, int32_t cell, kf_point point, double reach) {
  kf_box box = kf_empty_box();
  kf_include_cell(&box, pose.mesh->nodes, &pose.mesh->tets[cell]);
  if (pose.mesh->later_nodes)
    kf_include_cell(&box, pose.mesh->later_nodes, &pose.mesh->tets[cell]);
  if (!kf_box_is_near(&box, point, reach) || kf_cell_volume(pose, cell) == 0)
    return INFINITY;
  return kf_distance(point, kf_closest_in_cell(pose, cell, point));
}

/* The part's cell that holds the point, or else the nearest within `reach`, or else KF_NO_CELL. */
KF_FUNCTION int32_t kf_search(kf_pose pose, int part, kf_point point, double reach) {
  const kf_mesh_view *mesh = pose.mesh;
  KF_KEEP_IN_MEMORY(mesh);
  const int top = mesh->box_levels - 1;
  int32_t nearest = KF_NO_CELL, index = 0;
  int level = top; /* the cells are level -1 */
  for (;;) {
    if (level < 0) {
      const double distance = kf_part_of(mesh, index) == part
                                  ? kf_distance_to_cell(pose, index, point, reach)
                                  : INFINITY;
      if (distance == 0)
        return index;
      if (distance < reach) {
        reach = distance;
        nearest = index;
      }
    } else if (kf_box_is_near(&mesh->boxes[mesh->first_box[level] + index], point, reach)) {
      level--;
      index *= KF_BOX_FAN;
      continue;
    }
    for (; level < top; level++, index /= KF_BOX_FAN) {
      const int32_t count =
          level < 0 ? mesh->tet_count : mesh->first_box[level + 1] - mesh->first_box[level];
      if ((index + 1) % KF_BOX_FAN != 0 && index + 1 < count)
        break;
    }
    if (level == top)
      return nearest;
    index++;
  }
}

/* The same for a long reach, widening by stages so that a near cell is found quickly. */
KF_FUNCTION int32_t kf_search_outward(kf_pose pose, int part, kf_point point, double limit) {
  double reach = pose.mesh->seam_width;
  for (;;) {
    const int32_t cell = kf_search(pose, part, point, kf_smaller(reach, limit));
    if (cell != KF_NO_CELL || reach >= limit)
      return cell;
    reach *= 8;
  }
}

#endif
