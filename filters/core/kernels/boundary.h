/* Decides what happens to a particle that reaches a face without a neighbour. */
#ifndef KF_KERNELS_BOUNDARY_H
#define KF_KERNELS_BOUNDARY_H

#include "kernels/frames.h"
#include "kernels/search.h"

/* The velocity on one of a leg's meshes at one moment. */
typedef struct {
  const kf_leg *leg;
  kf_pose pose;
  const kf_velocity *earlier, *later;
} kf_field;

KF_INLINE kf_field kf_field_of(const kf_leg *leg, int m, double blend) {
  const kf_field field = {leg, kf_pose_of(&leg->mesh[m], blend), leg->velocity[m],
                          leg->velocity[m + 2 - leg->mesh_count]};
  return field;
}

/* How fast a node moves within its part's frame. */
KF_INLINE kf_point kf_deformation_at(const kf_field *field, int32_t node) {
  const kf_mesh_view *mesh = field->pose.mesh;
  if (!mesh->later_nodes)
    return kf_xyz(0, 0, 0);
  return kf_times(
      kf_minus(kf_node_point(mesh->later_nodes[node]), kf_node_point(mesh->nodes[node])),
      kf_twist_rate(field->leg) / mesh->lattice.scale);
}

typedef struct {
  kf_point fluid, mesh;
} kf_velocities;

KF_FUNCTION kf_velocities kf_velocities_at(const kf_field *field, int32_t cell, kf_point point) {
  const kf_weights weights = kf_weights_at(field->pose, cell, point);
  kf_velocities sum = {kf_xyz(0, 0, 0), kf_xyz(0, 0, 0)};
  KF_KEEP_LOOP
  for (int corner = 0; corner < 4; corner++) {
    const int32_t node = field->pose.mesh->tets[cell].nodes[corner];
    const double weight = weights.of[corner], blend = field->pose.blend;
    sum.fluid = kf_along(sum.fluid, kf_velocity_point(field->earlier[node]), weight * (1 - blend));
    sum.fluid = kf_along(sum.fluid, kf_velocity_point(field->later[node]), weight * blend);
    sum.mesh = kf_along(sum.mesh, kf_deformation_at(field, node), weight);
  }
  return sum;
}

/* A cell that was found from another part, and the point in it, in its own part's frame. */
typedef struct {
  int32_t cell;
  int part;
  kf_point point;
} kf_landing;

/* How far beyond a face to look. */
typedef struct {
  double in_same_part;  /* for rounding and facets */
  double in_other_part; /* for a clearance too */
} kf_probe;

KF_FUNCTION kf_probe kf_probe_for(kf_pose pose, int32_t cell, int corner, float gap) {
  const kf_point a = kf_corner(pose, cell, (corner + 1) % 4),
                 b = kf_corner(pose, cell, (corner + 2) % 4);
  const kf_point c = kf_corner(pose, cell, (corner + 3) % 4);
  const double size = kf_larger(kf_distance(a, b), kf_larger(kf_distance(b, c), kf_distance(c, a)));
  const double depth = pose.mesh->seam_width + size * gap;
  const kf_probe probe = {depth, depth + 0.1 * size};
  return probe;
}

/* Looks for mesh behind a point of a face. The probes reach back only half way, so they cannot find
   the face itself. The shallow one is for blocks, hanging nodes and flat cells. */
KF_FUNCTION kf_landing kf_find_behind(kf_pose pose, int part, kf_probe probe, kf_point point,
                                      kf_point normal) {
  const kf_mesh_view *mesh = pose.mesh;
  kf_landing landing = {KF_NO_CELL, part, point};
  KF_KEEP_LOOP
  for (int turn = 0; turn < 2 * mesh->part_count && landing.cell < 0; turn++) {
    const bool is_deep = turn >= mesh->part_count;
    landing.part = (part + 1 + turn) % mesh->part_count;
    const double depth = !is_deep               ? mesh->seam_width
                         : landing.part == part ? probe.in_same_part
                                                : probe.in_other_part;
    const bool is_flat = probe.in_same_part < 1e-3 * probe.in_other_part + 1.5 * mesh->seam_width;
    /* Facets of a curved interface between parts never meet closely enough for a shallow probe. */
    if (is_deep ? depth < 1.5 * mesh->seam_width : !is_flat && mesh->part_count > 1)
      continue;
    landing.point = kf_reframe(pose, part, landing.part, kf_along(point, normal, depth));
    landing.cell = kf_search(pose, landing.part, landing.point, depth / 2);
  }
  if (landing.cell >= 0)
    landing.point =
        kf_closest_in_cell(pose, landing.cell, kf_reframe(pose, part, landing.part, point));
  return landing;
}

/* Tells an interface, where the flow goes on behind the face, from a baffle that leaks a little. */
KF_FUNCTION bool kf_flow_continues(const kf_field *field, const kf_gate *gate, int part,
                                   kf_velocities near, kf_point normal, kf_landing landing) {
  kf_motion_state far = {kf_to_world(&field->pose.mesh->lattice, landing.point),
                         kf_velocities_at(field, landing.cell, landing.point).fluid};
  far = kf_reframe_state(field->pose, kf_twist_rate(field->leg), landing.part, part, far);
  const kf_point here = kf_minus(near.fluid, near.mesh), there = kf_minus(far.velocity, near.mesh);
  const double jump = kf_distance(here, there);
  const double leaving = kf_dot(here, normal), agreement = kf_dot(there, normal) * leaving;
  /* Similar flows on both sides of a baffle still leak into it from opposite directions. */
  if (!(jump > (gate->is_damped ? 0.05 : 0.25) * kf_larger(kf_length(here), kf_length(there))))
    return !(gate->is_damped && agreement < 0);
  return (gate->passes_flow || landing.part != part) && agreement > 0.01 * leaving * leaving;
}

/* Where a point of a periodic boundary comes back in. */
typedef struct {
  int32_t cell;
  int8_t crossing; /* the period's number from 1, negated for its inverse; 0 if there is no image */
  kf_point point;  /* in the world */
} kf_image;

KF_FUNCTION kf_image kf_find_periodic_image(const kf_field *field, int part, double depth,
                                            kf_point point, kf_point normal) {
  KF_KEEP_IN_MEMORY(field);
  const kf_pose pose = field->pose;
  const kf_lattice *lattice = &pose.mesh->lattice;
  kf_image image = {KF_NO_CELL, 0, point};
  KF_KEEP_LOOP
  for (int turn = 0; turn < 2 * field->leg->period_count && image.cell < 0; turn++) {
    const int sign = turn % 2 ? -1 : 1;
    const kf_placement map = kf_placement_at(&field->leg->periods[turn / 2], sign);
    const kf_point probe = kf_reframe(pose, part, 0, kf_along(point, normal, depth));
    const kf_point mapped = kf_to_lattice(lattice, kf_place(&map, kf_to_world(lattice, probe)));
    image.cell = kf_search(pose, part, kf_reframe(pose, 0, part, mapped), depth / 2);
    image.crossing = (int8_t)(image.cell < 0 ? 0 : sign * (turn / 2 + 1));
    image.point = kf_place(&map, kf_to_world(lattice, kf_reframe(pose, part, 0, point)));
  }
  return image;
}

#endif
