/* Bounds runs of tetrahedra. They are in Morton order, so a run is compact. */
#include "base/memory.h"
#include "base/parts.h"
#include "kernels/search.h"
#include "mesh/stages.h"

static int32_t runs_in(int32_t count) { return (count + KF_BOX_FAN - 1) / KF_BOX_FAN; }

static void bound_level(const kf_mesh_view *view, int level, int32_t child_count, kf_box *boxes) {
#pragma omp parallel for if (child_count > KF_WORTH_THREADS)
  for (int32_t run = 0; run < runs_in(child_count); run++) {
    kf_box box = kf_empty_box();
    for (int32_t i = run * KF_BOX_FAN; i < (run + 1) * KF_BOX_FAN && i < child_count; i++) {
      if (level == 0) {
        kf_include_cell(&box, view->nodes, &view->tets[i]);
        if (view->later_nodes)
          kf_include_cell(&box, view->later_nodes, &view->tets[i]);
      } else {
        const kf_box *child = &boxes[view->first_box[level - 1] + i];
        kf_include_in_box(&box, child->low, child->high);
      }
    }
    boxes[view->first_box[level] + run] = box;
  }
}

void kf_fill_boxes(const kf_mesh_view *view, kf_box *boxes) {
  int32_t count = view->tet_count;
  for (int level = 0; level < view->box_levels; level++, count = runs_in(count))
    bound_level(view, level, count, boxes);
}

kf_status kf_build_boxes(kf_mesh *mesh, kf_error *error) {
  kf_mesh_view *view = &mesh->view;
  int32_t count = view->tet_count;
  do {
    count = runs_in(count);
    view->first_box[view->box_levels + 1] = view->first_box[view->box_levels] + count;
    view->box_levels++;
  } while (count > 1);
  KF_TRY(KF_NEW(view->boxes, view->first_box[view->box_levels], error));
  kf_fill_boxes(view, (kf_box *)view->boxes);
  return KF_OK;
}
