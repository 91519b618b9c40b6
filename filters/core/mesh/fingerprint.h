/* Tells from their content whether two steps have the same mesh. */
#ifndef KF_MESH_FINGERPRINT_H
#define KF_MESH_FINGERPRINT_H

#include "mesh/input.h"

typedef struct {
  uint64_t points, cells;
  uint64_t stamps; /* 0 if some block has none */
} kf_fingerprint;

/* `known` may be null. If its stamps are the input's, the cells are not read. */
kf_fingerprint kf_fingerprint_of(const kf_input *input, const kf_fingerprint *known);

static inline bool kf_is_same_mesh(kf_fingerprint a, kf_fingerprint b) {
  return a.points == b.points && a.cells == b.cells;
}

#endif
