#include "weave/clearance.h"

#include "base/memory.h"
#include "kernels/search.h"

#include <stdlib.h>

enum { VOXELS = 64, CORNERS = VOXELS + 1 };

static int corner_at(int x, int y, int z) { return (z * CORNERS + y) * CORNERS + x; }

static int voxel_of(const kf_clearance *clearance, int axis, double coordinate) {
  return (int)kf_clamp((coordinate - clearance->origin[axis]) * clearance->scale[axis], 0,
                       VOXELS - 1);
}

static kf_box box_of_face(const kf_mesh *mesh, kf_boundary_face face) {
  kf_box box = kf_empty_box();
  for (int corner = 1; corner < 4; corner++) {
    const kf_node node =
        mesh->view.nodes[mesh->view.tets[face.cell].nodes[(face.corner + corner) % 4]];
    const int32_t point[3] = {node.x, node.y, node.z};
    kf_include_in_box(&box, point, point);
  }
  return box;
}

static void mark(kf_clearance *clearance, kf_box box) {
  const kf_lattice *lattice = &clearance->mesh->view.lattice;
  const double margin = clearance->mesh->view.seam_width;
  const kf_point low =
      kf_to_world(lattice, kf_xyz(box.low[0] - margin, box.low[1] - margin, box.low[2] - margin));
  const kf_point high = kf_to_world(
      lattice, kf_xyz(box.high[0] + margin, box.high[1] + margin, box.high[2] + margin));
  for (int z = voxel_of(clearance, 2, low.z); z <= voxel_of(clearance, 2, high.z); z++)
    for (int y = voxel_of(clearance, 1, low.y); y <= voxel_of(clearance, 1, high.y); y++)
      for (int x = voxel_of(clearance, 0, low.x); x <= voxel_of(clearance, 0, high.x); x++)
        clearance->sums[corner_at(x + 1, y + 1, z + 1)] = 1;
}

void kf_clearance_clear(kf_clearance *clearance) {
  kf_mesh_release(clearance->mesh);
  free(clearance->sums);
  *clearance = (kf_clearance){};
}

kf_status kf_clearance_set(kf_clearance *clearance, kf_mesh *mesh, kf_error *error) {
  if (clearance->mesh == mesh)
    return KF_OK;
  kf_clearance_clear(clearance);
  KF_TRY(KF_NEW_ZEROED(clearance->sums, CORNERS * CORNERS * CORNERS, error));
  clearance->mesh = kf_mesh_retain(mesh);
  const kf_mesh_view *view = &mesh->view;
  const kf_box whole = view->boxes[view->first_box[view->box_levels - 1]];
  const kf_point low =
      kf_to_world(&view->lattice, kf_xyz(whole.low[0], whole.low[1], whole.low[2]));
  memcpy(clearance->origin, &low, sizeof low);
  for (int axis = 0; axis < 3; axis++)
    clearance->scale[axis] =
        VOXELS * view->lattice.scale / (whole.high[axis] - whole.low[axis] + 1);
  /* Neither a crack nor the sides of a thin mesh can come between two points in it. */
  for (int32_t face = 0; face < view->face_count; face++)
    if (mesh->topology->faces[face].kind == KF_PLAIN_FACE)
      mark(clearance, box_of_face(mesh, mesh->topology->faces[face]));
  for (int stride = 1; stride < CORNERS * CORNERS * CORNERS; stride *= CORNERS)
    for (int block = 0; block < CORNERS * CORNERS * CORNERS; block += stride * CORNERS)
      for (int i = block + stride; i < block + stride * CORNERS; i++)
        clearance->sums[i] += clearance->sums[i - stride];
  return KF_OK;
}

bool kf_is_clear(const kf_clearance *clearance, kf_point from, kf_point to) {
  const double ends[3][2] = {{from.x, to.x}, {from.y, to.y}, {from.z, to.z}};
  int sides[3][2];
  for (int axis = 0; axis < 3; axis++) {
    sides[axis][0] = voxel_of(clearance, axis, kf_smaller(ends[axis][0], ends[axis][1]));
    sides[axis][1] = voxel_of(clearance, axis, kf_larger(ends[axis][0], ends[axis][1])) + 1;
  }
  int32_t touched = 0;
  KF_UNROLL
  for (int i = 0; i < 8; i++)
    touched += ((i ^ i >> 1 ^ i >> 2) & 1 ? 1 : -1) *
               clearance->sums[corner_at(sides[0][i & 1], sides[1][i >> 1 & 1], sides[2][i >> 2])];
  return touched == 0;
}
