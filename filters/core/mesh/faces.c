/* Lists the faces without a neighbour, and finds the sides of a mesh that is one cell thick. */
#include "base/memory.h"
#include "base/parts.h"
#include "kernels/shape.h"
#include "mesh/stages.h"

#include <stdlib.h>

/* In a mesh one cell thick there are two side faces to three tetrahedra; with two cells, one. */
static const double SIDES_PER_TET = 0.55;
static const double COSINE_OF_WIDEST_WEDGE = 0.98; /* of the half angle */
enum { FEWEST_TETS_IN_A_SHEET = 48 };

/* With no `faces`, only counts. Returns the index after the last. */
static int64_t list_faces(kf_tet *tets, kf_range range, int64_t index, kf_boundary_face *faces) {
  for (int32_t cell = (int32_t)range.begin; cell < range.end; cell++) {
    int32_t *links = tets[cell].links;
    if ((links[0] | links[1] | links[2] | links[3]) >= 0)
      continue;
    for (int corner = 0; corner < 4; corner++) {
      if (links[corner] < 0 && faces) {
        faces[index] = (kf_boundary_face){cell, (uint8_t)corner, KF_NO_SIDE};
        links[corner] = ~(int32_t)index;
      }
      index += links[corner] < 0;
    }
  }
  return index;
}

/* The direction, up to its sign, that most normals share. */
static kf_point dominant_direction(const kf_point *normals, int32_t count) {
  kf_point rows[3] = {{0}};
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

static kf_status mark_sides(kf_mesh *mesh, kf_error *error) {
  const kf_mesh_view *view = &mesh->view;
  kf_boundary_face *faces = mesh->topology->faces;
  if (view->face_count < SIDES_PER_TET * view->tet_count ||
      view->tet_count < FEWEST_TETS_IN_A_SHEET)
    return KF_OK;
  kf_point *normals;
  KF_TRY(KF_NEW(normals, view->face_count, error));
#pragma omp parallel for if (view->face_count > KF_WORTH_THREADS / 4)
  for (int32_t i = 0; i < view->face_count; i++) {
    const kf_face face = kf_face_of(kf_pose_of(view, 0), faces[i].cell, faces[i].corner);
    normals[i] = face.height > 0 ? face.normal : kf_xyz(0, 0, 0);
  }
  const kf_point across = dominant_direction(normals, view->face_count);
  kf_point lean = kf_xyz(0, 0, 0); /* opposite sides cancel if they are parallel */
  double sides = 0;
  for (int32_t i = 0; i < view->face_count; i++) {
    const double along = kf_dot(normals[i], across);
    faces[i].side = fabs(along) > COSINE_OF_WIDEST_WEDGE;
    lean = kf_along(lean, kf_along(normals[i], across, -along), faces[i].side);
    sides += faces[i].side;
  }
  const kf_side side = sides < SIDES_PER_TET * view->tet_count ? KF_NO_SIDE
                       : kf_length(lean) > 1e-3 * sides        ? KF_WEDGE_SIDE
                                                               : KF_PARALLEL_SIDE;
  for (int32_t i = 0; i < view->face_count; i++)
    faces[i].side = faces[i].side ? (uint8_t)side : KF_NO_SIDE;
  free(normals);
  return KF_OK;
}

kf_status kf_build_faces(kf_mesh *mesh, kf_error *error) {
  kf_topology *topology = mesh->topology;
  const int32_t tet_count = mesh->view.tet_count;
  const int parts = kf_part_count(tet_count);
  int64_t first[KF_MAX_PARTS + 1] = {0};
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++)
    first[part + 1] = list_faces(topology->tets, kf_part(tet_count, parts, part), 0, NULL);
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
  return mark_sides(mesh, error);
}
