#ifndef KF_TRACE_VELOCITY_H
#define KF_TRACE_VELOCITY_H

#include "mesh/mesh.h"

/* Gives each node of the mesh its velocity. Cell data is averaged onto the nodes. */
void kf_read_velocity(const kf_input *input, const kf_mesh *mesh, kf_velocity *velocity);

/* A round time in which particles at the mean speed cross the domain a few times. */
kf_status kf_suggest_duration(const kf_input *input, double *duration, kf_error *error);

#endif
