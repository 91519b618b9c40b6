/* Records the tracks of a sample of each bounded array's tuples, or of all if they fit. */
#ifndef KF_KEYFRAMES_SAMPLER_H
#define KF_KEYFRAMES_SAMPLER_H

#include "keyframes/catalogue.h"
#include "spline/kinship.h"

typedef struct {
  int channel;
  int64_t tuple;
} kf_tuple_place;

/* Tuples that an earlier sample should have had. */
enum { KF_MAX_SUSPECTS = 256 };
typedef struct {
  kf_tuple_place places[KF_MAX_SUSPECTS];
  int count;
} kf_suspects;

/* Starts zeroed, but for the first two members. */
typedef struct {
  const kf_suspects *suspects;
  size_t budget;
  bool is_partial; /* some tuple has no track */
  struct kf_pick *picks;
  int64_t pick_count;
} kf_sampler;

/* At each step with a new mesh, once it is entered in the catalogue. */
kf_status kf_pick_sample(kf_sampler *sampler, kf_catalogue *catalogue, const kf_skeleton *base,
                         kf_error *error);

/* `since_base` leads from the step where the sample was picked to this one. */
void kf_record_sample(const kf_sampler *sampler, const kf_catalogue *catalogue,
                      const kf_snapshot *base, const kf_kinship *since_base,
                      const kf_snapshot *snapshot, int step);

void kf_sampler_clear(kf_sampler *sampler);

#endif
