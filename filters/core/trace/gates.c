#include "trace/gates.h"

#include "base/memory.h"
#include "base/parts.h"
#include "trace/verdict.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef enum { UNSEEN, UNSEALED, IN_REGION, JUDGED } face_state;

struct kf_survey {
  kf_boundary boundary;
  const kf_boundary_options *options;
  bool sides_are_sealed;
  kf_gate *gates;
  int32_t *bridges;
  atomic_uchar *states; /* by face */
  int32_t *places;      /* by unsealed face: where its flow is */
  kf_face_flow *flows;
  int32_t flow_count, seen_on_demand;
  int32_t *region; /* the faces that are being judged */
  omp_lock_t lock;
};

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

static void set_state(kf_survey *survey, int32_t face, face_state state) {
  atomic_store_explicit(&survey->states[face], state, memory_order_release);
}

static bool is_sealed(const kf_survey *survey, int32_t face, kf_face_kind kind) {
  const kf_boundary_options *options = survey->options;
  /* Swirl passes through the sides of an axisymmetric wedge, but nothing leaves there. */
  const bool is_sealed_side = kind == KF_PARALLEL_SIDE
                                  ? survey->sides_are_sealed
                                  : kind == KF_WEDGE_SIDE && options->angle == 0 &&
                                        !is_in_any(&options->openings, &survey->boundary, face);
  return is_sealed_side || is_in_any(&options->walls, &survey->boundary, face) ||
         kf_face_is_sealed(&survey->boundary, face);
}

/* A piece is cut off twice as far from home as this, so no face of the cut is judged. */
static bool is_remote(const kf_boundary *boundary, int32_t index) {
  enum { POSES = 5 };
  const kf_leg *leg = boundary->field.leg;
  const kf_mesh_view *mesh = boundary->field.pose.mesh;
  const kf_boundary_face face = boundary->mesh->topology->faces[index];
  kf_extent swept = kf_empty_extent();
  double size = 0;
  for (int i = 0; i < (mesh->parts ? POSES : 1); i++) {
    const kf_pose pose = kf_pose_of(mesh, i / (POSES - 1.0));
    kf_extent now = kf_empty_extent();
    for (int corner = 1; corner < 4; corner++)
      now = kf_extent_with(
          now, kf_to_world(&mesh->lattice,
                           kf_reframe(pose, kf_part_of(mesh, face.cell), 0,
                                      kf_corner(pose, face.cell, (face.corner + corner) % 4))));
    size = kf_larger(size, kf_longest_side(&now));
    swept = kf_extent_with(kf_extent_with(swept, now.low), now.high);
  }
  return kf_gap_between(&swept, &leg->home) > 2 * size;
}

/* Returns false if the face's region must decide. */
static bool settle(kf_survey *survey, int32_t face) {
  const kf_face_kind kind = survey->boundary.mesh->topology->faces[face].kind;
  const bool has_bridge = survey->bridges && survey->bridges[face] >= 0;
  const bool may_be_cut =
      !has_bridge && survey->boundary.field.leg->has_home && is_remote(&survey->boundary, face);
  const bool is_within = has_bridge || (kind == KF_CRACK && !may_be_cut);
  const bool is_clear = may_be_cut || is_within || is_sealed(survey, face, kind);
  survey->gates[face] = is_within ? (kf_gate){.passes_flow = true, .gap = KF_WIDEST_GAP}
                                  : (kf_gate){.is_remote = may_be_cut, .is_sealed = true};
  survey->places[face] = -1;
  set_state(survey, face, is_clear ? JUDGED : UNSEALED);
  return is_clear;
}

static const kf_face_flow *flow_of(const kf_survey *survey, int32_t face) {
  return &survey->flows[survey->places[face]];
}

static int32_t offer_to_region(kf_survey *survey, int32_t face, int32_t count) {
  survey->seen_on_demand += survey->states[face] == UNSEEN;
  if (survey->states[face] == UNSEEN && !settle(survey, face)) {
    survey->places[face] = survey->flow_count++;
    survey->flows[survey->places[face]] = kf_measure_face(&survey->boundary, face);
  }
  if (survey->states[face] != UNSEALED)
    return count;
  set_state(survey, face, IN_REGION);
  survey->region[count] = face;
  return count + 1;
}

static int compare_faces(const void *a, const void *b) {
  return *(const int32_t *)a - *(const int32_t *)b;
}

/* Lists the faces in an order that does not depend on `start`, and returns their number. */
static int32_t gather_region(kf_survey *survey, int32_t start) {
  int32_t count = offer_to_region(survey, start, 0);
  for (int32_t i = 0; i < 3 * count; i++) {
    const int32_t neighbour = flow_of(survey, survey->region[i / 3])->neighbours[i % 3];
    if (neighbour >= 0)
      count = offer_to_region(survey, neighbour, count);
  }
  qsort(survey->region, (size_t)count, sizeof *survey->region, compare_faces);
  return count;
}

/* Half of a quadrilateral has only one neighbour round the curve. */
static double bend_around(const kf_survey *survey, const kf_face_flow *flow) {
  double bend = flow->bend;
  for (int i = 0; i < 3; i++)
    if (flow->neighbours[i] >= 0 && survey->places[flow->neighbours[i]] >= 0)
      bend = kf_larger(flow_of(survey, flow->neighbours[i])->bend, bend);
  return bend;
}

static void judge_region(kf_survey *survey, int32_t start) {
  const kf_boundary *boundary = &survey->boundary;
  const kf_boundary_options *options = survey->options;
  const int32_t *faces = survey->region, *end = faces + gather_region(survey, start);
  kf_region sum = {};
  bool is_interface = false;
  for (const int32_t *face = faces; face < end; face++)
    kf_add_to_region(&sum, flow_of(survey, *face));
  for (const int32_t *face = faces; face < end; face++) {
    const kf_face_flow *flow = flow_of(survey, *face);
    survey->gates[*face] = kf_judge_face(boundary, &sum, flow, bend_around(survey, flow));
    is_interface = is_interface || kf_shows_interface(boundary, &sum, flow, survey->gates[*face]);
  }
  for (const int32_t *face = faces; face < end; face++) {
    kf_gate *gate = &survey->gates[*face];
    gate->is_opening =
        (options->kind == KF_AUTOMATIC_BOUNDARIES ? gate->is_opening && !is_interface
                                                  : options->kind == KF_ALL_OPENINGS) ||
        is_in_any(&options->openings, boundary, *face);
    set_state(survey, *face, JUDGED);
  }
}

static void judge_on_demand(kf_survey *survey, int32_t face) {
  if (atomic_load_explicit(&survey->states[face], memory_order_acquire) == JUDGED)
    return;
  omp_set_lock(&survey->lock);
  judge_region(survey, face);
  omp_unset_lock(&survey->lock);
}

static kf_status judge_all(kf_survey *survey, int32_t face_count, kf_error *error) {
#pragma omp parallel for if (face_count > KF_WORTH_THREADS / 4)
  for (int32_t face = 0; face < face_count; face++)
    settle(survey, face);
  for (int32_t face = 0; face < face_count; face++)
    if (survey->states[face] == UNSEALED)
      survey->places[face] = survey->flow_count++;
  KF_TRY(KF_NEW(survey->flows, survey->flow_count, error));
#pragma omp parallel for schedule(dynamic, 256) if (survey->flow_count > 512)
  for (int32_t face = 0; face < face_count; face++)
    if (survey->places[face] >= 0)
      survey->flows[survey->places[face]] = kf_measure_face(&survey->boundary, face);
  for (int32_t face = 0; face < face_count; face++)
    if (survey->states[face] == UNSEALED)
      judge_region(survey, face);
  return KF_OK;
}

/* Where the flow plainly goes on behind a face, walks cross it as they do any other. */
static kf_status build_bridges(kf_survey *survey, kf_mesh_view *view, kf_error *error) {
  const kf_topology *topology = survey->boundary.mesh->topology;
  if (topology->twin_count == 0)
    return KF_OK;
  KF_TRY(KF_NEW(survey->bridges, view->face_count, error));
#pragma omp parallel for if (view->face_count > KF_WORTH_THREADS / 4)
  for (int32_t face = 0; face < view->face_count; face++) {
    const int32_t twin = topology->twins[face];
    const bool is_mutual = twin >= 0 && topology->twins[twin] == face;
    if (is_mutual && twin < face)
      continue;
    const bool is_open = is_mutual && kf_twin_agrees(&survey->boundary, face) &&
                         !is_sealed(survey, face, topology->faces[face].kind);
    survey->bridges[face] = is_open ? topology->faces[twin].cell : KF_NO_CELL;
    if (is_mutual)
      survey->bridges[twin] = is_open ? topology->faces[face].cell : KF_NO_CELL;
  }
  view->bridges = survey->bridges;
  return KF_OK;
}

kf_status kf_survey_create(kf_boundary boundary, const kf_boundary_options *options,
                           bool is_on_demand, kf_mesh_view *view, kf_survey **result,
                           kf_error *error) {
  KF_TRY(KF_NEW(*result, 1, error));
  kf_survey *survey = *result;
  *survey = (kf_survey){.boundary = boundary,
                        .options = options,
                        .sides_are_sealed = kf_parallel_sides_are_sealed(&boundary)};
  omp_init_lock(&survey->lock);
  KF_TRY(KF_NEW(survey->gates, view->face_count, error));
  KF_TRY(KF_NEW(survey->states, view->face_count, error));
  KF_TRY(KF_NEW(survey->places, view->face_count, error));
  KF_TRY(KF_NEW(survey->region, view->face_count, error));
  view->gates = survey->gates;
  KF_TRY(build_bridges(survey, view, error));
  if (!is_on_demand)
    return judge_all(survey, view->face_count, error);
  memset(survey->states, UNSEEN, (size_t)view->face_count);
  view->survey = survey;
  view->judge = judge_on_demand;
  return KF_NEW(survey->flows, view->face_count, error);
}

int32_t kf_faces_seen_on_demand(const kf_survey *survey) { return survey->seen_on_demand; }

void kf_survey_destroy(kf_survey *survey) {
  if (!survey)
    return;
  omp_destroy_lock(&survey->lock);
  free(survey->gates);
  free(survey->bridges);
  free(survey->states);
  free(survey->places);
  free(survey->flows);
  free(survey->region);
  free(survey);
}
