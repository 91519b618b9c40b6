#ifndef KF_BASE_PROGRESS_H
#define KF_BASE_PROGRESS_H

#include "base/status.h"

/* `report` may be null. It is called on the caller's thread, and returns false to cancel. */
typedef struct {
  bool (*report)(void *context, double fraction);
  void *context;
  double before, after; /* the shares of the whole job that are not this stage's */
} kf_progress;

/* The stage from one fraction of the work to another. */
kf_progress kf_stage_of(kf_progress progress, double from, double to);

/* Fails with KF_CANCELLED if the caller says so. */
kf_status kf_report(kf_progress progress, double fraction, kf_error *error);

#endif
