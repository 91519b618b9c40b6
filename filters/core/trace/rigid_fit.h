#ifndef KF_TRACE_RIGID_FIT_H
#define KF_TRACE_RIGID_FIT_H

#include "kernels/twist.h"

/* Sums over pairs of points, each relative to the first pair for accuracy. Starts zeroed. */
typedef struct {
  double count;
  kf_point first_from, first_to, from, to, products[3];
} kf_point_pairs;

void kf_add_pair(kf_point_pairs *pairs, kf_point from, kf_point to);

/* The rigid motion, by the shortest turn, that takes the points nearest to their partners. */
kf_twist kf_fit_twist(const kf_point_pairs *pairs);

#endif
