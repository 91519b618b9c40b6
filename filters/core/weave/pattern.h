/* How particles are joined: into lines, or into a sheet of triangles. */
#ifndef KF_WEAVE_PATTERN_H
#define KF_WEAVE_PATTERN_H

#include "trace/frame.h"
#include "weave/crowd.h"
#include "weave/stations.h"

/* The first ids of a release and of the one before it, which is KF_NO_LINK for the first. */
typedef struct {
  const kf_station *stations;
  int32_t count, first, earlier;
} kf_row;

typedef struct {
  /* It changes nothing that was there before unless `is_final`, so that a frame can undo it. */
  kf_status (*join_row)(kf_web *, kf_row, bool is_final, kf_error *);
  /* Tears what must tear, and plans at most one split for each edge, in the crowd's scratch. */
  kf_status (*mend)(kf_web *, const kf_crowd *, kf_row newest, kf_split **, int32_t *count,
                    kf_error *);
  /* Split s has the id first + s. */
  kf_status (*split)(kf_web *, const kf_crowd *, const kf_split *, int32_t count, int32_t first,
                     kf_error *);
  /* `row_of` is by slot. */
  kf_status (*draw)(const kf_web *, const kf_crowd *, const int32_t *row_of, kf_frame *,
                    kf_error *);
} kf_pattern;

extern const kf_pattern kf_streaklines, kf_timelines, kf_streak_surface;

#endif
