/* Particles are stored in the world's frame, and stepped in the frame of their part. There a rigid
   part stands still, so its turn costs the walk nothing and the integrator no accuracy. */
#ifndef KF_KERNELS_FRAMES_H
#define KF_KERNELS_FRAMES_H

#include "kernels/leg.h"
#include "kernels/particle.h"
#include "kernels/start.h"

KF_INLINE double kf_blend_at_time(const kf_leg *leg, double time) {
  return (time - leg->first_step_time) * leg->blend_rate + leg->frozen_blend;
}

KF_INLINE double kf_twist_rate(const kf_leg *leg) { return leg->blend_rate * leg->direction; }

/* A point of one part's frame in another's, both in lattice units. */
KF_FUNCTION kf_point kf_reframe(kf_pose pose, int from_part, int to_part, kf_point point) {
  if (from_part == to_part)
    return point;
  const kf_placement out = kf_placement_at(&pose.mesh->twists[from_part], pose.blend);
  const kf_placement in = kf_placement_at(&pose.mesh->twists[to_part], -pose.blend);
  return kf_to_lattice(&pose.mesh->lattice,
                       kf_place(&in, kf_place(&out, kf_to_world(&pose.mesh->lattice, point))));
}

/* `position` is in the frame of `from_part`, in the world's units. */
KF_INLINE kf_motion_state kf_reframe_state(kf_pose pose, double rate, int from_part, int to_part,
                                           kf_motion_state state) {
  if (from_part != to_part && from_part != 0) {
    const kf_placement out = kf_placement_at(&pose.mesh->twists[from_part], pose.blend);
    state = kf_out_of_frame(&pose.mesh->twists[from_part], &out, rate, state);
  }
  if (from_part != to_part && to_part != 0) {
    const kf_placement in = kf_placement_at(&pose.mesh->twists[to_part], -pose.blend);
    state = kf_into_frame(&pose.mesh->twists[to_part], &in, rate, state);
  }
  return state;
}

/* One of the parts is 0. */
KF_INLINE void kf_reframe_particle(const kf_leg *leg, int from_part, int to_part,
                                   kf_particle *particle) {
  if (from_part == to_part || kf_is_still(&leg->mesh[0].twists[from_part + to_part]))
    return;
  float *velocity = particle->velocity;
  kf_motion_state state = {particle->position, kf_widen(velocity)};
  state = kf_reframe_state(kf_pose_of(&leg->mesh[0], kf_blend_at_time(leg, particle->time)),
                           kf_twist_rate(leg), from_part, to_part, state);
  particle->position = state.position;
  velocity[0] = (float)state.velocity.x;
  velocity[1] = (float)state.velocity.y;
  velocity[2] = (float)state.velocity.z;
}

/* For a particle with no cell this is a guess, which locating it must confirm. */
KF_INLINE int kf_home_part(const kf_leg *leg, const kf_particle *particle) {
  const kf_mesh_view *mesh = &leg->mesh[0];
  if (!mesh->parts || !kf_is_finite(particle->position))
    return 0;
  return kf_part_of(mesh, particle->cell[0] >= 0
                              ? particle->cell[0]
                              : kf_start_cell(mesh, kf_nearest_lattice_point(&mesh->lattice,
                                                                             particle->position)));
}

/* Takes the result of an attempt back to the world. A step that was not taken leaves the place
   as it was, to the last bit. */
KF_INLINE void kf_return_to_world(const kf_leg *leg, int part, kf_particle *local,
                                  kf_particle *particle) {
  const bool has_stayed = local->time == particle->time && local->fate != KF_NEWBORN &&
                          (particle->fate == KF_ALIVE || local->fate == KF_SEED_OUTSIDE);
  if (has_stayed && part != 0) {
    local->position = particle->position;
    memcpy(local->velocity, particle->velocity, sizeof local->velocity);
  } else {
    kf_reframe_particle(leg, part, 0, local);
  }
  *particle = *local;
}

#endif
