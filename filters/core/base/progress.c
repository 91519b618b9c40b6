#include "base/progress.h"

kf_progress kf_stage_of(kf_progress progress, double from, double to) {
  const double share = 1 - progress.before - progress.after;
  progress.before += share * from;
  progress.after += share * (1 - to);
  return progress;
}

kf_status kf_report(kf_progress progress, double fraction, kf_error *error) {
  if (progress.report &&
      !progress.report(progress.context, kf_stage_of(progress, fraction, 1).before))
    return KF_FAIL(error, KF_CANCELLED, "The work was cancelled.");
  return KF_OK;
}
