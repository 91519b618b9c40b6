/* Rebuilds the steps of an act. It fetches and unpacks only what a step needs, and trusts none. */
#ifndef KF_MODEL_DECODER_H
#define KF_MODEL_DECODER_H

#include "model/records.h"
#include "spline/snapshot.h"

/* Lends a record until the next fetch. */
typedef struct {
  kf_status (*fetch)(void *context, int64_t record, kf_span *bytes, kf_error *error);
  void *context;
} kf_record_source;

typedef struct {
  kf_act_shape shape;
  const kf_channel *channels; /* only their sizes and precision count */
  const double *times;
  kf_record_source records;
} kf_stored_act;

typedef struct kf_decoder kf_decoder;

/* It decodes the channels that are `wanted`, or all if that is null. What the act points to must
   outlast it. */
kf_status kf_decoder_create(const kf_stored_act *act, const bool *wanted, kf_decoder **decoder,
                            kf_error *error);
void kf_decoder_destroy(kf_decoder *decoder); /* takes null too */

/* Lends the values, by channel, until the next call. Deleted tuples keep their last value. */
kf_status kf_decode_step(kf_decoder *decoder, int step, const void *const **values,
                         kf_error *error);

#endif
