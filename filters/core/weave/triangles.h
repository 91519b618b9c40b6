/* Edits to a sheet of triangles that keep its twins right. */
#ifndef KF_WEAVE_TRIANGLES_H
#define KF_WEAVE_TRIANGLES_H

#include "weave/web.h"

static inline int32_t kf_edge_after(int32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
static inline int32_t kf_edge_before(int32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

static inline int32_t kf_start_of(const kf_triangle *triangles, int32_t edge) {
  return triangles[edge / 3].corners[edge % 3];
}

static inline int32_t kf_end_of(const kf_triangle *triangles, int32_t edge) {
  return kf_start_of(triangles, kf_edge_after(edge));
}

static inline int32_t kf_twin_of(const kf_triangle *triangles, int32_t edge) {
  return triangles[edge / 3].twins[edge % 3];
}

/* The second may be KF_NO_LINK. */
void kf_pair_edges(kf_triangle *triangles, int32_t edge, int32_t twin);

/* Replaces an inner edge by the other diagonal of its two triangles. */
void kf_flip_edge(kf_triangle *triangles, int32_t edge);

/* Splits each edge whose entry in `middles` is an id, and which must be the same for its twin. The
   list and `middles` must have room for two more triangles for each. */
void kf_split_edges(kf_list *triangles, int32_t *middles);

/* Removes the triangles that are torn out. `places` is scratch, for each triangle. */
void kf_sweep_triangles(kf_list *triangles, int32_t *places);

#endif
