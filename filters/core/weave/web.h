/* Which particles are neighbours. It is all that a checkpoint must copy of a weave. */
#ifndef KF_WEAVE_WEB_H
#define KF_WEAVE_WEB_H

#include "base/list.h"
#include "kernels/particle.h"

enum { KF_NO_LINK = -1 };

typedef struct {
  int32_t next;  /* the id of the next particle on a line */
  uint32_t laps; /* sums a weight for each crossing of a periodic boundary */
} kf_link;

/* Edge k of triangle t runs from corner k to the next, and has the number 3 t + k. */
typedef struct {
  int32_t corners[3]; /* ids; the first is KF_NO_LINK once the triangle is torn out */
  int32_t twins[3];   /* the same edges in the neighbours, or KF_NO_LINK */
} kf_triangle;

typedef struct {
  int32_t releases, scheduled_releases;
  int32_t newest_row; /* the first id of the last release */
  double last_stop, last_release, top_speed;
} kf_weave_progress;

enum { KF_WEB_LISTS = 5 };
typedef struct {
  kf_list origins, links; /* by id */
  kf_list places;         /* by id, at the last stop; only with periodic boundaries */
  kf_list triangles;
  kf_list progress; /* one, or none before the first stop */
} kf_web;

#endif
