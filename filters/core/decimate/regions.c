/* Finds the connected cells of each material, orients them alike, and marks their borders.

   Splitting warped or concave cells gives some tetrahedra that are flat or inside out, and the
   tracer leaves those unlinked. Here they are linked and oriented like their neighbours, so that
   they count as the interior that they are, and collapses can remove them. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "decimate/fabric.h"

#include <stdlib.h>

static bool is_same_face(const int32_t a[3], const int32_t b[3]) {
  return memcmp(a, b, 3 * sizeof *a) == 0;
}

static void nodes_of_face(const kf_tet *tets, kf_boundary_face face, int32_t nodes[3]) {
  for (int i = 0; i < 3; i++)
    nodes[i] = tets[face.cell].nodes[i + (i >= face.corner)];
}

static void link_if_same(kf_tet *tets, kf_boundary_face a, kf_boundary_face b) {
  int32_t first[3], second[3];
  nodes_of_face(tets, a, first);
  nodes_of_face(tets, b, second);
  int32_t *there = &tets[a.cell].links[a.corner], *back = &tets[b.cell].links[b.corner];
  if (is_same_face(first, second) && *there < 0 && *back < 0) {
    *there = b.cell;
    *back = a.cell;
  }
}

static kf_status mend_links(kf_mesh *mesh, kf_error *error) {
  const kf_boundary_face *faces = mesh->topology->faces;
  const int64_t count = mesh->view.face_count;
  uint64_t *keys;
  KF_TRY(KF_NEW(keys, 2 * count, error));
  for (int64_t i = 0; i < count; i++) {
    int32_t nodes[3];
    nodes_of_face(mesh->view.tets, faces[i], nodes);
    const uint64_t hash = kf_scramble(kf_scramble((uint64_t)nodes[0] << 32 | nodes[1]) + nodes[2]);
    keys[count + i] = hash << 32 | (uint64_t)i;
  }
  const kf_status status = kf_sort_by_key(keys + count, keys, count, error);
  for (int64_t i = 0; status == KF_OK && i < count; i++)
    for (int64_t j = i + 1; j < count && j < i + 8 && keys[j] >> 32 == keys[i] >> 32; j++)
      link_if_same(mesh->topology->tets, faces[(uint32_t)keys[i]], faces[(uint32_t)keys[j]]);
  free(keys);
  return status;
}

/* The neighbour's face that leads back, or KF_NONE at a boundary or where over two cells meet. */
static int face_back(const kf_tet *tets, int32_t cell, int corner) {
  const int32_t other = tets[cell].links[corner];
  if (other < 0)
    return KF_NONE;
  const int32_t *links = tets[other].links;
  const int matches = (links[0] == cell) | (links[1] == cell) << 1 | (links[2] == cell) << 2 |
                      (links[3] == cell) << 3;
  return __builtin_popcount(matches) == 1 ? __builtin_ctz(matches) : KF_NONE;
}

static bool share_material(const kf_fabric *fabric, int32_t a, int32_t b) {
  return !fabric->materials || fabric->materials[kf_source_cell(fabric->mesh, a)] ==
                                   fabric->materials[kf_source_cell(fabric->mesh, b)];
}

/* A cell's code is twice its region, plus 1 if it is turned against the region's first cell. */
static int32_t code_across(int32_t code, int corner, int back) {
  return code ^ (~(corner ^ back) & 1);
}

/* Returns the number of regions. */
static int32_t flood(const kf_fabric *fabric, int32_t *codes, int32_t *queue) {
  const kf_tet *tets = fabric->mesh->view.tets;
  memset(codes, 0xff, sizeof *codes * (size_t)fabric->cell_count);
  int32_t regions = 0;
  for (int32_t first = 0; first < fabric->cell_count; first++) {
    if (codes[first] != KF_NONE)
      continue;
    codes[first] = 2 * regions++;
    queue[0] = first;
    for (int32_t taken = 0, count = 1; taken < count; taken++) {
      const int32_t cell = queue[taken];
      for (int corner = 0; corner < 4; corner++) {
        const int32_t other = tets[cell].links[corner];
        if (other < 0 || codes[other] != KF_NONE)
          continue;
        const int back = face_back(tets, cell, corner);
        if (back != KF_NONE && share_material(fabric, cell, other)) {
          codes[other] = code_across(codes[cell], corner, back);
          queue[count++] = other;
        }
      }
    }
  }
  return regions;
}

/* Sets a bit for each face on a border. */
static void find_border_faces(const kf_fabric *fabric, const int32_t *codes, int32_t *faces) {
  const kf_tet *tets = fabric->mesh->view.tets;
#pragma omp parallel for if (fabric->cell_count > KF_WORTH_THREADS)
  for (int32_t cell = 0; cell < fabric->cell_count; cell++) {
    faces[cell] = 0;
    for (int corner = 0; corner < 4; corner++) {
      const int back = face_back(tets, cell, corner);
      if (back == KF_NONE ||
          codes[tets[cell].links[corner]] != code_across(codes[cell], corner, back))
        faces[cell] |= 1 << corner;
    }
  }
}

typedef struct {
  double volume, area;
} region_size;

static double area_of(const kf_point corners[4], int corner) {
  const kf_point anchor = corners[corner ^ 1];
  return kf_length(
      kf_cross(kf_minus(corners[corner ^ 2], anchor), kf_minus(corners[corner ^ 3], anchor)));
}

static void measure_regions(const kf_fabric *fabric, const int32_t *codes, const int32_t *faces,
                            region_size *sizes) {
  for (int32_t cell = 0; cell < fabric->cell_count; cell++) {
    kf_point corners[4];
    kf_corners_of(fabric, cell, corners);
    region_size *size = &sizes[codes[cell] / 2];
    size->volume += (1 - 2 * (codes[cell] & 1)) * kf_volume_of(corners);
    for (int corner = 0; faces[cell] >> corner; corner++)
      size->area += faces[cell] >> corner & 1 ? area_of(corners, corner) : 0;
  }
}

/* Each region shares out the volume that its border may sweep by area. Between two regions the
   smaller allowance holds for both. */
static void mark_border_face(kf_fabric *fabric, int32_t cell, int corner, const int32_t *codes,
                             const region_size *sizes) {
  const int32_t link = fabric->mesh->view.tets[cell].links[corner];
  const region_size own = sizes[codes[cell] / 2], other = link < 0 ? own : sizes[codes[link] / 2];
  const double depth = kf_smaller(fabs(own.volume) / own.area, fabs(other.volume) / other.area);
  kf_point corners[4];
  kf_corners_of(fabric, cell, corners);
  const double leeway = (fabric->options.boundary_tolerance + 1e-12) * depth *
                        area_of(corners, corner) / (link < 0 ? 3 : 6);
  const bool is_seam =
      link < 0 && (fabric->locks_boundary || fabric->mesh->topology->faces[~link].kind == KF_CRACK);
  for (int i = 1; i < 4; i++) {
    const int32_t node = fabric->cells[cell].vertices[corner ^ i];
    fabric->vertices[node].is_on_border = true;
    fabric->holdings[node].leeway += leeway > 0 ? (float)leeway : 0;
    if (is_seam)
      kf_lock(fabric, node, KF_IS_ON_SEAM);
  }
}

static kf_status settle_regions(kf_fabric *fabric, int32_t *scratch, kf_error *error) {
  int32_t *codes = fabric->regions;
  const int32_t count = flood(fabric, codes, scratch);
  region_size *sizes;
  KF_TRY(KF_NEW_ZEROED(sizes, count, error));
  find_border_faces(fabric, codes, scratch);
  measure_regions(fabric, codes, scratch, sizes);
  for (int32_t cell = 0; cell < fabric->cell_count; cell++)
    for (int corner = 0; scratch[cell] >> corner; corner++)
      if (scratch[cell] >> corner & 1)
        mark_border_face(fabric, cell, corner, codes, sizes);
#pragma omp parallel for if (fabric->cell_count > KF_WORTH_THREADS)
  for (int32_t cell = 0; cell < fabric->cell_count; cell++) {
    const int32_t *nodes = fabric->mesh->view.tets[cell].nodes;
    const int turns = (codes[cell] & 1) ^ (sizes[codes[cell] / 2].volume < 0);
    fabric->cells[cell].vertices[2] = nodes[2 + turns];
    fabric->cells[cell].vertices[3] = nodes[3 - turns];
    fabric->regions[cell] = codes[cell] / 2;
  }
  free(sizes);
  return KF_OK;
}

kf_status kf_find_regions(kf_fabric *fabric, kf_error *error) {
  KF_TRY(mend_links(fabric->mesh, error));
  int32_t *scratch;
  KF_TRY(KF_NEW(scratch, fabric->cell_count, error));
  const kf_status status = settle_regions(fabric, scratch, error);
  free(scratch);
  return status;
}
