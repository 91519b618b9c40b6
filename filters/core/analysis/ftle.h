/* The finite-time Lyapunov exponent on a grid, from one particle for each of its points. The caller
   feeds it as it does a tracer, with kf_ftle_run in place of the seek. */
#ifndef KF_ANALYSIS_FTLE_H
#define KF_ANALYSIS_FTLE_H

#include "analysis/grid.h"
#include "trace/tracer.h"

typedef struct kf_ftle kf_ftle;

/* The setup has no seeds. Its options say when the particles start, and in which direction. They
   are traced for `duration`, or as long as there is data. */
kf_status kf_ftle_create(kf_tracer_setup setup, const kf_grid *grid, double duration,
                         kf_ftle **ftle, kf_error *error);
void kf_ftle_destroy(kf_ftle *ftle); /* takes null too */

/* Fills both arrays, which are by point and must be the same in each call. A point outside the
   domain gets NaN. `traced_times` is how long a point's neighbours all stayed inside. In a team
   only the first rank gets them, and the others need none. */
kf_status kf_ftle_run(kf_ftle *ftle, kf_progress progress, float *exponents, float *traced_times,
                      int *needed_step, kf_error *error);

double kf_ftle_duration(const kf_ftle *ftle);
const kf_tracer *kf_ftle_tracer(const kf_ftle *ftle);

#endif
