#include "paths/visits.h"

#include "base/memory.h"
#include "kernels/careful_walk.h"

enum { MOST_HOPS = 1 << 14 }; /* ends a walk that an inverted cell has trapped */

static kf_array labels_of(const kf_step *step) {
  return step->sampled[step->sampled_count - 1].values;
}

kf_status kf_make_room_for_visits(const kf_leg *leg, kf_step *const steps[2], kf_list counts[2],
                                  kf_error *error) {
  for (int m = 0; m < leg->mesh_count; m++) {
    const kf_array labels = steps[m]->sampled_count > 0 ? labels_of(steps[m]) : (kf_array){};
    bool are_good = labels.data && labels.type == KF_INT64 && labels.components == 1 &&
                    steps[m]->sampled[steps[m]->sampled_count - 1].on_cells;
    int64_t highest = counts[m].count - 1;
    for (int64_t cell = 0; are_good && cell < labels.tuples; cell++) {
      const int64_t label = kf_integer_at(labels, cell);
      are_good = label >= 0 && label < INT32_MAX;
      highest = label > highest ? label : highest;
    }
    if (!are_good)
      return KF_FAIL(error, KF_BAD_INPUT, "Counting visits needs a label from 0 on each cell.");
    KF_TRY(kf_list_resize(&counts[m], highest + 1, error));
  }
  return KF_OK;
}

static int32_t label_of(const kf_step *step, int32_t tet) {
  return (int32_t)kf_integer_at(labels_of(step), kf_source_cell(step->mesh, tet));
}

static void count(kf_list *counts, int32_t label) {
  int32_t *visits = kf_item(counts, label);
#pragma omp atomic
  ++*visits;
}

/* Across a seam too. KF_NO_CELL at the goal or at a wall. */
static int32_t next_cell(kf_pose pose, kf_journey *journey) {
  const int corner = kf_cross_cell(pose, journey);
  if (corner < 0)
    return KF_NO_CELL;
  const int32_t neighbour = kf_neighbour(pose.mesh, journey->cell, corner);
  if (neighbour >= 0)
    return neighbour;
  const double depth = 2 * pose.mesh->seam_width;
  const kf_point beyond =
      kf_along(journey->at, kf_face_of(pose, journey->cell, corner).normal, depth);
  return kf_search(pose, journey->part, beyond, depth / 2);
}

/* It walks backward, because only the particle's present cell is known in every mesh. */
void kf_count_visits(const kf_leg *leg, const kf_step *step, int m, kf_point from, double since,
                     const kf_particle *particle, int32_t *last_label, kf_list *counts) {
  const kf_mesh_view *mesh = &leg->mesh[m];
  if (particle->cell[m] < 0)
    return;
  const kf_pose now = kf_pose_of(mesh, kf_blend_at_time(leg, particle->time));
  kf_journey journey = {.cell = particle->cell[m], .part = kf_part_of(mesh, particle->cell[m])};
  journey.at = kf_reframe(now, 0, journey.part, kf_to_lattice(&mesh->lattice, particle->position));
  journey.to = kf_reframe(kf_pose_of(mesh, kf_blend_at_time(leg, since)), 0, journey.part,
                          kf_to_lattice(&mesh->lattice, from));
  const int32_t newest = label_of(step, journey.cell), counted = *last_label - 1;
  int32_t label = newest;
  for (int hop = 0; hop < MOST_HOPS && label != counted; hop++) {
    journey.cell = next_cell(now, &journey);
    const int32_t earlier = journey.cell < 0 ? counted : label_of(step, journey.cell);
    if (earlier != label)
      count(counts, label);
    label = earlier;
  }
  *last_label = newest + 1;
}

kf_status kf_tabulate_visits(const kf_leg *leg, const int steps[2], double time,
                             const kf_list counts[2], kf_visit_table *table, kf_error *error) {
  const int nearer = kf_blend_at_time(leg, time) > 0.5;
  const kf_list *chosen = &counts[nearer && leg->mesh_count == 2];
  KF_TRY(KF_NEW(table->counts, chosen->count, error));
  kf_copy(table->counts, chosen->items, kf_list_bytes(chosen));
  table->label_count = chosen->count;
  table->step = steps[nearer];
  return KF_OK;
}
