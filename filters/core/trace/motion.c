#include "trace/motion.h"

#include "base/memory.h"
#include "base/parts.h"
#include "trace/rigid_fit.h"

#include <stdlib.h>

/* A deforming body still gets a moving frame if that explains most of its displacement. */
static constexpr double MOST_UNEXPLAINED = 0.3;

typedef struct {
  kf_point_pairs pairs;
  kf_twist twist;
  kf_placement placement;
  double displacement, residual, radius; /* the largest, squared until all nodes are seen */
  int part;
} body;

typedef struct {
  const kf_mesh_view *meshes[2];
  const int32_t *components;
  double rounding, spacing[2]; /* in the world's units; the second is of the lattices */
} mesh_pair;

static kf_point node_in(const mesh_pair *pair, int step, int32_t node) {
  const kf_mesh_view *mesh = pair->meshes[step];
  return kf_along(mesh->lattice.origin, kf_node_point(mesh->nodes[node]), pair->spacing[step]);
}

static double squared_distance(kf_point a, kf_point b) {
  return kf_dot(kf_minus(a, b), kf_minus(a, b));
}

static void fit_bodies(const mesh_pair *pair, body *bodies, int32_t count) {
  const int32_t node_count = pair->meshes[0]->node_count;
  memset(bodies, 0, sizeof *bodies * (size_t)count);
  for (int32_t node = 0; node < node_count; node++)
    if (pair->components[node] >= 0)
      kf_add_pair(&bodies[pair->components[node]].pairs, node_in(pair, 0, node),
                  node_in(pair, 1, node));
  for (body *at = bodies; at < bodies + count; at++) {
    at->twist = kf_fit_twist(&at->pairs);
    at->placement = kf_placement_at(&at->twist, 1);
  }
  for (int32_t node = 0; node < node_count; node++) {
    if (pair->components[node] < 0)
      continue;
    body *at = &bodies[pair->components[node]];
    const kf_point from = node_in(pair, 0, node), to = node_in(pair, 1, node);
    at->displacement = kf_larger(squared_distance(from, to), at->displacement);
    at->residual = kf_larger(squared_distance(kf_place(&at->placement, from), to), at->residual);
    at->radius = kf_larger(squared_distance(from, at->twist.centre), at->radius);
  }
  for (body *at = bodies; at < bodies + count; at++) {
    at->displacement = sqrt(at->displacement);
    at->residual = sqrt(at->residual);
    at->radius = sqrt(at->radius);
  }
}

/* Blocks of one rotor share a part. Past the limit, a body deforms within the last part's frame. */
static int part_for(const body *at, double rounding, kf_motion *motion) {
  if (at->displacement <= rounding)
    return 0;
  const bool has_frame = at->residual < MOST_UNEXPLAINED * at->displacement;
  const kf_twist twist = has_frame ? at->twist : (kf_twist){.centre = at->twist.centre};
  for (int part = 1; part < motion->part_count && has_frame; part++) {
    const kf_twist *known = &motion->twists[part];
    if (kf_distance(kf_twist_velocity(known, twist.centre), twist.drift) +
            kf_distance(known->spin, twist.spin) * at->radius <=
        rounding)
      return part;
  }
  if (motion->part_count < KF_MAX_PARTS_OF_MESH)
    motion->twists[motion->part_count++] = twist;
  return motion->part_count - 1;
}

static kf_status find_parts(const mesh_pair *pair, int32_t count, kf_motion *motion,
                            kf_error *error) {
  const int32_t node_count = pair->meshes[0]->node_count;
  body *bodies;
  KF_TRY(KF_NEW(motion->parts, node_count, error));
  KF_TRY(KF_NEW(bodies, count, error));
  fit_bodies(pair, bodies, count);
  motion->part_count = 1;
  for (body *at = bodies; at < bodies + count; at++)
    at->part = part_for(at, pair->rounding, motion);
  for (int32_t node = 0; node < node_count; node++)
    motion->parts[node] =
        pair->components[node] < 0 ? 0 : (uint8_t)bodies[pair->components[node]].part;
  free(bodies);
  return KF_OK;
}

static kf_velocity narrowed(kf_point a) {
  return (kf_velocity){(float)a.x, (float)a.y, (float)a.z, 0};
}

/* Returns the largest deformation, in lattice units, or infinity if it leaves the lattice's range.
 */
static double enter_frames(const mesh_pair *pair, kf_step *const steps[2], double rate,
                           kf_motion *motion) {
  const kf_mesh_view *mesh = pair->meshes[0];
  kf_placement back[2][KF_MAX_PARTS_OF_MESH];
  for (int i = 0; i < 2 * motion->part_count; i++)
    back[i % 2][i / 2] = kf_placement_at(&motion->twists[i / 2], -(i % 2));
  double deformation = 0;
#pragma omp parallel for reduction(max : deformation) if (mesh->node_count > KF_WORTH_THREADS / 4)
  for (int32_t node = 0; node < mesh->node_count; node++) {
    const int part = motion->parts[node];
    kf_node *later = &motion->later_nodes[node];
    *later = mesh->nodes[node];
    kf_motion_state state = {node_in(pair, 1, node), {0, 0, 0}};
    for (int s = 0; s < 2 && motion->velocity[s]; s++) {
      state =
          (kf_motion_state){node_in(pair, s, node), kf_velocity_point(steps[s]->velocity[node])};
      if (part != 0)
        state = kf_into_frame(&motion->twists[part], &back[s][part], rate, state);
      motion->velocity[s][node] = narrowed(state.velocity);
    }
    if (part == 0)
      continue;
    *later = kf_nearest_lattice_point(&mesh->lattice, state.position);
    const kf_point wanted = kf_to_lattice(&mesh->lattice, state.position);
    const double moved = squared_distance(kf_node_point(*later), kf_node_point(mesh->nodes[node]));
    const bool fits = squared_distance(kf_node_point(*later), wanted) < 16;
    deformation = kf_larger(fits ? moved : INFINITY, deformation);
  }
  return sqrt(deformation);
}

static bool has_moving_frame(const kf_motion *motion) {
  for (int part = 1; part < motion->part_count; part++)
    if (!kf_is_still(&motion->twists[part]))
      return true;
  return false;
}

kf_status kf_find_motion(kf_step *const steps[2], double rate, kf_motion *motion, kf_error *error) {
  const kf_mesh *mesh = steps[0]->mesh;
  KF_TRY(kf_find_components(mesh, error));
  mesh_pair pair = {{&mesh->view, &steps[1]->mesh->view}, mesh->topology->components, 0, {}};
  for (int s = 0; s < 2; s++) {
    pair.spacing[s] = 1 / pair.meshes[s]->lattice.scale;
    pair.rounding += 0.5 * pair.meshes[s]->seam_width * pair.spacing[s];
  }
  KF_TRY(find_parts(&pair, mesh->topology->component_count, motion, error));
  KF_TRY(KF_NEW(motion->later_nodes, mesh->view.node_count, error));
  for (int s = 0; s < 2 && has_moving_frame(motion); s++)
    KF_TRY(KF_NEW(motion->velocity[s], mesh->view.node_count, error));
  const double deformation = enter_frames(&pair, steps, rate, motion);
  if (deformation == INFINITY)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "Between two steps the mesh deforms by more than its own size. It needs steps "
                   "that are closer together.");
  if (deformation <= pair.rounding * mesh->view.lattice.scale) {
    free(motion->later_nodes);
    motion->later_nodes = nullptr;
    return KF_OK;
  }
  kf_mesh_view swept = mesh->view;
  swept.later_nodes = motion->later_nodes;
  KF_TRY(KF_NEW(motion->swept_boxes, swept.first_box[swept.box_levels], error));
  kf_fill_boxes(&swept, motion->swept_boxes);
  return KF_OK;
}

void kf_motion_clear(kf_motion *motion) {
  free(motion->parts);
  free(motion->later_nodes);
  free(motion->swept_boxes);
  free(motion->velocity[0]);
  free(motion->velocity[1]);
  memset(motion, 0, sizeof *motion);
}
