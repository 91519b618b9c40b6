/* Bounds runs of tetrahedra. They are in Morton order, so a run is compact. */
#include "base/memory.h"
#include "base/parts.h"
#include "kernels/search.h"
#include "mesh/stages.h"

static int32_t runs_in(int32_t count) { return (count + KF_BOX_FAN - 1) / KF_BOX_FAN; }

/* A node is four integers, so it is taken whole, as one vector. */
static void include_cells(const kf_node *nodes, const kf_tet *tets, int32_t count, kf_box *box) {
  int32_t low[4] = {INT32_MAX, INT32_MAX, INT32_MAX}, high[4] = {INT32_MIN, INT32_MIN, INT32_MIN};
  for (const kf_tet *tet = tets; tet < tets + count; tet++) {
    for (int corner = 0; corner < 4; corner++) {
      int32_t point[4];
      memcpy(point, &nodes[tet->nodes[corner]], sizeof point);
#pragma omp simd
      for (int i = 0; i < 4; i++) {
        low[i] = point[i] < low[i] ? point[i] : low[i];
        high[i] = point[i] > high[i] ? point[i] : high[i];
      }
    }
  }
  kf_include_in_box(box, low, high);
}

static void bound_level(const kf_mesh_view *view, int level, int32_t child_count, kf_box *boxes) {
#pragma omp parallel for if (child_count > KF_WORTH_THREADS)
  for (int32_t first = 0; first < child_count; first += KF_BOX_FAN) {
    const int32_t count = child_count - first < KF_BOX_FAN ? child_count - first : KF_BOX_FAN;
    kf_box box = kf_empty_box();
    if (level == 0)
      include_cells(view->nodes, view->tets + first, count, &box);
    if (level == 0 && view->later_nodes)
      include_cells(view->later_nodes, view->tets + first, count, &box);
    for (int32_t i = 0; level > 0 && i < count; i++) {
      const kf_box *child = &boxes[view->first_box[level - 1] + first + i];
      kf_include_in_box(&box, child->low, child->high);
    }
    boxes[view->first_box[level] + first / KF_BOX_FAN] = box;
  }
}

void kf_fill_boxes(const kf_mesh_view *view, kf_box *boxes) {
  int32_t count = view->tet_count;
  for (int level = 0; level < view->box_levels; level++, count = runs_in(count))
    bound_level(view, level, count, boxes);
}

kf_status kf_lay_out_boxes(kf_mesh *mesh, kf_error *error) {
  kf_mesh_view *view = &mesh->view;
  int32_t count = view->tet_count;
  do {
    count = runs_in(count);
    view->first_box[view->box_levels + 1] = view->first_box[view->box_levels] + count;
    view->box_levels++;
  } while (count > 1);
  return KF_NEW(view->boxes, view->first_box[view->box_levels], error);
}

void kf_complete_mesh(kf_mesh *mesh) {
  if (!mesh->has_filled_boxes)
    kf_fill_boxes(&mesh->view, (kf_box *)mesh->view.boxes);
  mesh->has_filled_boxes = true;
}
