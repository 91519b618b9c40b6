/* Exact location through a tree of boxes, for the points that no walk reaches. */
#ifndef KF_KERNELS_SEARCH_H
#define KF_KERNELS_SEARCH_H

#include "kernels/shape.h"

#include <float.h>

KF_INLINE void kf_include_in_box(kf_box *box, const int32_t low[3], const int32_t high[3]) {
  KF_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    box->low[axis] = low[axis] < box->low[axis] ? low[axis] : box->low[axis];
    box->high[axis] = high[axis] > box->high[axis] ? high[axis] : box->high[axis];
  }
}

KF_INLINE kf_box kf_empty_box() {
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

KF_INLINE kf_box kf_box_around(kf_point point, double reach) {
  reach += 1; /* for the rounding */
  const kf_box box = {{kf_round_coordinate(point.x - reach), kf_round_coordinate(point.y - reach),
                       kf_round_coordinate(point.z - reach)},
                      {kf_round_coordinate(point.x + reach), kf_round_coordinate(point.y + reach),
                       kf_round_coordinate(point.z + reach)}};
  return box;
}

KF_INLINE bool kf_boxes_meet(const kf_box *a, const kf_box *b) {
  return ((a->high[0] - b->low[0]) | (b->high[0] - a->low[0]) | (a->high[1] - b->low[1]) |
          (b->high[1] - a->low[1]) | (a->high[2] - b->low[2]) | (b->high[2] - a->low[2])) >= 0;
}

KF_FUNCTION double kf_distance_to_cell(kf_pose pose, int32_t cell, kf_point point) {
  if (kf_cell_volume(pose, cell) == 0)
    return INFINITY;
  return kf_distance(point, kf_closest_in_cell(pose, cell, point));
}

KF_INLINE bool kf_cell_is_near(const kf_mesh_view *mesh, int32_t cell, const kf_box *around) {
  kf_box box = kf_empty_box();
  kf_include_cell(&box, mesh->nodes, &mesh->tets[cell]);
  if (mesh->later_nodes)
    kf_include_cell(&box, mesh->later_nodes, &mesh->tets[cell]);
  return kf_boxes_meet(&box, around);
}

KF_INLINE bool kf_cell_holds(kf_pose pose, int32_t cell, kf_point point) {
  const kf_weights weights = kf_weights_at(pose, cell, point);
  return kf_smaller(kf_smaller(weights.of[0], weights.of[1]),
                    kf_smaller(weights.of[2], weights.of[3])) >= 0;
}

/* Goes on from a box, or a cell at level -1, to the next that is not inside it. Returns its level,
   or the root's when the tree is done. */
KF_INLINE int kf_skip_subtree(const kf_mesh_view *mesh, int level, int32_t *index) {
  for (; level < mesh->box_levels - 1; level++, *index /= KF_BOX_FAN) {
    const int32_t count =
        level < 0 ? mesh->tet_count : mesh->first_box[level + 1] - mesh->first_box[level];
    if ((*index + 1) % KF_BOX_FAN != 0 && *index + 1 < count) {
      ++*index;
      break;
    }
  }
  return level;
}

KF_FUNCTION int32_t kf_search_once(kf_pose pose, int part, kf_point point, double reach) {
  const kf_mesh_view *mesh = pose.mesh;
  KF_KEEP_IN_MEMORY(mesh);
  kf_box around = kf_box_around(point, reach);
  int32_t nearest = KF_NO_CELL, index = 0;
  int level = mesh->box_levels - 1;
  do {
    while (level >= 0 && kf_boxes_meet(&mesh->boxes[mesh->first_box[level] + index], &around)) {
      level--;
      index *= KF_BOX_FAN;
    }
    if (level < 0 && kf_part_of(mesh, index) == part && kf_cell_is_near(mesh, index, &around) &&
        (reach > 0 || kf_cell_holds(pose, index, point))) {
      const double distance = kf_distance_to_cell(pose, index, point);
      if (distance == 0)
        return index;
      if (distance < reach) {
        reach = distance;
        nearest = index;
        around = kf_box_around(point, reach);
      }
    }
    level = kf_skip_subtree(mesh, level, &index);
  } while (level < mesh->box_levels - 1);
  return nearest;
}

/* The part's cell that holds the point, or else the nearest within `reach`, or else KF_NO_CELL.
   Looking for the first alone is much quicker. */
KF_FUNCTION int32_t kf_search(kf_pose pose, int part, kf_point point, double reach) {
  int32_t cell = KF_NO_CELL;
  KF_KEEP_LOOP
  for (int turn = reach > pose.mesh->seam_width ? 0 : 1; turn < 2 && cell < 0; turn++)
    cell = kf_search_once(pose, part, point, turn * kf_smaller(reach, DBL_MAX));
  return cell;
}

/* The same for a long reach, widening by stages so that a near cell is found quickly. */
KF_FUNCTION int32_t kf_search_outward(kf_pose pose, int part, kf_point point, double limit) {
  double reach = pose.mesh->seam_width;
  for (;;) {
    const int32_t cell = kf_search_once(pose, part, point, kf_smaller(reach, limit));
    if (cell != KF_NO_CELL || reach >= limit)
      return cell;
    reach *= 8;
  }
}

#endif
