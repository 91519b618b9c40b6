#include "trace/scenery.h"

#include <omp.h>

void kf_scenery_clear(kf_scenery *scenery) {
  kf_motion_clear(&scenery->motion);
  for (int s = 0; s < 2; s++) {
    kf_step_release(scenery->steps[s]);
    kf_survey_destroy(scenery->surveys[s]);
    scenery->steps[s] = nullptr;
    scenery->surveys[s] = nullptr;
  }
}

static kf_status add_motion(kf_scenery *scenery, kf_leg *leg, kf_error *error) {
  kf_motion *motion = &scenery->motion;
  KF_TRY(kf_find_motion(scenery->steps, kf_twist_rate(leg), motion, error));
  kf_mesh_view *mesh = &leg->mesh[0];
  mesh->parts = motion->parts;
  mesh->twists = motion->twists;
  mesh->part_count = motion->part_count;
  mesh->later_nodes = motion->later_nodes;
  if (motion->swept_boxes)
    mesh->boxes = motion->swept_boxes;
  for (int s = 0; s < 2 && motion->velocity[s]; s++)
    leg->velocity[s] = motion->velocity[s];
  return KF_OK;
}

/* Faces are judged on demand by one thread, and beforehand by all. */
static bool met_many_faces(const kf_scenery *scenery) {
  if (!scenery->surveys[0])
    return false;
  const kf_mesh *mesh = scenery->steps[0]->mesh;
  return (int64_t)kf_faces_seen_on_demand(scenery->surveys[0]) * omp_get_max_threads() >
         mesh->view.face_count - mesh->topology->twin_count;
}

kf_status kf_scenery_set(kf_scenery *scenery, kf_step *steps[2], const kf_boundary_options *options,
                         bool is_on_cpu, kf_leg *leg, kf_error *error) {
  if (steps[0] == scenery->steps[0] && steps[1] == scenery->steps[1])
    return KF_OK; /* steady data, or a step back within the leg */
  scenery->judges_all |= !is_on_cpu || met_many_faces(scenery);
  for (int s = 0; s < 2; s++)
    kf_step_retain(steps[s]);
  kf_scenery_clear(scenery);
  for (int s = 0; s < 2; s++) {
    scenery->steps[s] = steps[s];
    leg->mesh[s] = steps[s]->mesh->view;
    leg->velocity[s] = steps[s]->velocity;
  }
  /* By content: a mesh that left the cache and was prepared again is the same mesh. */
  leg->mesh_count = steps[0]->fingerprint.cells == steps[1]->fingerprint.cells ? 1 : 2;
  if (leg->mesh_count == 1 && !kf_is_same_mesh(steps[0]->fingerprint, steps[1]->fingerprint))
    KF_TRY(add_motion(scenery, leg, error));
  const double blend = leg->frozen_blend > 0 ? leg->frozen_blend : 0.5;
  for (int m = 0; m < leg->mesh_count; m++) {
    const kf_boundary boundary = {kf_field_of(leg, m, blend), steps[m]->mesh,
                                  steps[m]->has_cell_velocity};
    if (leg->mesh[m].boxes == steps[m]->mesh->view.boxes)
      kf_complete_mesh(steps[m]->mesh);
    KF_TRY(kf_survey_create(boundary, options, !scenery->judges_all, &leg->mesh[m],
                            &scenery->surveys[m], error));
  }
  leg->mesh[1] = leg->mesh[leg->mesh_count - 1];
  return KF_OK;
}
