/* Makes one array's control points for a renderer, a step at a time, from a stored act. */
#ifndef KF_MODEL_CONTROL_STREAM_H
#define KF_MODEL_CONTROL_STREAM_H

#include "model/decoder.h"
#include "spline/controls.h"

typedef struct kf_control_stream kf_control_stream;

/* The act has two steps or more. `first` holds the controls of its first step, which tuples keep
   that no request covers. The requests' own controls are not used. All that is pointed to must
   outlast the stream. */
typedef struct {
  kf_stored_act act;
  const kf_control_request *requests;
  int request_count, components;
  int64_t tuples;
  const float *first;
} kf_stream_plan;

kf_status kf_control_stream_create(const kf_stream_plan *plan, kf_control_stream **stream,
                                   kf_error *error);
void kf_control_stream_destroy(kf_control_stream *stream); /* takes null too */

/* Lends them until the next call. Every step is a key. */
kf_status kf_controls_at(kf_control_stream *stream, int step, const float **controls,
                         kf_error *error);

#endif
