/* The stages of kf_mesh_create, in order. Each hands its arrays to the mesh even if it fails. */
#ifndef KF_MESH_STAGES_H
#define KF_MESH_STAGES_H

#include "mesh/mesh.h"

/* `ranks` gets the node of each input point; the caller frees it. */
kf_status kf_build_nodes(const kf_input *input, kf_mesh *mesh, int32_t **ranks, kf_error *error);
kf_status kf_build_tets(const kf_input *input, const int32_t *ranks, kf_mesh *mesh,
                        kf_error *error);
kf_status kf_build_boxes(kf_mesh *mesh, kf_error *error);
kf_status kf_build_links(kf_mesh *mesh, kf_error *error);

#endif
