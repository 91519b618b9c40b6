/* Disjoint sets. Each set is named by its lowest member, so no name depends on the joins' order. */
#ifndef KF_BASE_SETS_H
#define KF_BASE_SETS_H

#include <stdint.h>

static inline int32_t kf_set_of(int32_t *parents, int32_t member) {
  while (parents[member] != member)
    member = parents[member] = parents[parents[member]];
  return member;
}

static inline void kf_join_sets(int32_t *parents, int32_t a, int32_t b) {
  a = kf_set_of(parents, a);
  b = kf_set_of(parents, b);
  parents[a > b ? a : b] = a > b ? b : a;
}

#endif
