#include "trace/face_flow.h"

static constexpr double ROUNDING_LEAK = 1e-4;        /* of the speed */
static constexpr double COSINE_OF_SHARP_EDGE = 0.64; /* 50 degrees */

typedef struct {
  kf_point relative[2]; /* to the mesh, at the two steps */
  double mesh_speed, change;
} node_flow;

/* Only the mesh's mean velocity over the leg is known, so where it moves, the fluid's mean is what
   can be compared with it. A mesh that has moved before may be at a turning point now. */
static inline node_flow flow_at_node(const kf_boundary *boundary, int32_t node,
                                     kf_point deformation) {
  const kf_field *field = &boundary->field;
  const kf_mesh_view *mesh = field->pose.mesh;
  node_flow flow = {
      {kf_velocity_point(field->earlier[node]), kf_velocity_point(field->later[node])}, 0, 0};
  if (!mesh->parts && !boundary->mesh->has_moved)
    return flow;
  const kf_point mean =
      kf_minus(kf_times(kf_plus(flow.relative[0], flow.relative[1]), 0.5), deformation);
  const double change = kf_distance(flow.relative[0], flow.relative[1]);
  if (mesh->parts && mesh->parts[node] != 0) {
    const kf_point at = kf_to_world(&mesh->lattice, kf_node_point(mesh->nodes[node]));
    flow.mesh_speed =
        kf_length(kf_along(deformation, kf_twist_velocity(&mesh->twists[mesh->parts[node]], at),
                           kf_twist_rate(field->leg)));
  }
  const double rounding = mesh->seam_width / mesh->lattice.scale * field->leg->blend_rate;
  if (flow.mesh_speed > rounding || kf_length(mean) < 0.01 * change)
    flow = (node_flow){{mean, mean}, flow.mesh_speed, change};
  return flow;
}

/* The normal may have any length. */
static inline bool leaks(const kf_boundary *boundary, int32_t node, kf_point normal) {
  const node_flow flow = flow_at_node(boundary, node, kf_deformation_at(&boundary->field, node));
  const double noise = 2e-3 * flow.mesh_speed + 0.05 * flow.change;
  bool is_leaking = false;
  for (int s = 0; s < 2; s++) {
    const double leak = kf_dot(flow.relative[s], normal);
    const double allowed =
        ROUNDING_LEAK * ROUNDING_LEAK * kf_dot(flow.relative[s], flow.relative[s]);
    is_leaking |= leak * leak > (allowed + noise * noise) * kf_dot(normal, normal);
  }
  return is_leaking;
}

bool kf_face_is_sealed(const kf_boundary *boundary, int32_t index) {
  const kf_boundary_face face = boundary->mesh->topology->faces[index];
  const kf_pose pose = boundary->field.pose;
  const kf_point anchor = kf_corner(pose, face.cell, (face.corner + 1) % 4);
  const kf_point normal =
      kf_cross(kf_minus(kf_corner(pose, face.cell, (face.corner + 2) % 4), anchor),
               kf_minus(kf_corner(pose, face.cell, (face.corner + 3) % 4), anchor));
  for (int i = 1; i < 4; i++)
    if (leaks(boundary, pose.mesh->tets[face.cell].nodes[(face.corner + i) % 4], normal))
      return false;
  return true;
}

bool kf_parallel_sides_are_sealed(const kf_boundary *boundary) {
  const kf_mesh_view *mesh = boundary->field.pose.mesh;
  const kf_boundary_face *side = boundary->mesh->topology->faces, *end = side + mesh->face_count;
  while (side < end && side->kind != KF_PARALLEL_SIDE)
    side++;
  if (side == end)
    return false;
  const kf_point normal = kf_face_of(boundary->field.pose, side->cell, side->corner).normal;
  double leak = 0, speed = 0;
  for (int32_t node = 0; node < mesh->node_count; node++) {
    const kf_point deformation = kf_deformation_at(&boundary->field, node);
    for (int s = 0; s < 2; s++) {
      const kf_velocity fluid = (s ? boundary->field.later : boundary->field.earlier)[node];
      const kf_point relative = kf_minus(kf_velocity_point(fluid), deformation);
      leak = kf_larger(fabs(kf_dot(relative, normal)), leak);
      speed = kf_larger(kf_dot(relative, relative), speed);
    }
  }
  return leak <= 0.1 * ROUNDING_LEAK * sqrt(speed) && speed < INFINITY;
}

static bool are_equal(kf_velocity a, kf_velocity b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool kf_twin_agrees(const kf_boundary *boundary, int32_t face) {
  const kf_field *field = &boundary->field;
  const kf_mesh_view *mesh = field->pose.mesh;
  const kf_topology *topology = boundary->mesh->topology;
  for (int i = 0; i < 3; i++) {
    const int32_t a = kf_face_node(mesh, topology->faces[face], i);
    const int32_t b = kf_face_node(mesh, topology->faces[topology->twins[face]], i);
    if (!kf_nodes_coincide(mesh->nodes[a], mesh->nodes[b]) ||
        (mesh->later_nodes && !kf_nodes_coincide(mesh->later_nodes[a], mesh->later_nodes[b])) ||
        (mesh->parts && mesh->parts[a] != mesh->parts[b]) ||
        !are_equal(field->earlier[a], field->earlier[b]) ||
        !are_equal(field->later[a], field->later[b]))
      return false;
  }
  return true;
}

kf_point kf_face_centre(kf_pose pose, kf_boundary_face face) {
  kf_point centre = kf_xyz(0, 0, 0);
  for (int i = 1; i < 4; i++)
    centre = kf_along(centre, kf_corner(pose, face.cell, (face.corner + i) % 4), 1.0 / 3);
  return centre;
}

static void find_neighbours(const kf_boundary *boundary, kf_face_flow *flow) {
  const kf_boundary_face *faces = boundary->mesh->topology->faces, face = faces[flow->face];
  const kf_pose pose = boundary->field.pose;
  for (int i = 0; i < 3; i++) {
    const int32_t other = kf_across_edge(pose.mesh, face, i).face;
    const kf_point normal = other < 0
                                ? kf_xyz(0, 0, 0)
                                : kf_face_of(pose, faces[other].cell, faces[other].corner).normal;
    const bool is_smooth = kf_dot(normal, flow->normal) > COSINE_OF_SHARP_EDGE;
    flow->neighbours[i] = is_smooth ? other : -1;
    if (is_smooth)
      flow->bend = kf_larger(kf_length(kf_cross(normal, flow->normal)), flow->bend);
    else if (other >= 0)
      flow->is_on_obstacle |= kf_dot(kf_minus(kf_face_centre(pose, faces[other]), flow->centre),
                                     flow->normal) > -pose.mesh->seam_width;
  }
}

/* Solvers conserve mass. Where a wall's values are its cells', the leak shows as divergence. */
static void find_unsupplied(const kf_boundary *boundary, int32_t cell, double height,
                            kf_face_flow *flow) {
  const kf_field *field = &boundary->field;
  for (int corner = 0; corner < 4; corner++) {
    const kf_face face = kf_face_of(field->pose, cell, corner);
    const int32_t node = field->pose.mesh->tets[cell].nodes[corner];
    flow->unsupplied[0] -=
        kf_dot(kf_velocity_point(field->earlier[node]), face.normal) * height / face.height;
    flow->unsupplied[1] -=
        kf_dot(kf_velocity_point(field->later[node]), face.normal) * height / face.height;
  }
}

kf_face_flow kf_measure_face(const kf_boundary *boundary, int32_t index) {
  const kf_boundary_face face = boundary->mesh->topology->faces[index];
  const kf_pose pose = boundary->field.pose;
  const kf_face plane = kf_face_of(pose, face.cell, face.corner);
  kf_face_flow flow = {.face = index, .centre = kf_face_centre(pose, face), .normal = plane.normal};
  find_neighbours(boundary, &flow);
  const double volume = kf_cell_volume(pose, face.cell);
  /* A thin sliver says little about the trend further in. */
  flow.weight = cbrt(volume * volume);
  const kf_weights inner =
      kf_weights_at(pose, face.cell, kf_along(flow.centre, plane.normal, -plane.height));
  /* How the mesh moves further in says nothing about the face, so all is relative to the face. */
  const int32_t *nodes = pose.mesh->tets[face.cell].nodes;
  kf_point deformation = kf_xyz(0, 0, 0);
  for (int i = 1; i < 4; i++)
    deformation = kf_along(
        deformation, kf_deformation_at(&boundary->field, nodes[(face.corner + i) % 4]), 1.0 / 3);
  for (int corner = 0; corner < 4; corner++) {
    const node_flow node = flow_at_node(
        boundary, nodes[corner],
        corner == face.corner ? deformation : kf_deformation_at(&boundary->field, nodes[corner]));
    const double share = corner == face.corner ? 0 : 1.0 / 3;
    for (int s = 0; s < 2; s++) {
      flow.outflow[s] += share * kf_dot(node.relative[s], plane.normal);
      flow.inner_flow[s] += inner.of[corner] * kf_dot(node.relative[s], plane.normal);
      flow.speed += share * kf_length(node.relative[s]) / 2;
    }
    flow.noise += share * 0.1 * (node.mesh_speed + node.change);
  }
  if (boundary->has_cell_data)
    find_unsupplied(boundary, face.cell, plane.height, &flow);
  /* Flow along a curved wall seems to leak through its flat facets. */
  flow.noise +=
      flow.speed * (ROUNDING_LEAK + 0.5 * flow.bend + (face.kind == KF_PARALLEL_SIDE ? 0.1 : 0));
  if (!(flow.weight > 0 && isfinite(flow.inner_flow[0] + flow.inner_flow[1] + flow.speed)))
    flow =
        (kf_face_flow){.face = index,
                       .neighbours = {flow.neighbours[0], flow.neighbours[1], flow.neighbours[2]},
                       .normal = plane.normal};
  return flow;
}
