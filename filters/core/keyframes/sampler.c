#include "keyframes/sampler.h"

#include "base/memory.h"
#include "base/parts.h"
#include "kernels/spline.h"

#include <stdlib.h>

enum { FEWEST_TRACKS = 16 };

typedef struct kf_pick {
  kf_tuple_place place;
  int array, track;
} pick;

static int64_t tuples_of(const kf_catalogue *catalogue, const kf_skeleton *base, int array) {
  int64_t tuples = 0;
  for (int c = 0; c < base->channel_count; c++)
    tuples += catalogue->array_of[c] == array ? base->channels[c].tuples : 0;
  return tuples;
}

/* Arrays get the same share of their tuples. */
static kf_status make_tracks(const kf_sampler *sampler, kf_catalogue *catalogue,
                             const kf_skeleton *base, kf_error *error) {
  double values = 0;
  for (int c = 0; c < base->channel_count; c++)
    if (catalogue->arrays[catalogue->array_of[c]].is_bounded)
      values += (double)kf_value_count(&base->channels[c]);
  const double share = (double)sampler->budget / sizeof(float) / catalogue->step_count / values;
  for (int a = 0; a < catalogue->count; a++) {
    kf_series_array *array = &catalogue->arrays[a];
    if (!array->is_bounded || array->sample.room > sampler->suspects->count)
      continue;
    free(array->sample.values); /* this piece has had none of its tuples */
    const double tuples = (double)tuples_of(catalogue, base, a);
    const int room =
        (int)fmin(fmax(share * tuples, FEWEST_TRACKS), tuples) + sampler->suspects->count;
    array->sample = (kf_tracks){.components = array->components, .room = room};
    KF_TRY(KF_NEW_ZEROED(array->sample.values,
                         (int64_t)room * array->components * catalogue->step_count, error));
  }
  return KF_OK;
}

/* One tuple from each equal stretch, at a place that no pattern of the numbering lines up with. */
static void pick_from(kf_sampler *sampler, kf_catalogue *catalogue, const kf_skeleton *base,
                      int a) {
  kf_tracks *tracks = &catalogue->arrays[a].sample;
  const int64_t tuples = tuples_of(catalogue, base, a);
  const int64_t count = (int64_t)fmin((double)tuples, tracks->room - sampler->suspects->count);
  sampler->is_partial |= count < tuples;
  int track = 0, c = 0;
  for (int64_t first = 0; track < count; track++) {
    const int64_t begin = tuples * track / count, end = tuples * (track + 1) / count;
    const uint64_t length = end > begin ? (uint64_t)(end - begin) : 1;
    const int64_t tuple = begin + (int64_t)(((uint64_t)track * 0x9e3779b97f4a7c15U >> 33) % length);
    for (; catalogue->array_of[c] != a || tuple >= first + base->channels[c].tuples; c++)
      first += catalogue->array_of[c] == a ? base->channels[c].tuples : 0;
    sampler->picks[sampler->pick_count++] = (pick){{c, tuple - first}, a, track};
  }
  for (int i = 0; i < sampler->suspects->count; i++) {
    const kf_tuple_place place = sampler->suspects->places[i];
    if (place.channel < base->channel_count && catalogue->array_of[place.channel] == a &&
        place.tuple < base->channels[place.channel].tuples)
      sampler->picks[sampler->pick_count++] = (pick){place, a, track++};
  }
  tracks->count = track > tracks->count ? track : tracks->count;
}

kf_status kf_pick_sample(kf_sampler *sampler, kf_catalogue *catalogue, const kf_skeleton *base,
                         kf_error *error) {
  KF_TRY(make_tracks(sampler, catalogue, base, error));
  int64_t room = 0;
  for (int a = 0; a < catalogue->count; a++)
    room += catalogue->arrays[a].sample.room;
  kf_sampler_clear(sampler);
  KF_TRY(KF_NEW(sampler->picks, room, error));
  for (int a = 0; a < catalogue->count; a++)
    if (catalogue->arrays[a].is_bounded)
      pick_from(sampler, catalogue, base, a);
  return KF_OK;
}

void kf_record_sample(const kf_sampler *sampler, const kf_catalogue *catalogue,
                      const kf_snapshot *base, const kf_kinship *since_base,
                      const kf_snapshot *snapshot, int step) {
#pragma omp parallel for if (sampler->pick_count > KF_WORTH_THREADS / 4)
  for (int64_t p = 0; p < sampler->pick_count; p++) {
    const pick *at = &sampler->picks[p];
    const kf_tracks *tracks = &catalogue->arrays[at->array].sample;
    const int64_t components = tracks->components, first = at->track * components;
    const kf_kin kin = since_base->later[at->place.channel];
    const int64_t tuple = kin.channel < 0 ? -1
                          : kin.tuples    ? kin.tuples[at->place.tuple]
                                          : at->place.tuple;
    const bool is_double = base->skeleton->channels[at->place.channel].is_double;
    const void *origins = base->channels[at->place.channel].values;
    for (int64_t i = 0; i < components; i++)
      kf_tracks_at(tracks, step)[first + i] =
          tuple < 0
              ? NAN
              : (float)(kf_value_in(snapshot->channels[kin.channel].values, is_double,
                                    tuple * components + i) -
                        kf_finite_or_f64(
                            kf_value_in(origins, is_double, at->place.tuple * components + i), 0));
  }
}

void kf_sampler_clear(kf_sampler *sampler) {
  free(sampler->picks);
  sampler->picks = nullptr;
  sampler->pick_count = 0;
}
