/* A rigid motion at a steady rate: a turn about a fixed axis with a shift along it. Every rigid
   displacement is one of these, and a rotor's is its true motion. */
#ifndef KF_KERNELS_TWIST_H
#define KF_KERNELS_TWIST_H

#include "kernels/point.h"

typedef struct {
  kf_point centre; /* any point near the body, for accuracy */
  kf_point spin;   /* the axis times the angle, at most pi */
  kf_point drift;  /* the velocity at the centre, with the whole motion taking unit time */
} kf_twist;

/* A share of a twist, ready to apply. A negative share undoes the positive one. */
typedef struct {
  kf_point centre, spin, shift;
  double sine_factor, cosine_factor;
} kf_placement;

KF_INLINE bool kf_is_still(const kf_twist *twist) {
  return kf_dot(twist->spin, twist->spin) + kf_dot(twist->drift, twist->drift) == 0;
}

KF_INLINE kf_point kf_spun(kf_point vector, kf_point spin, double once, double twice) {
  const kf_point across = kf_cross(spin, vector);
  return kf_along(kf_along(vector, across, once), kf_cross(spin, across), twice);
}

/* Rodrigues' formula by its series, since sin() and cos() round differently on GPUs. */
KF_INLINE kf_placement kf_placement_at(const kf_twist *twist, double share) {
  const kf_point spin = kf_times(twist->spin, share);
  const double squared = kf_dot(spin, spin);
  double second = 0, third = 0, power = 1, factorial = 2;
  KF_UNROLL
  for (int term = 0; term < 12; term++) {
    second += power * (1 / factorial);
    third += power * (1 / (factorial * (2 * term + 3)));
    factorial *= (2 * term + 3) * (2 * term + 4);
    power *= -squared;
    if (fabs(power) < 1e-15 * factorial)
      break;
  }
  const kf_placement placement = {twist->centre, spin,
                                  kf_spun(kf_times(twist->drift, share), spin, second, third),
                                  1 - squared * third, second};
  return placement;
}

KF_INLINE kf_point kf_turn(const kf_placement *placement, kf_point vector) {
  return kf_spun(vector, placement->spin, placement->sine_factor, placement->cosine_factor);
}

KF_INLINE kf_point kf_place(const kf_placement *placement, kf_point point) {
  return kf_plus(placement->centre,
                 kf_plus(kf_turn(placement, kf_minus(point, placement->centre)), placement->shift));
}

KF_INLINE kf_point kf_twist_velocity(const kf_twist *twist, kf_point point) {
  return kf_plus(twist->drift, kf_cross(twist->spin, kf_minus(point, twist->centre)));
}

typedef struct {
  kf_point position, velocity;
} kf_motion_state;

/* From the frame that moves with the twist to the world. `rate` is twists per unit of time. */
KF_INLINE kf_motion_state kf_out_of_frame(const kf_twist *twist, const kf_placement *forward,
                                          double rate, kf_motion_state state) {
  const kf_motion_state result = {
      kf_place(forward, state.position),
      kf_turn(forward, kf_along(state.velocity, kf_twist_velocity(twist, state.position), rate))};
  return result;
}

KF_INLINE kf_motion_state kf_into_frame(const kf_twist *twist, const kf_placement *backward,
                                        double rate, kf_motion_state state) {
  const kf_point position = kf_place(backward, state.position);
  const kf_motion_state result = {position, kf_along(kf_turn(backward, state.velocity),
                                                     kf_twist_velocity(twist, position), -rate)};
  return result;
}

#endif
