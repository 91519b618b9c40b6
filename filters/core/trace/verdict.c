#include "trace/verdict.h"

/* Values taken from cell centres leak at a wall, but half as much as one cell further in, or less.
   At an opening the two are about equal. */
static constexpr double DAMPING_OF_A_WALL = 1.35;

/* With cell data: the share of a region's outflow that nothing supplies is about 0 at an opening,
   and about 1 at a wall. */
static constexpr double MOST_UNSUPPLIED_AT_AN_OPENING = 0.2;
static constexpr double LEAST_UNSUPPLIED_AT_A_WALL = 0.45;
enum { MOST_FACES_OF_A_FLAW = 7, FEWEST_FACES_IN_A_BAFFLE = 8, FEWEST_FACES_TO_TRUST = 32 };

static double strength(const kf_face_flow *flow) {
  return kf_larger(fabs(flow->outflow[0]), fabs(flow->outflow[1]));
}

static double outflow_times(const kf_face_flow *flow, const double other[2]) {
  return flow->outflow[0] * other[0] + flow->outflow[1] * other[1];
}

static bool passes_on_its_own(const kf_face_flow *flow) {
  return strength(flow) > flow->noise && outflow_times(flow, flow->inner_flow) <
                                             DAMPING_OF_A_WALL * outflow_times(flow, flow->outflow);
}

void kf_add_to_region(kf_region *sum, const kf_face_flow *flow) {
  sum->weight += flow->weight;
  sum->passing_weight += passes_on_its_own(flow) ? flow->weight : 0;
  sum->outflow_squared += flow->weight * outflow_times(flow, flow->outflow);
  sum->outflow_by_inner += flow->weight * outflow_times(flow, flow->inner_flow);
  sum->outflow_by_unsupplied += flow->weight * outflow_times(flow, flow->unsupplied);
  sum->strongest = kf_larger(strength(flow), sum->strongest);
  sum->is_on_obstacle |= flow->is_on_obstacle;
  sum->faces++;
}

kf_gate kf_judge_face(const kf_boundary *boundary, const kf_region *sum, const kf_face_flow *flow,
                      double bend) {
  const double unsupplied = sum->outflow_by_unsupplied / sum->outflow_squared;
  const bool is_damped = sum->outflow_by_inner > DAMPING_OF_A_WALL * sum->outflow_squared ||
                         unsupplied > LEAST_UNSUPPLIED_AT_A_WALL;
  const bool is_mostly_passing = sum->passing_weight >= 0.5 * sum->weight;
  const bool is_jet_in_a_wall = passes_on_its_own(flow) && strength(flow) > 0.25 * sum->strongest &&
                                strength(flow) > 0.3 * flow->speed;
  kf_gate gate = {.gap = (float)kf_smaller(0.75 * bend, KF_WIDEST_GAP),
                  .is_damped = is_damped && sum->faces >= FEWEST_FACES_IN_A_BAFFLE};
  gate.passes_flow = !gate.is_damped && (is_mostly_passing || is_jet_in_a_wall);
  /* With cell data, a few faces or an obstacle's can look open by chance, unless met head-on. */
  const bool is_convincing =
      is_mostly_passing && sum->faces >= FEWEST_FACES_TO_TRUST && !sum->is_on_obstacle
          ? fabs(unsupplied) < MOST_UNSUPPLIED_AT_AN_OPENING
          : fabs(unsupplied) < MOST_UNSUPPLIED_AT_AN_OPENING / 2 &&
                strength(flow) > 0.7 * flow->speed;
  const bool is_flaw_of_the_mesh = sum->is_on_obstacle && sum->faces <= MOST_FACES_OF_A_FLAW;
  gate.is_opening = gate.passes_flow && !is_damped && !is_flaw_of_the_mesh &&
                    (is_convincing || !boundary->has_cell_data);
  return gate;
}

bool kf_shows_interface(const kf_boundary *boundary, const kf_region *sum, const kf_face_flow *flow,
                        kf_gate gate) {
  const kf_mesh_view *mesh = boundary->field.pose.mesh;
  if (mesh->part_count == 1 || !gate.is_opening || strength(flow) < 0.5 * sum->strongest)
    return false;
  const kf_boundary_face face = boundary->mesh->topology->faces[flow->face];
  const int part = kf_part_of(mesh, face.cell);
  for (int step = 0; step < 2; step++) {
    const kf_pose pose = kf_pose_of(mesh, step);
    const kf_landing behind =
        kf_find_behind(pose, part, kf_probe_for(pose, face.cell, face.corner, gate.gap),
                       flow->centre, flow->normal);
    if (behind.cell >= 0 && behind.part != part)
      return true;
  }
  return false;
}
