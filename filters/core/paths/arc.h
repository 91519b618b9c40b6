/* A piece of a path: the cubic that has the places and velocities of its two ends. It is passed in
   unit time. */
#ifndef KF_PATHS_ARC_H
#define KF_PATHS_ARC_H

#include "kernels/point.h"

typedef struct {
  kf_point start, chord;
  kf_point lead, lag; /* by which the velocities at the ends exceed the chord */
} kf_arc;

/* A particle that a wall pushes does not follow its velocity, and then only the turn counts. */
static inline kf_arc kf_arc_between(kf_point start, kf_point first_move, kf_point end,
                                    kf_point last_move) {
  const kf_point chord = kf_minus(end, start);
  const kf_arc arc = {start, chord, kf_minus(first_move, chord), kf_minus(last_move, chord)};
  const kf_point mismatch = kf_plus(arc.lead, arc.lag), turn = kf_minus(arc.lead, arc.lag);
  if (4 * kf_dot(mismatch, mismatch) <= kf_dot(turn, turn))
    return arc;
  const double trust = kf_dot(turn, turn) > kf_dot(chord, chord) ? 0 : 0.5;
  return (kf_arc){start, chord, kf_times(turn, trust), kf_times(turn, -trust)};
}

static inline kf_point kf_arc_place(const kf_arc *arc, double u) {
  const kf_point bulge = kf_along(kf_times(arc->lead, 1 - u), arc->lag, -u);
  return kf_along(arc->start, kf_along(arc->chord, bulge, 1 - u), u);
}

static inline kf_point kf_arc_move(const kf_arc *arc, double u) {
  return kf_along(kf_along(arc->chord, arc->lead, (1 - u) * (1 - 3 * u)), arc->lag,
                  u * (3 * u - 2));
}

static inline kf_arc kf_arc_part(const kf_arc *arc, double from, double to) {
  const kf_point start = kf_arc_place(arc, from), chord = kf_minus(kf_arc_place(arc, to), start);
  return (kf_arc){start, chord, kf_minus(kf_times(kf_arc_move(arc, from), to - from), chord),
                  kf_minus(kf_times(kf_arc_move(arc, to), to - from), chord)};
}

/* The integral of the squared speed, less the chord's square. No point of a path is further than
   half the root of this from where even motion along the chord would have it. */
static inline double kf_arc_excess(const kf_arc *arc) {
  return (2 * kf_dot(arc->lead, arc->lead) + 2 * kf_dot(arc->lag, arc->lag) -
          kf_dot(arc->lead, arc->lag)) *
         (1.0 / 15);
}

/* By Gauss's rule with two points. */
static inline double kf_arc_length(const kf_arc *arc) {
  const double u = 0.21132486540518713;
  return (kf_length(kf_arc_move(arc, u)) + kf_length(kf_arc_move(arc, 1 - u))) / 2;
}

#endif
