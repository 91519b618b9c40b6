/* The walk for everything that the quick one gives up on. In double precision it follows a segment
   across seams, slides along walls and stops at openings. All in lattice units. */
#ifndef KF_KERNELS_CAREFUL_WALK_H
#define KF_KERNELS_CAREFUL_WALK_H

#include "kernels/boundary.h"
#include "kernels/search.h"
#include "kernels/walk.h"

typedef enum { KF_ARRIVED, KF_SLID, KF_EXITED } kf_passage;

typedef struct {
  int32_t cell;
  kf_point at, to;
  kf_point wall; /* the normal of the last wall met */
  kf_passage passage;
  float span;
} kf_journey;

/* Moves to where the segment leaves the cell and returns that face, or -1 if the goal is inside. */
KF_FUNCTION int kf_cross_cell(const kf_mesh_view *mesh, kf_journey *journey) {
  int exit = -1;
  double soonest = INFINITY;
  KF_KEEP_LOOP
  for (int corner = 0; corner < 4; corner++) {
    const kf_face face = kf_face_of(mesh, journey->cell, corner);
    const double slack = kf_smaller(1.5, 0.01 * face.height); /* nodes are rounded */
    const double beyond = kf_distance_beyond(&face, journey->to);
    if (!(beyond > slack))
      continue;
    const double within = -kf_distance_beyond(&face, journey->at);
    /* Of the faces that the point already lies on, take one that leads somewhere. */
    const bool is_linked = mesh->tets[journey->cell].links[corner] != KF_NO_CELL;
    const double crossing = within > 1e-3 * slack ? within / (within + beyond)
                            : is_linked           ? -beyond
                                                  : 0;
    if (crossing < soonest) {
      soonest = crossing;
      exit = corner;
    }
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
  journey->passage = KF_SLID;
}

/* Blocks, hanging nodes and flat cells leave faces unlinked that have more mesh just behind. */
KF_FUNCTION bool kf_cross_seam(const kf_mesh_view *mesh, kf_journey *journey, const kf_face *face) {
  const double width = mesh->seam_width;
  const kf_point probe =
      kf_along(journey->at, face->normal, width - kf_distance_beyond(face, journey->at));
  const int32_t cell = kf_search(mesh, probe, width / 2);
  if (cell == KF_NO_CELL)
    return false;
  /* A goal inside the seam counts as behind it, or the two sides would hand it back and forth. */
  journey->to = kf_along(journey->to, face->normal,
                         kf_larger(width - kf_distance_beyond(face, journey->to), 0));
  journey->cell = cell;
  journey->at = kf_closest_in_cell(mesh, cell, probe);
  return true;
}

KF_FUNCTION void kf_meet_boundary(const kf_field *field, kf_journey *journey, int corner) {
  const kf_face face = kf_face_of(field->mesh, journey->cell, corner);
  if (!kf_is_sealed(field, journey->cell, corner, face.normal)) {
    if (kf_cross_seam(field->mesh, journey, &face))
      return;
    if (kf_flows_out(field, journey->cell, corner, face.normal, journey->at)) {
      journey->passage = KF_EXITED;
      return;
    }
  }
  kf_slide(journey, &face);
}

KF_INLINE kf_vectors kf_narrow(kf_point a) {
  return kf_vectors_of((float)a.x, (float)a.y, (float)a.z);
}

KF_FUNCTION float kf_span_in_cell(const kf_mesh_view *mesh, int32_t cell, kf_point segment) {
  kf_vectors edges[3];
  KF_UNROLL
  for (int i = 0; i < 3; i++)
    edges[i] = kf_narrow(kf_minus(kf_corner(mesh, cell, i + 1), kf_corner(mesh, cell, 0)));
  return kf_span(kf_narrow(segment), edges);
}

/* For a walk that rounding has trapped in a loop. */
KF_FUNCTION void kf_break_loop(const kf_mesh_view *mesh, kf_journey *journey) {
  const bool has_slid = journey->passage == KF_SLID; /* then a jump might cross the wall */
  const int32_t cell = has_slid ? KF_NO_CELL : kf_search(mesh, journey->to, mesh->seam_width);
  if (cell != KF_NO_CELL) {
    journey->cell = cell;
  } else {
    journey->to = journey->at;
    journey->passage = KF_SLID;
  }
}

/* On return `at` is the goal, the point slid to, or the exit. */
KF_FUNCTION kf_journey kf_careful_walk(const kf_field *field, int32_t cell, kf_point from,
                                       kf_point goal) {
  const kf_mesh_view *mesh = field->mesh;
  const kf_point start = kf_closest_in_cell(mesh, cell, from);
  kf_journey journey = {cell, start, goal, kf_xyz(0, 0, 0), KF_ARRIVED, 0};
  int32_t landmark = KF_NO_CELL;
  int returns = 0;
  for (uint32_t hop = 1;; hop++) {
    const int corner = kf_cross_cell(mesh, &journey);
    const int32_t next = corner < 0 ? journey.cell : mesh->tets[journey.cell].links[corner];
    if (next != KF_NO_CELL)
      journey.span =
          kf_max(kf_span_in_cell(mesh, journey.cell, kf_minus(journey.to, start)), journey.span);
    if (corner < 0)
      break;
    if (next != KF_NO_CELL)
      journey.cell = next;
    else
      kf_meet_boundary(field, &journey, corner);
    if (journey.passage == KF_EXITED)
      return journey;
    /* Brent's cycle test. A slide may rightly pass through a cell again, but not this often. */
    if (journey.cell == landmark && ++returns > 8) {
      kf_break_loop(mesh, &journey);
      break;
    }
    if ((hop & (hop - 1)) == 0)
      landmark = journey.cell;
  }
  journey.at = journey.passage == KF_ARRIVED ? goal : journey.to;
  return journey;
}

#endif
