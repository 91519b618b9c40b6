/* Lists the faces without a neighbour, and marks those whose kind the geometry alone tells. */
#include "base/memory.h"
#include "base/parts.h"
#include "kernels/shape.h"
#include "mesh/stages.h"

#include <stdlib.h>

/* In a mesh one cell thick there are two side faces to three tetrahedra; with two cells, one. */
static constexpr double SIDES_PER_TET = 0.55;
static constexpr double COSINE_OF_WIDEST_WEDGE = 0.98; /* of the half angle */
enum { FEWEST_TETS_IN_A_SHEET = 48 };

/* With no `faces`, only counts. Returns the index after the last. */
static int64_t list_faces(kf_tet *tets, kf_range range, int64_t index, kf_boundary_face *faces) {
  for (int32_t cell = (int32_t)range.begin; cell < range.end; cell++) {
    int32_t *links = tets[cell].links;
    if ((links[0] | links[1] | links[2] | links[3]) >= 0)
      continue;
    for (int corner = 0; corner < 4; corner++) {
      if (links[corner] < 0 && faces) {
        faces[index] = (kf_boundary_face){cell, (uint8_t)corner, KF_PLAIN_FACE};
        links[corner] = ~(int32_t)index;
      }
      index += links[corner] < 0;
    }
  }
  return index;
}

/* The direction, up to its sign, that most normals share. */
static kf_point dominant_direction(const kf_point *normals, int32_t count) {
  kf_point rows[3] = {{}};
  for (int32_t i = 0; i < count; i++) {
    rows[0] = kf_along(rows[0], normals[i], normals[i].x);
    rows[1] = kf_along(rows[1], normals[i], normals[i].y);
    rows[2] = kf_along(rows[2], normals[i], normals[i].z);
  }
  kf_point direction = kf_xyz(0.8147, 0.5469, 0.1927);
  for (int turn = 0; turn < 100; turn++)
    direction = kf_unit(
        kf_xyz(kf_dot(rows[0], direction), kf_dot(rows[1], direction), kf_dot(rows[2], direction)));
  return direction;
}

kf_edge_neighbour kf_across_edge(const kf_mesh_view *mesh, kf_boundary_face start, int edge) {
  int32_t cell = start.cell;
  int face = start.corner, pivot = (start.corner + 1 + edge) % 4; /* the corners off the edge */
  for (int turn = 0; turn < 256; turn++) {
    const kf_tet *tet = &mesh->tets[cell];
    cell = tet->links[pivot];
    if (cell < 0)
      return (kf_edge_neighbour){~cell, turn + 1};
    const int32_t kept = tet->nodes[face];
    for (int corner = 0; corner < 4; corner++) {
      const int32_t node = mesh->tets[cell].nodes[corner];
      if (node == kept)
        pivot = corner;
      else if (node != tet->nodes[0] && node != tet->nodes[1] && node != tet->nodes[2] &&
               node != tet->nodes[3])
        face = corner;
    }
  }
  return (kf_edge_neighbour){-1, 0};
}

static void mark_sides(const kf_mesh_view *view, const kf_point *normals, kf_boundary_face *faces) {
  if (view->face_count < SIDES_PER_TET * view->tet_count ||
      view->tet_count < FEWEST_TETS_IN_A_SHEET)
    return;
  const kf_point across = dominant_direction(normals, view->face_count);
  kf_point lean = kf_xyz(0, 0, 0); /* opposite sides cancel if they are parallel */
  double sides = 0;
  for (int32_t i = 0; i < view->face_count; i++) {
    const double along = kf_dot(normals[i], across);
    const bool is_side = fabs(along) > COSINE_OF_WIDEST_WEDGE;
    lean = kf_along(lean, kf_along(normals[i], across, -along), is_side);
    sides += is_side;
  }
  const kf_face_kind kind = kf_length(lean) > 1e-3 * sides ? KF_WEDGE_SIDE : KF_PARALLEL_SIDE;
  for (int32_t i = 0; i < view->face_count && sides >= SIDES_PER_TET * view->tet_count; i++)
    if (fabs(kf_dot(normals[i], across)) > COSINE_OF_WIDEST_WEDGE)
      faces[i].kind = (uint8_t)kind;
}

/* At two of a crack's edges, the mesh goes all the way round to a face that looks back at it. */
static bool is_crack(const kf_mesh_view *view, const kf_point *normals, kf_boundary_face face,
                     int32_t index) {
  int folds = 0;
  for (int edge = 0; edge < 3 && folds < 2 && edge - folds < 2; edge++) {
    const kf_edge_neighbour other = kf_across_edge(view, face, edge);
    folds += other.cells_passed > 2 && kf_dot(normals[index], normals[other.face]) < -0.7;
  }
  return folds == 2;
}

static kf_status mark_kinds(kf_mesh *mesh, kf_error *error) {
  const kf_mesh_view *view = &mesh->view;
  kf_boundary_face *faces = mesh->topology->faces;
  kf_point *normals;
  KF_TRY(KF_NEW(normals, view->face_count, error));
#pragma omp parallel for if (view->face_count > KF_WORTH_THREADS / 4)
  for (int32_t i = 0; i < view->face_count; i++) {
    const kf_face face = kf_face_of(kf_pose_of(view, 0), faces[i].cell, faces[i].corner);
    normals[i] = face.height > 0 ? face.normal : kf_xyz(0, 0, 0);
  }
  mark_sides(view, normals, faces);
  const kf_status status = kf_find_twins(mesh, normals, error);
  const int32_t *twins = mesh->topology->twins;
#pragma omp parallel for schedule(dynamic, 256) if (view->face_count > KF_WORTH_THREADS / 4)
  for (int32_t i = 0; i < view->face_count; i++)
    if (faces[i].kind == KF_PLAIN_FACE && !(twins && twins[i] >= 0) &&
        (kf_dot(normals[i], normals[i]) == 0 || is_crack(view, normals, faces[i], i)))
      faces[i].kind = KF_CRACK;
  free(normals);
  return status;
}

kf_status kf_build_faces(kf_mesh *mesh, kf_error *error) {
  kf_topology *topology = mesh->topology;
  const int32_t tet_count = mesh->view.tet_count;
  const int parts = kf_part_count(tet_count);
  int64_t first[KF_MAX_PARTS + 1] = {};
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    first[part + 1] = list_faces(topology->tets, kf_part(tet_count, parts, part), 0, nullptr);
  for (int part = 0; part < parts; part++)
    first[part + 1] += first[part];
  if (first[parts] > KF_MAX_TETS)
    return KF_FAIL(error, KF_BAD_INPUT, "The mesh has %lld boundary faces; the limit is %d.",
                   (long long)first[parts], KF_MAX_TETS);
  mesh->view.face_count = (int32_t)first[parts];
  KF_TRY(KF_NEW(topology->faces, first[parts], error));
  topology->bytes += sizeof *topology->faces * (size_t)first[parts];
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    list_faces(topology->tets, kf_part(tet_count, parts, part), first[part], topology->faces);
  return mark_kinds(mesh, error);
}
