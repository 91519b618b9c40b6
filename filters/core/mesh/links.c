/* Finds face neighbours. Faces with the same lowest node are matched in a table that stays in the
   first-level cache. Three faces of a tetrahedron have its lowest node; the fourth is its base. */
#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "kernels/shape.h"
#include "mesh/stages.h"

#include <stdlib.h>

enum { TABLE_BITS = 10, NODES_PER_TASK = 2048, PREFETCH_DISTANCE = 16 };

/* A face's label is (tet << 2 | opposite corner) << 1 | which side of the face the tet is on. */
typedef struct {
  uint64_t nodes;
  int32_t owner; /* the lowest node; the entries of other nodes count as free */
  uint32_t label;
} table_entry;

typedef struct {
  table_entry *entries;
  int bits;
} face_table;

typedef struct {
  const kf_mesh_view *view;
  kf_tet *tets;
  int8_t *signs; /* of the volumes */
  int32_t *first_base, *places;
  uint32_t *bases; /* labels */
  const int32_t *first_tet;
  int parts;
} linker;

static uint32_t label_of(int32_t tet, int corner, int sign) {
  return ((uint32_t)tet << 2 | (uint32_t)corner) << 1 | (uint32_t)((sign > 0) ^ (corner & 1));
}

/* Returns the summed volume. */
static double count_bases(const linker *work) {
  const kf_mesh_view *view = work->view;
  memset(work->places, 0, sizeof(int32_t) * (size_t)work->parts * (size_t)view->node_count);
  __int128 volume = 0; /* an integer sum is the same in any order */
#pragma omp parallel for reduction(+ : volume) if (work->parts > 1)
  for (int part = 0; part < work->parts; part++) {
    const kf_range range = kf_part(view->tet_count, work->parts, part);
    int32_t *counts = work->places + (int64_t)part * view->node_count;
    for (int32_t tet = (int32_t)range.begin; tet < range.end; tet++) {
      const double signed_volume = kf_cell_volume(kf_pose_of(view, 0), tet);
      work->signs[tet] = (int8_t)((signed_volume > 0) - (signed_volume < 0));
      counts[view->tets[tet].nodes[1]] += signed_volume != 0;
      volume += (int64_t)(fabs(signed_volume) * 0x1p-32);
    }
  }
  return (double)volume * 0x1p32 / 6;
}

static void list_bases(const linker *work) {
  const kf_mesh_view *view = work->view;
  kf_counts_to_places(work->places, work->parts, view->node_count, work->first_base);
#pragma omp parallel for if (work->parts > 1)
  for (int part = 0; part < work->parts; part++) {
    const kf_range range = kf_part(view->tet_count, work->parts, part);
    int32_t *places = work->places + (int64_t)part * view->node_count;
    for (int32_t tet = (int32_t)range.begin; tet < range.end; tet++) {
      const int32_t *nodes = view->tets[tet].nodes;
      if (work->signs[tet])
        work->bases[places[nodes[1]]++] = label_of(tet, 0, work->signs[tet]);
      else
        memset(work->tets[tet].links, 0xff, sizeof work->tets[tet].links);
    }
  }
}

/* Cells on the same side of a face overlap, and a walk between them would never end. */
KF_INLINE void match(kf_tet *tets, face_table table, int32_t owner, int32_t second, int32_t third,
                     uint32_t label) {
  const uint64_t nodes = (uint64_t)second << 32 | (uint32_t)third;
  uint64_t slot = nodes * 0x9e3779b97f4a7c15U >> (64 - table.bits);
  while ((table.entries[slot].nodes ^ nodes) & -(uint64_t)(table.entries[slot].owner == owner))
    slot = (slot + 1) & (((uint64_t)1 << table.bits) - 1);
  table_entry *entry = &table.entries[slot];
  /* Half of all faces match, so a branch here would be mispredicted half the time. */
  const uint32_t matches = -((entry->owner == owner) & (entry->label ^ label) & 1);
  const uint32_t other = (entry->label & matches) | (label & ~matches);
  tets[other >> 3].links[other >> 1 & 3] = (int32_t)(label >> 3);
  tets[label >> 3].links[label >> 1 & 3] = (int32_t)(other >> 3 | ~matches);
  *entry = (table_entry){nodes, owner, label};
}

static int table_bits_for(const linker *work, int32_t node) {
  const int64_t faces = 3 * (int64_t)(work->first_tet[node + 1] - work->first_tet[node]) +
                        work->first_base[node + 1] - work->first_base[node];
  int bits = TABLE_BITS;
  while ((int64_t)1 << bits < 2 * faces)
    bits++;
  return bits;
}

static void link_node(const linker *work, table_entry *entries, int32_t node) {
  const face_table table = {entries, table_bits_for(work, node)};
  kf_tet *tets = work->tets;
  const int32_t base_count = work->first_base[work->view->node_count];
  const int32_t last_tet = work->first_tet[node + 1], last_base = work->first_base[node + 1];
  for (int32_t tet = work->first_tet[node]; tet < last_tet; tet++) {
    const int sign = work->signs[tet];
    if (!sign)
      continue;
    const int32_t b = tets[tet].nodes[1], c = tets[tet].nodes[2], d = tets[tet].nodes[3];
    match(tets, table, node, c, d, label_of(tet, 1, sign));
    match(tets, table, node, b, d, label_of(tet, 2, sign));
    match(tets, table, node, b, c, label_of(tet, 3, sign));
  }
  for (int32_t i = work->first_base[node]; i < last_base; i++) {
    if (i + PREFETCH_DISTANCE < base_count)
      __builtin_prefetch(&tets[work->bases[i + PREFETCH_DISTANCE] >> 3], 1);
    const int32_t *nodes = tets[work->bases[i] >> 3].nodes;
    match(tets, table, node, nodes[2], nodes[3], work->bases[i]);
  }
}

static kf_status link_nodes(const linker *work, kf_error *error) {
  int bits = TABLE_BITS;
  for (int32_t node = 0; node < work->view->node_count; node++) {
    const int needed = table_bits_for(work, node);
    bits = needed > bits ? needed : bits;
  }
  const int threads = work->parts > 1 ? omp_get_max_threads() : 1;
  table_entry *entries;
  KF_TRY(KF_NEW(entries, (int64_t)threads << bits, error));
  memset(entries, 0xff, sizeof *entries * ((size_t)threads << bits));
#pragma omp parallel for schedule(dynamic, NODES_PER_TASK) num_threads(threads)
  for (int32_t node = 0; node < work->view->node_count; node++)
    link_node(work, entries + ((int64_t)omp_get_thread_num() << bits), node);
  free(entries);
  return KF_OK;
}

static kf_status link_all(linker *work, kf_mesh *mesh, kf_error *error) {
  const kf_mesh_view *view = work->view;
  KF_TRY(KF_NEW(work->signs, view->tet_count, error));
  KF_TRY(KF_NEW(work->bases, view->tet_count, error));
  KF_TRY(KF_NEW(work->first_base, view->node_count + 1, error));
  KF_TRY(KF_NEW(work->places, (int64_t)work->parts * view->node_count, error));
  const double volume = count_bases(work);
  if (volume == 0)
    return KF_FAIL(error, KF_BAD_INPUT, "The input has no cells with a volume: all are flat.");
  mesh->cell_size = cbrt(volume / view->tet_count) / view->lattice.scale;
  list_bases(work);
  return link_nodes(work, error);
}

kf_status kf_build_links(kf_mesh *mesh, const int32_t *first_tet, kf_error *error) {
  linker work = {.view = &mesh->view,
                 .tets = mesh->topology->tets,
                 .first_tet = first_tet,
                 .parts = kf_part_count(mesh->view.tet_count)};
  const kf_status status = link_all(&work, mesh, error);
  free(work.signs);
  free(work.bases);
  free(work.first_base);
  free(work.places);
  return status;
}
