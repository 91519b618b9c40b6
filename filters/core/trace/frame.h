/* All particles at one time, in the order of their ids, and the lines or the surface they make. */
#ifndef KF_TRACE_FRAME_H
#define KF_TRACE_FRAME_H

#include "base/extremes.h"
#include "base/status.h"
#include "kernels/basics.h"

typedef enum {
  KF_SAMPLED,
  KF_SPEED,
  KF_VORTICITY,
  KF_SHEAR_RATE,
  /* The rest gather along the path. */
  KF_PATH_LENGTH,
  KF_RESIDENCE_TIME,
  KF_INTEGRAL,
  KF_MAXIMUM
} kf_quantity_kind;

typedef struct {
  kf_quantity_kind kind;
  int subject;     /* the quantity that an integral or a maximum is of */
  kf_array values; /* doubles or 64-bit integers; no data if no step so far has had the array */
} kf_column;

/* The first six arrays are shared as in base/values.h, so the caller may retain them. It may take
 any other, to free() it later, and leave null in its place. */
typedef struct {
  int64_t count;
  double *positions; /* three per row */
  float *velocities; /* three per row */
  double *ages;
  int32_t *ids, *seeds, *releases;
  kf_extremes extremes[KF_BASIC_COUNT]; /* of those, where a GPU has found them */
  kf_column *columns;                   /* the sampled arrays come first, in their order */
  int column_count;
  /* Null where they do not apply. */
  double *times;
  int32_t *end_reasons; /* a kf_fate */
  double *coordinates;  /* along the seed curve */
} kf_particle_table;

static inline kf_basics kf_basics_of(const kf_particle_table *table) {
  const kf_basics basics = {{table->positions, table->velocities, table->ages, table->ids,
                             table->seeds, table->releases}};
  return basics;
}

/* Cell c has the rows that `rows` lists from offsets[c] up to offsets[c + 1]. */
typedef struct {
  int64_t count;
  int32_t *offsets;
  int32_t *rows; /* null if it would count up from 0 */
} kf_cell_table;

typedef struct {
  int step;        /* whose cells these are */
  int32_t *counts; /* by label */
  int64_t label_count;
} kf_visit_table;

typedef struct {
  kf_particle_table alive; /* for pathlines and streamlines, their vertices */
  kf_particle_table ended;
  int64_t living_count;
  kf_cell_table cells; /* over the first table: lines or triangles */
  kf_visit_table visits;
} kf_frame;

void kf_frame_destroy(kf_frame *frame);

#endif
