/* Tells walls from openings during one leg, from the data and the user's overrides. A face gets the
   same gate whether it is judged with all the others or when a particle first meets it. */
#ifndef KF_TRACE_GATES_H
#define KF_TRACE_GATES_H

#include "trace/face_flow.h"
#include "trace/options.h"

typedef struct kf_survey kf_survey;

/* Gives `view`, which is the boundary's mesh, its gates. What the arguments point to must outlast
   the survey, which must be destroyed even after a failure. */
kf_status kf_survey_create(kf_boundary boundary, const kf_boundary_options *options,
                           bool is_on_demand, kf_mesh_view *view, kf_survey **survey,
                           kf_error *error);
int32_t kf_faces_seen_on_demand(const kf_survey *survey);
void kf_survey_destroy(kf_survey *survey); /* takes null too */

#endif
