#include "weave/crowd.h"

#include "kernels/reach.h"

/* Interpolating along a longer edge would invent a curve. */
static constexpr double LONGEST_EDGE_IN_SPACINGS = 6;
static constexpr double COSINE_OF_A_KINK = 0.3;

/* A copy of the particle that has gone straight towards the goal, as far as the walls let it. */
static kf_particle sent_towards(const kf_leg *leg, kf_particle particle, kf_point goal) {
  const int part = kf_home_part(leg, &particle);
  const double blend = kf_blend_at_time(leg, particle.time);
  kf_reframe_particle(leg, 0, part, &particle);
  particle.fate = KF_NEWBORN; /* which no opening lets out */
  const kf_motion_state aim = {goal, kf_xyz(0, 0, 0)};
  const kf_reach reach = kf_reach_for(
      leg, &particle, part,
      kf_reframe_state(kf_pose_of(&leg->mesh[0], blend), 0, 0, part, aim).position, blend);
  particle.position = reach.position;
  particle.cell[0] = reach.cell[0];
  particle.cell[1] = reach.cell[leg->mesh_count - 1];
  kf_reframe_particle(leg, part, 0, &particle);
  return particle;
}

static bool is_in_the_open(const kf_crowd *crowd, kf_point from, kf_point to) {
  return crowd->clearances && kf_is_clear(&crowd->clearances[0], from, to) &&
         (crowd->leg->mesh_count == 1 || kf_is_clear(&crowd->clearances[1], from, to));
}

kf_edge_state kf_judge_edge(const kf_crowd *crowd, int32_t from_slot, int32_t to_slot) {
  if (from_slot == KF_NO_SLOT || to_slot == KF_NO_SLOT)
    return KF_TORN;
  if (crowd->laps && crowd->laps[from_slot] != crowd->laps[to_slot])
    return KF_ASTRIDE;
  const kf_particle *from = &crowd->slots[from_slot], *to = &crowd->slots[to_slot];
  if (kf_distance(from->position, to->position) > LONGEST_EDGE_IN_SPACINGS * crowd->spacing)
    return KF_TORN;
  const bool share_a_cell = from->cell[0] == to->cell[0] && from->cell[1] == to->cell[1];
  if (share_a_cell || is_in_the_open(crowd, from->position, to->position))
    return KF_WHOLE;
  const kf_point reached = sent_towards(crowd->leg, *from, to->position).position;
  return kf_distance(reached, to->position) <= crowd->tolerance ? KF_WHOLE : KF_TORN;
}

kf_split kf_plan_split(const kf_crowd *crowd, int32_t from_slot, int32_t to_slot, kf_point bulge,
                       double shortest) {
  const kf_point from = crowd->slots[from_slot].position, to = crowd->slots[to_slot].position;
  const double length = kf_distance(from, to);
  const double bend = length > shortest ? sqrt(kf_length(bulge) / crowd->tolerance) : 0;
  return (kf_split){(float)kf_larger(bend, length / crowd->spacing),
                    {from_slot, to_slot},
                    0,
                    kf_plus(kf_between(from, to, 0.5), bulge)};
}

/* Of the circle through the two ends of an edge and a point beyond the first, along the edge. */
static kf_point tangent_at(kf_point beyond, kf_point near, kf_point far) {
  const kf_point outer = kf_minus(near, beyond), inner = kf_minus(far, near);
  const double outer_squared = kf_dot(outer, outer), inner_squared = kf_dot(inner, inner);
  if (!(kf_dot(outer, inner) > COSINE_OF_A_KINK * sqrt(outer_squared * inner_squared)) ||
      outer_squared < 1e-6 * inner_squared)
    return kf_xyz(NAN, NAN, NAN);
  return kf_unit(kf_along(kf_times(outer, inner_squared), inner, outer_squared));
}

kf_point kf_bulge_of_curve(const kf_crowd *crowd, const int32_t slots[4]) {
  const kf_point ends[2] = {crowd->slots[slots[1]].position, crowd->slots[slots[2]].position};
  kf_point sum = kf_xyz(0, 0, 0);
  int known = 0;
  for (int end = 0; end < 2; end++) {
    if (slots[3 * end] == KF_NO_SLOT)
      continue;
    const kf_point tangent =
        tangent_at(crowd->slots[slots[3 * end]].position, ends[end], ends[!end]);
    if (!kf_is_finite(tangent))
      continue;
    /* The circle's sagitta, from the angle between its tangent and the chord. */
    const kf_point chord = kf_minus(ends[!end], ends[end]);
    const double length = kf_length(chord), cosine = kf_dot(tangent, chord) / length;
    sum = kf_along(sum, kf_along(kf_times(tangent, length), chord, -cosine), 0.5 / (1 + cosine));
    known++;
  }
  return known == 2 ? kf_times(sum, 0.5) : sum;
}

kf_particle kf_particle_for(const kf_crowd *crowd, const kf_split *split) {
  kf_particle particle = sent_towards(crowd->leg, crowd->slots[split->slots[0]], split->position);
  particle.step = INFINITY;
  particle.last_crossing = 0;
  particle.setbacks = 0;
  return particle;
}
