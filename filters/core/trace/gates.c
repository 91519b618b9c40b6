/* One face's evidence is noisy, so each region of unsealed faces is judged as a whole. */
#include "trace/gates.h"

#include "base/memory.h"
#include "base/parts.h"
#include "base/sets.h"

#include <stdlib.h>

/* Values taken from cell centres leak at a wall, but half as much as one cell further in, or less.
   At an opening the two are about equal. */
static const double DAMPING_OF_A_WALL = 1.35;

/* With cell data: the share of a region's outflow that nothing supplies is about 0 at an opening,
   and about 1 at a wall. */
static const double MOST_UNSUPPLIED_AT_AN_OPENING = 0.2, LEAST_UNSUPPLIED_AT_A_WALL = 0.45;
static const double WIDEST_GAP = 0.25; /* of a face's size */
enum { MOST_FACES_OF_A_FLAW = 7, FEWEST_FACES_IN_A_BAFFLE = 8, FEWEST_FACES_TO_TRUST = 32 };

typedef struct {
  double weight, passing_weight, outflow_squared, outflow_by_inner, outflow_by_unsupplied,
      strongest;
  int32_t faces;
  bool is_interface, is_on_obstacle;
} region;

typedef struct {
  const kf_boundary *boundary;
  kf_gate *gates;
  int32_t count;   /* of the faces to judge */
  int32_t *places; /* by face: its index among those, or -1 */
  kf_face_flow *flows;
  int32_t *sets;
  region *regions; /* by set */
} survey;

static bool is_in_any(const kf_box_list *boxes, const kf_boundary *boundary, int32_t index) {
  if (boxes->count == 0)
    return false;
  const kf_boundary_face face = boundary->mesh->topology->faces[index];
  const kf_pose pose = kf_pose_of(boundary->field.pose.mesh, 0);
  const kf_point centre = kf_to_world(&pose.mesh->lattice, kf_face_centre(pose, face));
  const double slack = 1e-6 * boundary->mesh->diagonal;
  for (int b = 0; b < boxes->count; b++) {
    const double *box = boxes->bounds[b];
    if (fmax(box[0] - centre.x, centre.x - box[1]) <= slack &&
        fmax(box[2] - centre.y, centre.y - box[3]) <= slack &&
        fmax(box[4] - centre.z, centre.z - box[5]) <= slack)
      return true;
  }
  return false;
}

/* The gate of a face that needs no judging, or else an empty one. */
static kf_gate settle(const kf_boundary *boundary, const kf_boundary_options *options,
                      bool sides_are_sealed, int32_t face) {
  const kf_face_kind kind = boundary->mesh->topology->faces[face].kind;
  if (kind == KF_CRACK)
    return (kf_gate){.passes_flow = true, .gap = (float)WIDEST_GAP};
  /* Swirl passes through the sides of an axisymmetric wedge, but nothing leaves there. */
  const bool is_sealed_side = kind == KF_PARALLEL_SIDE
                                  ? sides_are_sealed
                                  : kind == KF_WEDGE_SIDE && options->angle == 0 &&
                                        !is_in_any(&options->openings, boundary, face);
  return (kf_gate){.is_sealed = is_sealed_side || is_in_any(&options->walls, boundary, face) ||
                                kf_face_is_sealed(boundary, face)};
}

static void settle_clear_cases(survey *work, const kf_boundary_options *options) {
  const int32_t face_count = work->boundary->mesh->view.face_count;
  const bool sides_are_sealed = kf_parallel_sides_are_sealed(work->boundary);
#pragma omp parallel for if (face_count > KF_WORTH_THREADS / 4)
  for (int32_t face = 0; face < face_count; face++)
    work->gates[face] = settle(work->boundary, options, sides_are_sealed, face);
  int32_t count = 0;
  for (int32_t face = 0; face < face_count; face++)
    work->places[face] =
        work->gates[face].is_sealed || work->gates[face].passes_flow ? -1 : count++;
  work->count = count;
}

static double strength(const kf_face_flow *flow) {
  return fmax(fabs(flow->outflow[0]), fabs(flow->outflow[1]));
}

static double outflow_times(const kf_face_flow *flow, const double other[2]) {
  return flow->outflow[0] * other[0] + flow->outflow[1] * other[1];
}

static bool passes_on_its_own(const kf_face_flow *flow) {
  return strength(flow) > flow->noise && outflow_times(flow, flow->inner_flow) <
                                             DAMPING_OF_A_WALL * outflow_times(flow, flow->outflow);
}

static region *region_of(const survey *work, int32_t place) {
  return &work->regions[kf_set_of(work->sets, place)];
}

static void sum_regions(const survey *work) {
  for (int32_t i = 0; i < work->count; i++) {
    work->sets[i] = i;
    work->regions[i] = (region){0};
  }
  for (int32_t i = 0; i < 3 * work->count; i++) {
    const int32_t other = work->flows[i / 3].neighbours[i % 3];
    if (other >= 0 && work->places[other] >= 0)
      kf_join_sets(work->sets, i / 3, work->places[other]);
  }
  for (int32_t i = 0; i < work->count; i++) {
    const kf_face_flow *flow = &work->flows[i];
    region *sum = region_of(work, i);
    sum->weight += flow->weight;
    sum->passing_weight += passes_on_its_own(flow) ? flow->weight : 0;
    sum->outflow_squared += flow->weight * outflow_times(flow, flow->outflow);
    sum->outflow_by_inner += flow->weight * outflow_times(flow, flow->inner_flow);
    sum->faces++;
    sum->is_on_obstacle |= flow->is_on_obstacle;
    sum->outflow_by_unsupplied += flow->weight * outflow_times(flow, flow->unsupplied);
    sum->strongest = fmax(sum->strongest, strength(flow));
  }
}

static kf_gate judge(const survey *work, int32_t place) {
  const kf_face_flow *flow = &work->flows[place];
  const region *sum = region_of(work, place);
  double bend = flow->bend; /* half of a quadrilateral has only one neighbour round the curve */
  for (int i = 0; i < 3; i++)
    if (flow->neighbours[i] >= 0 && work->places[flow->neighbours[i]] >= 0)
      bend = fmax(bend, work->flows[work->places[flow->neighbours[i]]].bend);
  const double unsupplied = sum->outflow_by_unsupplied / sum->outflow_squared;
  const bool is_damped = sum->outflow_by_inner > DAMPING_OF_A_WALL * sum->outflow_squared ||
                         unsupplied > LEAST_UNSUPPLIED_AT_A_WALL;
  const bool is_mostly_passing = sum->passing_weight >= 0.5 * sum->weight;
  const bool is_jet_in_a_wall = passes_on_its_own(flow) && strength(flow) > 0.25 * sum->strongest &&
                                strength(flow) > 0.3 * flow->speed;
  kf_gate gate = {.gap = (float)fmin(0.75 * bend, WIDEST_GAP),
                  .is_damped = is_damped && sum->faces >= FEWEST_FACES_IN_A_BAFFLE};
  gate.passes_flow = !gate.is_damped && (is_mostly_passing || is_jet_in_a_wall);
  /* With cell data, a few faces or an obstacle's can look open by chance. They need a head-on flow.
   */
  const bool is_convincing =
      is_mostly_passing && sum->faces >= FEWEST_FACES_TO_TRUST && !sum->is_on_obstacle
          ? fabs(unsupplied) < MOST_UNSUPPLIED_AT_AN_OPENING
          : fabs(unsupplied) < MOST_UNSUPPLIED_AT_AN_OPENING / 2 &&
                strength(flow) > 0.7 * flow->speed;
  const bool is_flaw_of_the_mesh = sum->is_on_obstacle && sum->faces <= MOST_FACES_OF_A_FLAW;
  gate.is_opening = gate.passes_flow && !is_damped && !is_flaw_of_the_mesh &&
                    (is_convincing || !work->boundary->has_cell_data);
  return gate;
}

/* Where another part covers some of a region, the rest of it is a wall that is not covered yet. */
static void find_interfaces(const survey *work) {
  const kf_mesh_view *mesh = work->boundary->field.pose.mesh;
  for (int32_t i = 0; i < work->count && mesh->part_count > 1; i++) {
    const kf_face_flow *flow = &work->flows[i];
    const kf_gate *gate = &work->gates[flow->face];
    region *sum = region_of(work, i);
    if (!gate->is_opening || strength(flow) < 0.5 * sum->strongest)
      continue;
    const kf_boundary_face face = work->boundary->mesh->topology->faces[flow->face];
    const int part = kf_part_of(mesh, face.cell);
    for (int step = 0; step < 2 && !sum->is_interface; step++) {
      const kf_landing behind = kf_find_behind(
          kf_pose_of(mesh, step), part,
          kf_probe_for(kf_pose_of(mesh, step), face.cell, face.corner), flow->centre, flow->normal);
      sum->is_interface = behind.cell >= 0 && behind.part != part;
    }
  }
}

static kf_status run_survey(survey *work, const kf_boundary_options *options, kf_error *error) {
  const int32_t face_count = work->boundary->mesh->view.face_count;
  KF_TRY(KF_NEW(work->places, face_count, error));
  settle_clear_cases(work, options);
  KF_TRY(KF_NEW(work->flows, work->count, error));
  KF_TRY(KF_NEW(work->sets, work->count, error));
  KF_TRY(KF_NEW(work->regions, work->count, error));
#pragma omp parallel for schedule(dynamic, 256) if (work->count > 512)
  for (int32_t face = 0; face < face_count; face++)
    if (work->places[face] >= 0)
      work->flows[work->places[face]] = kf_measure_face(work->boundary, face);
  sum_regions(work);
  for (int32_t i = 0; i < work->count; i++)
    work->gates[work->flows[i].face] = judge(work, i);
  find_interfaces(work);
  for (int32_t i = 0; i < work->count; i++) {
    kf_gate *gate = &work->gates[work->flows[i].face];
    const bool by_data = gate->is_opening && !region_of(work, i)->is_interface;
    gate->is_opening =
        (options->kind == KF_AUTOMATIC_BOUNDARIES ? by_data : options->kind == KF_ALL_OPENINGS) ||
        is_in_any(&options->openings, work->boundary, work->flows[i].face);
  }
  return KF_OK;
}

kf_status kf_find_gates(const kf_boundary *boundary, const kf_boundary_options *options,
                        kf_gate *gates, kf_error *error) {
  survey work = {.boundary = boundary, .gates = gates};
  const kf_status status = run_survey(&work, options, error);
  free(work.places);
  free(work.flows);
  free(work.sets);
  free(work.regions);
  return status;
}
