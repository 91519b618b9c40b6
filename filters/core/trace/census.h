/* Turns the slots of a population and its archive into a frame. */
#ifndef KF_TRACE_CENSUS_H
#define KF_TRACE_CENSUS_H

#include "kernels/leg.h"
#include "kernels/particle.h"
#include "trace/frame.h"
#include "trace/step.h"
#include "trace/timeline.h"

typedef struct {
  const kf_particle *slots, *archive;
  int64_t slot_count, released;
  const kf_leg *leg;
  kf_step *const *steps; /* the leg's two */
  const kf_timeline *timeline;
} kf_census;

/* `frame` starts empty, and must be destroyed even after a failure. */
kf_status kf_take_census(const kf_census *census, kf_frame *frame, kf_error *error);

#endif
