/* Spreads seeds evenly, and always the same way, through a simple shape. */
#ifndef KF_TRACE_EMITTER_H
#define KF_TRACE_EMITTER_H

#include "base/status.h"
#include "kernels/point.h"

typedef enum { KF_NO_EMITTER, KF_SPHERE, KF_BOX, KF_LINE, KF_PLANE } kf_emitter_shape;

enum { KF_MAX_EMITTED = 200000000 };

/* A sphere has its centre in `first` and its radius in `second[0]`. A box has a corner, its turn in
   degrees about x, y and z as ParaView's box has it, and its lengths. A line has its two ends. A
   plane has its centre, its normal, and the side of its square in `third[0]`. */
typedef struct kf_emitter {
  kf_emitter_shape shape;
  int count;
  double first[3], second[3], third[3];
} kf_emitter;

kf_status kf_check_emitter(const kf_emitter *emitter, kf_error *error);
/* Of a box, or the first two of a plane's square. */
void kf_emitter_edges(const kf_emitter *emitter, kf_point edges[3]);
void kf_emit(const kf_emitter *emitter, kf_point *seeds);

/* Squeezes the seeds into a flat or thin domain, along each axis on which they reach out of both
   its sides. The bounds are x min, x max, y min and so on. */
void kf_squeeze_seeds(const double bounds[6], kf_point *seeds, int64_t count);

#endif
