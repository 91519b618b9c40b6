/* The places from which streaklines, timelines and streak surfaces are released. */
#ifndef KF_WEAVE_STATIONS_H
#define KF_WEAVE_STATIONS_H

#include "base/list.h"
#include "kernels/chores.h"

/* Curve c runs through the seeds that `seeds` lists from offsets[c] up to offsets[c + 1]. */
typedef struct {
  const int32_t *offsets, *seeds;
  int32_t count;
} kf_seed_curves;

typedef struct {
  kf_point position;
  double coordinate; /* the length of the curves up to here */
  int32_t seed;      /* the nearest on its curve */
  int32_t rank;      /* among the ids of one release */
  bool ends_curve;
} kf_station;

/* With no curves, each seed is a station, and they keep their order. */
kf_status kf_list_stations(const kf_seed *seeds, int32_t seed_count, const kf_seed_curves *curves,
                           kf_list *stations, kf_error *error);

/* Adds stations to the curves until none are further apart than `spacing`. */
kf_status kf_fill_in_stations(kf_list *stations, double spacing, kf_error *error);

#endif
