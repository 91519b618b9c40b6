/* Turns a series into the records of a model file, in one pass and a few probes. */
#ifndef KF_MODEL_WRITER_H
#define KF_MODEL_WRITER_H

#include "base/progress.h"
#include "model/records.h"
#include "spline/kinship.h"
#include "spline/series.h"

typedef struct {
  double tolerance; /* as a share of each array's largest change */
  /* For the steps that wait to be coded. A series under the second is coded all at once. */
  size_t window_bytes, small_series_bytes;
} kf_write_options;

kf_write_options kf_default_write_options();

typedef struct {
  kf_act_shape shape;
  const int *landmarks; /* ascending steps of the act: its first, and those with an extreme value */
  int landmark_count;
  const bool *moves; /* by channel */
} kf_act_summary;

/* For each act it gets every step's skeleton and the records, each in order, and then the summary.
   The kinship leads from the act's first step, and is null there. */
typedef struct {
  kf_status (*put_skeleton)(void *context, kf_skeleton *skeleton, const kf_kinship *kinship,
                            kf_error *error);
  kf_status (*put_record)(void *context, kf_span record, kf_error *error);
  kf_status (*end_act)(void *context, const kf_act_summary *act, kf_error *error);
  void *context;
} kf_model_sink;

/* The records do not depend on the number of threads. If a team shares the series, each member
   codes its piece. They have the same acts and windows, and the bound is that of all pieces. */
kf_status kf_write_model(kf_series *series, const kf_write_options *options, kf_model_sink sink,
                         kf_progress progress, kf_error *error);

#endif
