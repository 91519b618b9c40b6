/* The steps of a series, read when they are needed and kept within a budget. */
#ifndef KF_SPLINE_SERIES_H
#define KF_SPLINE_SERIES_H

#include "base/accord.h"
#include "spline/snapshot.h"

/* Lends the skeleton, and the values of its channels, until the next read. A reader that has a
   skeleton more cheaply than its values also gives references to those alone.

   The members of a team each have a piece of every step, and read it together. So they must make
   the same calls, and all keep a step or none does. */
typedef struct {
  kf_status (*read)(void *context, int step, kf_skeleton **skeleton, const void *const **values,
                    kf_error *error);
  void *context;
  kf_status (*read_skeleton)(void *context, int step, kf_skeleton **skeleton, kf_error *error);
  kf_team team;
} kf_reader;

typedef struct kf_series kf_series;

/* The times must increase. With none, the series has one step. A team has one budget. */
kf_status kf_series_create(const double *times, int count, kf_reader reader, size_t budget,
                           kf_series **series, kf_error *error);
void kf_series_destroy(kf_series *series); /* takes null too */

const double *kf_series_times(const kf_series *series, int *count);
const kf_team *kf_series_team(const kf_series *series);

/* The step at or before a time, or the first. A time that is a step's but for rounding is moved
   onto it. */
int kf_step_at(const double *times, int count, double *time);

/* Each of these gives a reference. A step that is only glanced at lasts until the next read. */
kf_status kf_series_keep(kf_series *series, int step, kf_snapshot **snapshot, kf_error *error);
kf_status kf_series_glance(kf_series *series, int step, kf_snapshot **snapshot, kf_error *error);
kf_status kf_series_skeleton(kf_series *series, int step, kf_skeleton **skeleton, kf_error *error);

void kf_series_forget(kf_series *series, int step);

/* After a failure, which may have stopped the members of a team at different steps. */
void kf_series_forget_all(kf_series *series);

#endif
