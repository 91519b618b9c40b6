/* The arrays of a series. An array is the channels with one name, through all pieces and steps. */
#ifndef KF_KEYFRAMES_CATALOGUE_H
#define KF_KEYFRAMES_CATALOGUE_H

#include "base/accord.h"
#include "keyframes/tracks.h"
#include "spline/snapshot.h"

typedef struct {
  char *name;
  kf_site site;
  int components;
  bool is_bounded;
  double largest_change;
  kf_tracks sample;   /* of a bounded array; the scan owns it */
  float *worst, *rms; /* by step: the spline's errors, as shares of the largest change */
} kf_series_array;

/* Starts zeroed, but for the first three members. */
typedef struct {
  int step_count;
  const char *const *bounded; /* with none, all are */
  int bounded_count;
  kf_series_array *arrays;
  int count, room;
  int *array_of; /* by channel of the skeleton that was entered last */
  uint64_t layout;
} kf_catalogue;

kf_status kf_enter_skeleton(kf_catalogue *catalogue, const kf_skeleton *skeleton, kf_error *error);

/* The same for a team, whose members then list the same arrays in the same order. */
kf_status kf_enter_together(kf_catalogue *catalogue, const kf_team *team,
                            const kf_skeleton *skeleton, kf_error *error);
kf_status kf_share_changes(kf_catalogue *catalogue, const kf_team *team, kf_error *error);

/* Fails if a bounded name is no array's. */
kf_status kf_check_bounded_names(const kf_catalogue *catalogue, kf_error *error);

/* A tolerance is a share of each array's largest change. */
kf_status kf_check_tolerance(double tolerance, kf_error *error);

void kf_catalogue_clear(kf_catalogue *catalogue);

#endif
