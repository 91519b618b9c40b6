#ifndef KF_TRACE_VELOCITY_H
#define KF_TRACE_VELOCITY_H

#include "base/team.h"
#include "trace/step.h"

/* Gives each node of the mesh its velocity. Cell data is averaged onto the nodes. */
void kf_read_velocity(const kf_input *input, const kf_mesh *mesh, kf_velocity *velocity);

/* `speeds` has the sum of the finite speeds that are not 0, and their number, both weighted. */
void kf_add_speeds(const kf_step *step, double weight, double speeds[2]);

/* A round time in which the mean of those covers the distance, or 1 if nothing moves. */
double kf_time_to_go(double distance, const double speeds[2]);

/* One in which particles cross the domain about twice. */
kf_status kf_suggest_duration(const kf_step *step, const kf_team *team, double *duration,
                              kf_error *error);

#endif
