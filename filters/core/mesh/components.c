#include "base/memory.h"
#include "base/sets.h"
#include "mesh/mesh.h"

kf_status kf_find_components(const kf_mesh *mesh, kf_error *error) {
  const kf_mesh_view *view = &mesh->view;
  kf_topology *topology = mesh->topology;
  if (topology->components)
    return KF_OK;
  KF_TRY(KF_NEW(topology->components, view->node_count, error));
  int32_t *sets = topology->components;
  memset(sets, 0xff, sizeof *sets * (size_t)view->node_count);
  for (const kf_tet *tet = view->tets; tet < view->tets + view->tet_count; tet++) {
    for (int corner = 0; corner < 4; corner++) {
      if (sets[tet->nodes[corner]] < 0)
        sets[tet->nodes[corner]] = corner == 0 ? tet->nodes[0] : sets[tet->nodes[0]];
      else if (sets[tet->nodes[corner]] != sets[tet->nodes[0]])
        kf_join_sets(sets, tet->nodes[0], tet->nodes[corner]);
    }
  }
  /* A parent comes before its child, so it has its number by then. */
  for (int32_t node = 0; node < view->node_count; node++)
    if (sets[node] >= 0)
      sets[node] = sets[node] == node ? topology->component_count++ : sets[sets[node]];
  return KF_OK;
}
