/* A step with deleted elements is stored as the lists of the first step's points and cells that it
   keeps. These make its arrays from the first step's, and check what a file claims. */
#ifndef KF_MODEL_SURVIVORS_H
#define KF_MODEL_SURVIVORS_H

#include "spline/snapshot.h"

/* The earlier index of each later tuple. */
typedef struct {
  const int32_t *tuples; /* null if all are kept, in order */
  int64_t count;
} kf_survivors;

/* Turns a map like kf_kin's round. Places in `to` that nothing maps to become -1. */
void kf_invert_map(const int32_t *from, int64_t from_count, int32_t *to, int64_t to_count);

kf_status kf_check_indices(kf_array indices, int64_t limit, kf_error *error);

/* That the offsets rise from 0 to the end of the connectivity, which names no missing point. */
kf_status kf_check_cells(kf_cell_list cells, int64_t point_count, kf_error *error);

/* That each polyhedron's faces follow the last one's, and name no missing point. */
kf_status kf_check_faces(kf_array faces, int64_t polyhedra, int64_t point_count, kf_error *error);

void kf_keep_tuples(kf_survivors kept, size_t tuple_bytes, const void *from, void *to);

/* The kept cells of one list, whose own are numbered from `first` on. They must be ascending. */
kf_survivors kf_cells_within(kf_survivors kept, int64_t first, int64_t count);

/* Both write in the type of the earlier list. The offsets end with the connectivity's size.
   `points` maps earlier points to later ones, or is null. */
void kf_keep_offsets(kf_cell_list earlier, kf_survivors kept, int64_t first, void *offsets);
void kf_keep_connectivity(kf_cell_list earlier, kf_survivors kept, int64_t first,
                          const int32_t *points, void *connectivity);

#endif
