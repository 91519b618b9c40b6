#include "keyframes/catalogue.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_bounded(const kf_catalogue *catalogue, const char *name) {
  for (int i = 0; i < catalogue->bounded_count; i++)
    if (strcmp(catalogue->bounded[i], name) == 0)
      return true;
  return catalogue->bounded_count == 0;
}

static kf_status add_array(kf_catalogue *catalogue, const kf_channel *channel, kf_error *error) {
  KF_TRY(KF_GROW(catalogue->arrays, catalogue->count, catalogue->room, error));
  kf_series_array *array = &catalogue->arrays[catalogue->count++];
  *array = (kf_series_array){.site = channel->site,
                             .components = channel->components,
                             .is_bounded = is_bounded(catalogue, channel->name)};
  const size_t length = strlen(channel->name) + 1;
  KF_TRY(KF_NEW(array->name, (int64_t)length, error));
  memcpy(array->name, channel->name, length);
  KF_TRY(KF_NEW_ZEROED(array->worst, catalogue->step_count, error));
  return KF_NEW_ZEROED(array->rms, catalogue->step_count, error);
}

static bool has_channel(const kf_series_array *array, const kf_channel *channel) {
  return array->site == channel->site && array->components == channel->components &&
         strcmp(array->name, channel->name) == 0;
}

kf_status kf_enter_skeleton(kf_catalogue *catalogue, const kf_skeleton *skeleton, kf_error *error) {
  if (catalogue->array_of && catalogue->layout == skeleton->layout)
    return KF_OK;
  free(catalogue->array_of);
  KF_TRY(KF_NEW(catalogue->array_of, skeleton->channel_count, error));
  catalogue->layout = skeleton->layout;
  for (int c = 0; c < skeleton->channel_count; c++) {
    int a = 0;
    while (a < catalogue->count && !has_channel(&catalogue->arrays[a], &skeleton->channels[c]))
      a++;
    if (a == catalogue->count)
      KF_TRY(add_array(catalogue, &skeleton->channels[c], error));
    catalogue->array_of[c] = a;
  }
  return KF_OK;
}

kf_status kf_check_bounded_names(const kf_catalogue *catalogue, kf_error *error) {
  for (int i = 0; i < catalogue->bounded_count; i++) {
    int a = 0;
    while (a < catalogue->count && strcmp(catalogue->arrays[a].name, catalogue->bounded[i]) != 0)
      a++;
    if (a == catalogue->count)
      return KF_FAIL(error, KF_BAD_INPUT, "The input has no floating-point array named '%s'.",
                     catalogue->bounded[i]);
  }
  return KF_OK;
}

kf_status kf_check_tolerance(double tolerance, kf_error *error) {
  if (!(tolerance >= 0 && tolerance < INFINITY))
    return KF_FAIL(error, KF_BAD_INPUT, "Tolerance must be 0 or more, not %g.", tolerance);
  return KF_OK;
}

void kf_catalogue_clear(kf_catalogue *catalogue) {
  for (kf_series_array *at = catalogue->arrays; at < catalogue->arrays + catalogue->count; at++) {
    free(at->name);
    free(at->worst);
    free(at->rms);
  }
  free(catalogue->arrays);
  free(catalogue->array_of);
  *catalogue = (kf_catalogue){0};
}
