/* The steps of one input that have been prepared so far, within a memory budget. A flow outlives
   the tracers that use it, so new seeds or options cause no new reading. */
#ifndef KF_TRACE_FLOW_H
#define KF_TRACE_FLOW_H

#include "trace/step.h"

typedef struct kf_flow kf_flow;

/* `times` is copied. Data with no times has the one step 0. */
kf_status kf_flow_create(const double *times, int count, kf_flow **flow, kf_error *error);
void kf_flow_destroy(kf_flow *flow); /* takes null too */
const double *kf_flow_times(const kf_flow *flow, int *count);

/* The three steps last used are kept whatever the budget. */
void kf_flow_set_budget(kf_flow *flow, size_t bytes);
size_t kf_flow_bytes(const kf_flow *flow);

/* Names the first leg's steps. A moving mesh is prepared afresh if they change, as it would be in a
   new flow. */
void kf_flow_begin_at(kf_flow *flow, const int first_steps[2]);

/* The step to supply so as to get step `index`: that one, or one that it depends on. */
int kf_flow_step_to_read(const kf_flow *flow, int index);
kf_status kf_flow_supply(kf_flow *flow, int index, const kf_input *input, kf_error *error);

/* Null if the step must be supplied. To keep it past the next supply, retain it. */
kf_step *kf_flow_find(kf_flow *flow, int index);

#endif
