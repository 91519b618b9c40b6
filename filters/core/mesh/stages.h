/* The stages of kf_mesh_create, in order. Each hands its arrays to the mesh even if it fails, and
   the caller frees those that it returns. */
#ifndef KF_MESH_STAGES_H
#define KF_MESH_STAGES_H

#include "mesh/mesh.h"

/* `ranks` gets the node of each input point. */
kf_status kf_build_nodes(const kf_input *input, kf_node_order order, kf_mesh *mesh, int32_t **ranks,
                         kf_error *error);
/* `first_tet` gets, by node, the first tetrahedron that has it as its lowest. */
kf_status kf_build_tets(const kf_input *input, const int32_t *ranks, kf_mesh *mesh,
                        int32_t **first_tet, kf_error *error);
kf_status kf_build_links(kf_mesh *mesh, const int32_t *first_tet, kf_error *error);
kf_status kf_build_faces(kf_mesh *mesh, kf_error *error);
/* Part of the last, given the faces' normals. */
kf_status kf_find_twins(kf_mesh *mesh, const kf_point *normals, kf_error *error);

/* Stands for all of the above in a mesh that has only moved. */
kf_status kf_move_nodes(const kf_input *input, const kf_mesh *earlier, kf_mesh *mesh,
                        kf_error *error);

kf_status kf_lay_out_boxes(kf_mesh *mesh, kf_error *error);
kf_status kf_build_landmarks(kf_mesh *mesh, kf_error *error);

#endif
