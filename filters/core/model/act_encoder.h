/* Codes all channels of one act, on all threads, a window of steps at a time. */
#ifndef KF_MODEL_ACT_ENCODER_H
#define KF_MODEL_ACT_ENCODER_H

#include "model/gauge.h"
#include "model/records.h"
#include "spline/kinship.h"

/* Takes the act's records in their order. */
typedef struct {
  kf_status (*put)(void *context, kf_span record, kf_error *error);
  void *context;
} kf_record_sink;

typedef struct {
  const kf_snapshot *base;
  const double *times; /* from the base's on */
  int window_steps, likely_steps;
  kf_gauge *gauge; /* which has entered the base */
  kf_record_sink sink;
} kf_act_plan;

typedef struct kf_act_encoder kf_act_encoder;

/* Puts the base's values. What the plan points to must outlast the encoder, which must be destroyed
   even after a failure. */
kf_status kf_act_encoder_create(const kf_act_plan *plan, kf_act_encoder **encoder, kf_error *error);
void kf_act_encoder_destroy(kf_act_encoder *encoder); /* takes null too */

/* Up to a window of probes may come before the steps, which come in order. Steps count from the
   base, and the kinship leads from there. */
kf_status kf_add_probe(kf_act_encoder *encoder, int step, const kf_snapshot *snapshot,
                       const kf_kinship *kinship, kf_error *error);
kf_status kf_end_probes(kf_act_encoder *encoder, int likely_steps, kf_error *error);
kf_status kf_add_step(kf_act_encoder *encoder, int step, const kf_snapshot *snapshot,
                      const kf_kinship *kinship, kf_error *error);
kf_status kf_end_steps(kf_act_encoder *encoder, kf_error *error);

#endif
