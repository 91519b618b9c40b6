/* A decimated mesh, and how its points and cells derive from the input's. */
#ifndef KF_DECIMATE_COARSE_H
#define KF_DECIMATE_COARSE_H

#include "base/pool.h"
#include "kernels/array.h"
#include "kernels/point.h"

static inline double kf_square(kf_point a) { return kf_dot(a, a); }

/* What keeps a point from being removed. An edge is tested in this order. */
typedef enum {
  KF_NO_OBSTACLE,
  KF_IS_OF_INTEREST,
  KF_IS_ON_SEAM, /* between blocks or pieces, or between finite values and others */
  KF_HOLDS_BORDER,
  KF_HOLDS_SHAPE, /* cells would flip or become slivers, or the topology would change */
  KF_HOLDS_FIELD, /* the error would pass its bound */
  KF_OBSTACLE_COUNT
} kf_obstacle;

/* An input point, and where it lies in the coarse mesh. */
typedef struct {
  int32_t corners[4];
  double weights[4];
} kf_location;

typedef struct {
  int32_t index; /* of a sample */
  double weight;
} kf_share;

/* For each coarse point, the entries from first[point] up to first[point + 1]. */
typedef struct {
  int32_t *first;
  kf_share *entries;
} kf_shares;

typedef struct {
  double range;         /* the largest of any component, over all steps */
  double allowed_error; /* in the field's units, or infinite */
} kf_field_scale;

typedef struct {
  int32_t point_count, tet_count, input_tet_count;
  kf_point *points;
  int32_t *tets;          /* four points each */
  int64_t *source_points; /* a nearby input point for each point, and no two alike */
  int64_t *source_cells;  /* the input cell, of the same material, at each cell's centre */
  bool has_reached_target;
  int32_t obstacles[KF_OBSTACLE_COUNT]; /* how many points each one holds, if it has not */
  int32_t tangled_tet_count;            /* inverted or flat in the input, and still there */

  /* The samples are the input points that some cell uses. Errors are measured at them. */
  int32_t sample_count;
  int32_t *sample_points;
  kf_point *sample_places;
  float *sample_weights;
  kf_location *locations;
  kf_shares blends;   /* the samples that each point is a mean of */
  kf_shares supports; /* those whose error a point's fitted value affects; none if it is fixed */

  int64_t input_point_count;
  int field_count;
  kf_field_scale *scales;
  kf_pool pool;
} kf_coarse;

void kf_coarse_destroy(kf_coarse *coarse); /* takes null too */

/* Gives the coarse points their values of an array of reals, in its type. `field` is its index
   among those shown to the decimator, or -1. */
kf_status kf_carry_values(const kf_coarse *coarse, kf_array values, int field, void *carried,
                          kf_error *error);

/* Over the samples with finite values. Directions need two vectors that are not zero. */
typedef struct {
  double rms, worst; /* of the length of the difference */
  double rms_of_magnitude, rms_degrees;
  double samples, directions; /* how many counted */
} kf_field_errors;

/* Of two pieces together. */
kf_field_errors kf_join_errors(kf_field_errors a, kf_field_errors b);

/* `by_sample` may be null. It gets the length of each difference. */
kf_field_errors kf_measure_errors(const kf_coarse *coarse, kf_array values, const void *carried,
                                  double *by_sample);

#endif
