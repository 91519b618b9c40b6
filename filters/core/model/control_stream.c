#include "model/control_stream.h"

#include "base/memory.h"
#include "base/pool.h"

#include <stdlib.h>

/* The gathered tuples are a series of their own, with one channel, for the spline to run on. */
struct kf_control_stream {
  kf_stream_plan plan;
  kf_decoder *decoder;
  kf_piece piece;
  kf_channel channel;
  kf_skeleton skeleton;
  kf_series *series;
  kf_spline *spline;
  kf_pool pool;
  float *values, *controls;
  const void *lent;
  int64_t *counting;
};

static void gather(const kf_control_stream *self, const kf_control_request *request,
                   const void *values) {
  const int64_t components = self->plan.components;
  const bool is_double = self->plan.act.channels[request->channel].is_double;
  for (int64_t i = 0; i < request->count; i++)
    for (int64_t c = 0; c < components; c++)
      self->values[request->to[i] * components + c] =
          (float)(kf_value_in(values, is_double, request->from[i] * components + c) -
                  (request->origin ? request->origin[c] : 0));
}

static kf_status read_step(void *context, int step, kf_skeleton **skeleton,
                           const void *const **values, kf_error *error) {
  kf_control_stream *self = context;
  const void *const *decoded;
  KF_TRY(kf_decode_step(self->decoder, step, &decoded, error));
  for (int i = 0; i < self->plan.request_count; i++)
    gather(self, &self->plan.requests[i], decoded[self->plan.requests[i].channel]);
  *skeleton = &self->skeleton;
  *values = &self->lent;
  return KF_OK;
}

static bool fits(const kf_stream_plan *plan, const kf_control_request *request) {
  if (request->channel < 0 || request->channel >= plan->act.shape.channel_count)
    return false;
  const kf_channel *channel = &plan->act.channels[request->channel];
  bool is_within = channel->components == plan->components;
  for (int64_t i = 0; i < request->count; i++)
    is_within &= request->from[i] >= 0 && request->from[i] < channel->tuples &&
                 request->to[i] >= 0 && request->to[i] < plan->tuples;
  return is_within;
}

static kf_status open_decoder(kf_control_stream *self, kf_error *error) {
  const kf_stream_plan *plan = &self->plan;
  bool *wanted;
  KF_TRY(KF_FROM_POOL(&self->pool, wanted, plan->act.shape.channel_count, error));
  memset(wanted, 0, (size_t)plan->act.shape.channel_count);
  for (int i = 0; i < plan->request_count; i++) {
    if (!fits(plan, &plan->requests[i]))
      return KF_FAIL(error, KF_BAD_INPUT, "The playback model does not fit its surface.");
    wanted[plan->requests[i].channel] = true;
  }
  return kf_decoder_create(&plan->act, wanted, &self->decoder, error);
}

static kf_status start(kf_control_stream *self, kf_error *error) {
  const kf_stream_plan *plan = &self->plan;
  const int64_t components = plan->components;
  KF_TRY(open_decoder(self, error));
  KF_TRY(KF_FROM_POOL(&self->pool, self->values, plan->tuples * components, error));
  KF_TRY(KF_FROM_POOL(&self->pool, self->controls, 2 * plan->tuples * components, error));
  KF_TRY(KF_FROM_POOL(&self->pool, self->counting, plan->tuples, error));
  for (int64_t tuple = 0; tuple < plan->tuples; tuple++) {
    self->counting[tuple] = tuple;
    for (int64_t c = 0; c < components; c++)
      self->values[tuple * components + c] = plan->first[2 * tuple * components + c];
  }
  self->lent = self->values;
  self->channel = (kf_channel){"", 0, KF_ON_POINTS, false, plan->components, plan->tuples};
  self->skeleton = (kf_skeleton){.pieces = &self->piece,
                                 .channels = &self->channel,
                                 .piece_count = 1,
                                 .channel_count = 1,
                                 .references = 1};
  KF_TRY(kf_series_create(plan->act.times, plan->act.shape.step_count,
                          (kf_reader){.read = read_step, .context = self}, 0, &self->series,
                          error));
  return kf_spline_create(self->series, nullptr, 0, KF_KNOTS_AT_KEY_TIMES, 0, &self->spline, error);
}

kf_status kf_control_stream_create(const kf_stream_plan *plan, kf_control_stream **stream,
                                   kf_error *error) {
  kf_control_stream *self;
  KF_TRY(KF_NEW_ZEROED(self, 1, error));
  self->plan = *plan;
  const kf_status status = start(self, error);
  if (status == KF_OK)
    *stream = self;
  else
    kf_control_stream_destroy(self);
  return status;
}

void kf_control_stream_destroy(kf_control_stream *self) {
  if (!self)
    return;
  kf_spline_destroy(self->spline);
  kf_series_destroy(self->series);
  kf_decoder_destroy(self->decoder);
  kf_pool_free(&self->pool);
  free(self);
}

kf_status kf_controls_at(kf_control_stream *self, int step, const float **controls,
                         kf_error *error) {
  kf_control_request all = {.from = self->counting,
                            .to = self->counting,
                            .count = self->plan.tuples,
                            .controls = self->controls};
  *controls = self->controls;
  return kf_gather_controls(self->spline, kf_spline_keys(self->spline), step, &self->skeleton, &all,
                            1, error);
}
