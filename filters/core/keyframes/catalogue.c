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

static kf_status find_array(kf_catalogue *catalogue, const kf_channel *channel, int *a,
                            kf_error *error) {
  *a = 0;
  while (*a < catalogue->count && !has_channel(&catalogue->arrays[*a], channel))
    ++*a;
  return *a == catalogue->count ? add_array(catalogue, channel, error) : KF_OK;
}

kf_status kf_enter_skeleton(kf_catalogue *catalogue, const kf_skeleton *skeleton, kf_error *error) {
  if (catalogue->array_of && catalogue->layout == skeleton->layout)
    return KF_OK;
  free(catalogue->array_of);
  KF_TRY(KF_NEW(catalogue->array_of, skeleton->channel_count, error));
  catalogue->layout = skeleton->layout;
  for (int c = 0; c < skeleton->channel_count; c++)
    KF_TRY(find_array(catalogue, &skeleton->channels[c], &catalogue->array_of[c], error));
  return KF_OK;
}

/* Each array is its site and components, and then its name. */
static kf_status announce(const kf_catalogue *own, const kf_team *team, kf_mail *mail,
                          kf_error *error) {
  KF_TRY(kf_start_mail(mail, team, 1, error));
  for (int rank = 0; rank < team->size; rank++) {
    for (const kf_series_array *at = own->arrays; at < own->arrays + own->count; at++) {
      const int shape[2] = {(int)at->site, at->components};
      KF_TRY(kf_post(mail, rank, shape, sizeof shape, error));
      KF_TRY(kf_post(mail, rank, at->name, (int64_t)strlen(at->name) + 1, error));
    }
  }
  return kf_deliver(mail, team, error);
}

static kf_status add_announced(kf_catalogue *catalogue, const kf_list *bytes, kf_error *error) {
  for (int64_t at = 0; at < bytes->count;) {
    int shape[2], a;
    memcpy(shape, kf_item(bytes, at), sizeof shape);
    const kf_channel channel = {.name = kf_item(bytes, at + (int64_t)sizeof shape),
                                .site = (kf_site)shape[0],
                                .components = shape[1]};
    KF_TRY(find_array(catalogue, &channel, &a, error));
    at += (int64_t)(sizeof shape + strlen(channel.name) + 1);
  }
  return KF_OK;
}

static kf_status add_arrays_of_team(kf_catalogue *catalogue, const kf_team *team,
                                    const kf_skeleton *skeleton, kf_error *error) {
  kf_catalogue own = {};
  kf_mail mail = {};
  kf_status status = kf_enter_skeleton(&own, skeleton, error);
  if (status == KF_OK)
    status = announce(&own, team, &mail, error);
  for (int rank = 0; rank < team->size && status == KF_OK; rank++)
    status = add_announced(catalogue, &mail.incoming[rank], error);
  kf_free_mail(&mail);
  kf_catalogue_clear(&own);
  return status;
}

kf_status kf_enter_together(kf_catalogue *catalogue, const kf_team *team,
                            const kf_skeleton *skeleton, kf_error *error) {
  if (team->size > 1)
    KF_TRY(add_arrays_of_team(catalogue, team, skeleton, error));
  return kf_enter_skeleton(catalogue, skeleton, error);
}

kf_status kf_share_changes(kf_catalogue *catalogue, const kf_team *team, kf_error *error) {
  for (int a = 0; a < catalogue->count; a++)
    KF_TRY(kf_combine(team, KF_LARGEST, &catalogue->arrays[a].largest_change, 1, error));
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
  *catalogue = (kf_catalogue){};
}
