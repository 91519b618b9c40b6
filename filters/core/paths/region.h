/* The sphere or box in which residence time counts. */
#ifndef KF_PATHS_REGION_H
#define KF_PATHS_REGION_H

#include "trace/emitter.h"

typedef struct {
  kf_emitter_shape shape; /* with none, all of space */
  kf_point origin, edges[3];
  double radius;
} kf_residence_region;

kf_status kf_make_region(const kf_emitter *shape, kf_residence_region *region, kf_error *error);
double kf_share_in_region(const kf_residence_region *region, kf_point start, kf_point chord);

#endif
