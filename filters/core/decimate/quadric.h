/* Quadrics over position and fields. Each sums, over the input cells that a vertex has absorbed,
   the squared difference between a value and the cell's linear field. That is the quadric of
   Garland and Zhou in the limit where lengths and values are not mixed, so it has no units, and its
   size grows only linearly with the channels. It is kept relative to its vertex's place and values:

     Q(x, s) = x'Ax + 2 b'x + k - 2 sum_j s_j (g_j'x + d_j) + w sum_j s_j^2  */
#ifndef KF_DECIMATE_QUADRIC_H
#define KF_DECIMATE_QUADRIC_H

#include "decimate/fabric.h"

enum { KF_MOST_CHANNELS = 12 };

typedef struct {
  kf_point g;
  double d;
} kf_channel_terms;

typedef struct {
  kf_point diagonal, across; /* of A: xx yy zz, and yz zx xy */
  kf_point b;
  double k, w;
  kf_channel_terms channels[];
} kf_quadric;

static inline size_t kf_quadric_size(int channels) {
  return sizeof(kf_quadric) + (size_t)channels * sizeof(kf_channel_terms);
}

static inline kf_quadric *kf_quadric_of(const kf_fabric *fabric, int32_t vertex) {
  return (kf_quadric *)(fabric->quadrics + (size_t)vertex * kf_quadric_size(fabric->channels));
}

static inline double *kf_guide_of(const kf_fabric *fabric, int32_t vertex) {
  return fabric->guides + (int64_t)vertex * fabric->channels;
}

/* The cost of joining an edge's ends at a share c of the way: (square c + 2 slope) c + constant. */
typedef struct {
  double square, slope, constant;
} kf_edge_cost;

kf_edge_cost kf_cost_of_edge(const kf_fabric *fabric, int32_t from, int32_t to);

static inline double kf_cost_at(kf_edge_cost cost, double along) {
  return (cost.square * along + 2 * cost.slope) * along + cost.constant;
}

/* Leaves the sum with `to`, relative to that point of the edge. Neither end has moved yet. */
void kf_merge_quadrics(const kf_fabric *fabric, int32_t from, int32_t to, double along);

#endif
