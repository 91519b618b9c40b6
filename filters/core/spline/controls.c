#include "spline/controls.h"

#include "base/parts.h"

static void gather(const kf_channel *channel, const int32_t *tuples, const void *values,
                   const void *slopes, double slope_scale, const kf_control_request *request) {
  const int64_t components = channel->components;
#pragma omp parallel for if (request->count > KF_WORTH_THREADS)
  for (int64_t i = 0; i < request->count; i++) {
    const int64_t tuple = !values ? -1 : tuples ? tuples[request->from[i]] : request->from[i];
    float *to = request->controls + 2 * components * request->to[i];
    for (int64_t c = 0; c < components; c++) {
      const int64_t index = tuple * components + c;
      to[c] = tuple < 0 ? NAN
                        : (float)(kf_value_in(values, channel->is_double, index) -
                                  (request->origin ? request->origin[c] : 0));
      to[components + c] =
          tuple < 0 || !slopes
              ? 0
              : (float)(kf_value_in(slopes, channel->is_double, index) * slope_scale);
    }
  }
}

/* A channel that goes on through the break at an end of the act has a longer run than the act. */
static double slope_scale(const kf_curve *curve, const kf_key_run *act, int segment, int end) {
  const double middle = (act->times[act->steps[segment]] + act->times[act->steps[segment + 1]]) / 2;
  return kf_blend_weights_at(&curve->run, segment, middle).slopes[end] /
         kf_blend_weights_at(act, segment, middle).slopes[end];
}

kf_status kf_gather_controls(kf_spline *spline, const kf_key_run *act, int key,
                             const kf_skeleton *base, kf_control_request *requests, int count,
                             kf_error *error) {
  const int end = key == act->last;
  const kf_segment *segment;
  KF_TRY(kf_spline_segment(spline, key - end, &segment, error));
  kf_kinship kinship = {};
  const kf_status status = kf_find_kinship(base, segment->start->skeleton, &kinship, error);
  for (kf_control_request *at = requests; at < requests + count && status == KF_OK; at++) {
    const kf_kin kin = kinship.later[at->channel];
    const kf_curve *curve = kin.channel < 0 ? &(kf_curve){} : &segment->curves[kin.channel];
    const bool moves = curve->slopes[0];
    at->changes |= moves;
    gather(&base->channels[at->channel], kin.tuples, curve->values[moves ? end : 0],
           curve->slopes[end], moves ? slope_scale(curve, act, key - end, end) : 0, at);
  }
  kf_kinship_clear(&kinship);
  return status;
}

kf_status kf_gather_step(kf_series *series, int step, const kf_skeleton *base,
                         const kf_control_request *requests, int count, kf_error *error) {
  kf_snapshot *snapshot;
  KF_TRY(kf_series_glance(series, step, &snapshot, error));
  kf_kinship kinship = {};
  const kf_status status = kf_find_kinship(base, snapshot->skeleton, &kinship, error);
  for (const kf_control_request *at = requests; at < requests + count && status == KF_OK; at++) {
    const kf_kin kin = kinship.later[at->channel];
    gather(&base->channels[at->channel], kin.tuples,
           kin.channel < 0 ? nullptr : snapshot->channels[kin.channel].values, nullptr, 0, at);
  }
  kf_kinship_clear(&kinship);
  kf_snapshot_release(snapshot);
  return status;
}

void kf_find_extreme_controls(const float *controls, int64_t tuples, int components,
                              int64_t extremes[][2]) {
#pragma omp parallel for schedule(dynamic) if (tuples > KF_WORTH_THREADS)
  for (int c = 0; c <= components; c++) {
    double lowest = INFINITY, highest = -INFINITY;
    int64_t found[2] = {0, 0};
    for (int64_t tuple = 0; tuple < tuples; tuple++) {
      const float *values = controls + 2 * tuple * components;
      double value = c < components ? values[c] : 0;
      for (int i = 0; c == components && i < components; i++)
        value += (double)values[i] * values[i];
      if (value < lowest && value > -INFINITY) {
        lowest = value;
        found[0] = tuple;
      }
      if (value > highest && value < INFINITY) {
        highest = value;
        found[1] = tuple;
      }
    }
    memcpy(extremes[c], found, sizeof found);
  }
}
