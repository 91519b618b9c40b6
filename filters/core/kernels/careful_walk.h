/* The walk for everything that the quick one gives up on. In double precision it follows a segment
   across seams, slides along walls and stops at openings. All in lattice units. */
#ifndef KF_KERNELS_CAREFUL_WALK_H
#define KF_KERNELS_CAREFUL_WALK_H

#include "kernels/boundary.h"
#include "kernels/walk.h"

typedef enum { KF_ARRIVED, KF_SLID, KF_EXITED } kf_passage;

typedef struct {
  int32_t cell;
  int part; /* whose frame the points are in */
  kf_point at, to;
  kf_point goal; /* differs from `to` where it lies in the gap of a seam */
  kf_point wall; /* the normal of the last wall or opening met */
  kf_point seam; /* the normal of the last seam crossed */
  kf_passage passage;
  bool may_exit, met_remote_face;
  int8_t last_crossing;
  float span;
  int exit_corner;
  double outflow;
  kf_image image; /* across a periodic boundary */
} kf_journey;

/* For a face that either end of the segment is close to. Infinite if it is not crossed. */
KF_FUNCTION double kf_close_crossing(kf_pose pose, const kf_journey *journey, int corner) {
  const kf_face face = kf_face_of(pose, journey->cell, corner);
  const double slack = kf_smaller(1.5, 0.01 * face.height); /* nodes are rounded */
  const double beyond = kf_distance_beyond(&face, journey->to);
  const double within = -kf_distance_beyond(&face, journey->at);
  if (!(beyond > slack))
    return INFINITY;
  if (within > 1e-3 * slack)
    return within / (within + beyond);
  /* Of the faces that the point already lies on, take one that leads somewhere. */
  return kf_neighbour(pose.mesh, journey->cell, corner) >= 0 ? -beyond : 0;
}

/* Moves to where the segment leaves the cell and returns that face, or -1 if the goal is inside. */
KF_FUNCTION int kf_cross_cell(kf_pose pose, kf_journey *journey) {
  const kf_weigher weigher = kf_weigher_of(pose, journey->cell);
  const kf_weights at_start = kf_weights_by(&weigher, journey->at),
                   at_goal = kf_weights_by(&weigher, journey->to);
  int exit = -1;
  double soonest = INFINITY;
  KF_KEEP_LOOP
  for (int corner = 0; corner < 4; corner++) {
    const double start = at_start.of[corner], goal = at_goal.of[corner];
    if (goal >= 0)
      continue;
    const bool is_clear = goal < -0.01 && start > 1e-5 && start - goal < 1e12;
    const double crossing =
        is_clear ? start / (start - goal) : kf_close_crossing(pose, journey, corner);
    exit = crossing < soonest ? corner : exit;
    soonest = kf_smaller(crossing, soonest);
  }
  if (exit >= 0 && soonest > 0)
    journey->at = kf_along(journey->at, kf_minus(journey->to, journey->at), soonest);
  return exit;
}

KF_FUNCTION void kf_slide(kf_journey *journey, const kf_face *face) {
  kf_point to = kf_along(journey->to, face->normal, -kf_distance_beyond(face, journey->to));
  const kf_point rest = kf_minus(to, journey->at), crease = kf_cross(face->normal, journey->wall);
  if (kf_dot(rest, journey->wall) > 0 && kf_dot(crease, crease) > 1e-8)
    to = kf_along(journey->at, crease, kf_dot(rest, crease) / kf_dot(crease, crease));
  journey->to = to;
  journey->wall = face->normal;
  /* Meeting the far side of a seam from behind, the walk has reached a goal that is in the gap. */
  if (kf_dot(face->normal, journey->seam) > -0.5) {
    journey->goal = to;
    journey->passage = KF_SLID;
  }
}

KF_FUNCTION void kf_cross_seam(kf_pose pose, kf_journey *journey, kf_point normal,
                               kf_landing landing) {
  const kf_point to = kf_reframe(pose, journey->part, landing.part, journey->to);
  journey->seam =
      kf_minus(kf_reframe(pose, journey->part, landing.part, kf_plus(journey->to, normal)), to);
  journey->goal = kf_reframe(pose, journey->part, landing.part, journey->goal);
  journey->to = to;
  journey->wall = kf_xyz(0, 0, 0);
  journey->cell = landing.cell;
  journey->part = landing.part;
  journey->at = landing.point;
}

KF_FUNCTION void kf_meet_boundary(const kf_field *field, kf_journey *journey, int corner) {
  KF_KEEP_IN_MEMORY(field);
  const kf_pose pose = field->pose;
  const kf_gate *gate = kf_gate_of(pose.mesh, ~pose.mesh->tets[journey->cell].links[corner]);
  const kf_face face = kf_face_of(pose, journey->cell, corner);
  journey->met_remote_face |= gate->is_remote;
  if (!gate->is_sealed && kf_dot(face.normal, journey->seam) > -0.5) {
    const kf_point point =
        kf_along(journey->at, face.normal, -kf_distance_beyond(&face, journey->at));
    const kf_velocities near = kf_velocities_at(field, journey->cell, point);
    const kf_probe probe = kf_probe_for(pose, journey->cell, corner, gate->gap);
    const kf_landing behind = kf_find_behind(pose, journey->part, probe, point, face.normal);
    journey->outflow = field->leg->direction * kf_dot(kf_minus(near.fluid, near.mesh), face.normal);
    if (behind.cell >= 0 &&
        kf_flow_continues(field, gate, journey->part, near, face.normal, behind)) {
      /* In the gap of a seam a particle belongs to the side that it is heading for. */
      const double gap =
          kf_distance_beyond(&face, kf_reframe(pose, behind.part, journey->part, behind.point));
      if (journey->outflow > 0 || gap < kf_distance_beyond(&face, journey->to) / 2) {
        kf_cross_seam(pose, journey, face.normal, behind);
        return;
      }
      journey->seam = kf_times(face.normal, -1);
    }
    if (behind.cell < 0 && journey->outflow > 0 && journey->may_exit) {
      /* Users type periods with a few digits only, so this takes the deeper probe. */
      journey->image =
          kf_find_periodic_image(field, journey->part, probe.in_other_part, point, face.normal);
      /* Where the flow leaves on both sides, going straight back would never end. */
      if (journey->image.crossing ? journey->image.crossing != -journey->last_crossing
                                  : gate->is_opening) {
        journey->passage = KF_EXITED;
        journey->exit_corner = corner;
        journey->wall = face.normal;
        journey->goal = journey->at;
        return;
      }
    }
  }
  kf_slide(journey, &face);
}

KF_INLINE kf_vectors kf_narrow(kf_point a) {
  return kf_vectors_of((float)a.x, (float)a.y, (float)a.z);
}

KF_FUNCTION float kf_span_in_cell(kf_pose pose, int32_t cell, kf_point segment) {
  kf_vectors edges[3];
  KF_UNROLL
  for (int i = 0; i < 3; i++)
    edges[i] = kf_narrow(kf_minus(kf_corner(pose, cell, i + 1), kf_corner(pose, cell, 0)));
  return kf_span(kf_narrow(segment), edges);
}

/* For a walk that rounding or an inverted cell has trapped in a loop. */
KF_FUNCTION void kf_break_loop(kf_pose pose, kf_journey *journey) {
  const bool has_slid = journey->passage == KF_SLID; /* then a jump might cross the wall */
  const int32_t cell =
      has_slid ? KF_NO_CELL : kf_search(pose, journey->part, journey->to, pose.mesh->seam_width);
  if (cell >= 0) {
    journey->cell = cell;
  } else {
    journey->goal = journey->at;
    journey->passage = KF_SLID;
  }
}

/* The points are in the frame of the cell's part. On return `goal` is where the walk got to. */
KF_FUNCTION void kf_careful_walk(const kf_field *field, int32_t cell, kf_point from, kf_point goal,
                                 bool may_exit, int8_t last_crossing, kf_journey *journey) {
  KF_KEEP_IN_MEMORY(field);
  const kf_pose pose = field->pose;
  const kf_point none = kf_xyz(0, 0, 0);
  const kf_journey start = {cell,
                            kf_part_of(pose.mesh, cell),
                            kf_closest_in_cell(pose, cell, from),
                            goal,
                            goal,
                            none,
                            none,
                            KF_ARRIVED,
                            may_exit,
                            false,
                            last_crossing,
                            0,
                            0,
                            0,
                            {KF_NO_CELL, 0, none}};
  KF_KEEP_IN_MEMORY(journey);
  *journey = start;
  kf_point segment = kf_minus(goal, from);
  int32_t landmark = KF_NO_CELL;
  int returns = 0;
  for (uint32_t hop = 1;; hop++) {
    const int corner = kf_cross_cell(pose, journey);
    const int32_t next =
        corner < 0 ? journey->cell : kf_neighbour(pose.mesh, journey->cell, corner);
    if (next >= 0 && field->leg->adaptive)
      journey->span = kf_max(kf_span_in_cell(pose, journey->cell, segment), journey->span);
    if (corner < 0)
      break;
    if (next >= 0) {
      journey->cell = next;
    } else {
      kf_meet_boundary(field, journey, corner);
      if (journey->passage == KF_EXITED)
        break;
      if (journey->passage == KF_SLID && journey->part == kf_part_of(pose.mesh, cell))
        segment = kf_minus(journey->goal, from);
    }
    /* Brent's cycle test. A slide may rightly pass through a cell again, but not this often. */
    if (journey->cell == landmark && ++returns > 8) {
      kf_break_loop(pose, journey);
      break;
    }
    if ((hop & (hop - 1)) == 0)
      landmark = journey->cell;
  }
  /* A deforming cell can be flat for a moment. */
  if (pose.mesh->later_nodes && kf_cell_volume(pose, journey->cell) == 0) {
    const int32_t solid = kf_search_outward(pose, journey->part, journey->goal, KF_LATTICE_SIZE);
    journey->cell = solid >= 0 ? solid : journey->cell;
  }
}

#endif
