#include "trace/options.h"

#include <math.h>

kf_trace_options kf_default_trace_options() {
  return (kf_trace_options){.integrator = KF_RK4,
                            .adaptive = true,
                            .step_size = 0.01,
                            .tolerance = 1e-6,
                            .period_count = 10,
                            .steady_duration = 1,
                            .boundaries = {.axis = {0, 0, 1}},
                            .line_tolerance = 1e-4,
                            .spacing = 0.005};
}

int kf_list_periods(const kf_boundary_options *options, kf_twist periods[KF_MAX_PERIODS]) {
  int count = 0;
  for (int i = 0; i < 3; i++)
    if (kf_length(kf_point_of(options->translations[i])) > 0)
      periods[count++] = (kf_twist){.drift = kf_point_of(options->translations[i])};
  if (options->angle != 0)
    periods[count++] = (kf_twist){
        .centre = kf_point_of(options->centre),
        .spin = kf_times(kf_unit(kf_point_of(options->axis)), options->angle * M_PI / 180)};
  return count;
}

static kf_status check_amount(const char *name, double value, bool may_be_zero, kf_error *error) {
  if (isfinite(value) && (value > 0 || (may_be_zero && value == 0)))
    return KF_OK;
  return KF_FAIL(error, KF_BAD_INPUT, "%s is %g, but must be %s.", name, value,
                 may_be_zero ? "0 or more" : "more than 0");
}

static kf_status check_boxes(const char *name, const kf_box_list *boxes, kf_error *error) {
  if (boxes->count > KF_MAX_BOXES)
    return KF_FAIL(error, KF_BAD_INPUT, "%s has %d boxes; the limit is %d.", name, boxes->count,
                   KF_MAX_BOXES);
  for (int b = 0; b < boxes->count; b++)
    for (int low = 0; low < 6; low += 2)
      if (!(boxes->bounds[b][low] <= boxes->bounds[b][low + 1]))
        return KF_FAIL(error, KF_BAD_INPUT,
                       "Box %d of %s must give the lowest and highest x, then y, then z.", b, name);
  return KF_OK;
}

static kf_status check_boundaries(const kf_boundary_options *options, kf_error *error) {
  KF_TRY(check_boxes("WallBoxes", &options->walls, error));
  KF_TRY(check_boxes("OpeningBoxes", &options->openings, error));
  double sum = 0, axis = 0;
  for (int i = 0; i < 3; i++) {
    axis += fabs(options->axis[i]);
    sum += options->centre[i] + options->translations[0][i] + options->translations[1][i] +
           options->translations[2][i];
  }
  if (!isfinite(sum + axis))
    return KF_FAIL(error, KF_BAD_INPUT, "A periodic translation, axis or centre is not finite.");
  if (!(fabs(options->angle) <= 180) || (options->angle != 0 && axis == 0))
    return KF_FAIL(
        error, KF_BAD_INPUT,
        "PeriodicAngle must be within 180 degrees, about a PeriodicAxis that is not zero.");
  return KF_OK;
}

static kf_status check_lines(const kf_trace_options *options, kf_error *error) {
  if ((unsigned)options->type > KF_STREAK_SURFACE)
    return KF_FAIL(error, KF_BAD_INPUT, "There is no trace type %d.", (int)options->type);
  if (!(options->line_tolerance >= 1e-7 && options->line_tolerance <= 1))
    return KF_FAIL(error, KF_BAD_INPUT, "LineTolerance is %g, but must be between 1e-7 and 1.",
                   options->line_tolerance);
  if (options->spacing != 0 && !(options->spacing >= 1e-5 && options->spacing <= 1))
    return KF_FAIL(error, KF_BAD_INPUT, "Spacing is %g, but must be 0, or between 1e-5 and 1.",
                   options->spacing);
  KF_TRY(check_amount("TailDuration", options->tail_duration, true, error));
  return check_amount("MaximumLength", options->maximum_length, true, error);
}

kf_status kf_check_trace_options(const kf_trace_options *options, kf_error *error) {
  if ((unsigned)options->integrator > KF_DOPRI5)
    return KF_FAIL(error, KF_BAD_INPUT, "There is no integrator %d.", (int)options->integrator);
  if (options->adaptive && !(options->tolerance >= 1e-12 && options->tolerance <= 1))
    return KF_FAIL(error, KF_BAD_INPUT, "Tolerance is %g, but must be between 1e-12 and 1.",
                   options->tolerance);
  if (!options->adaptive)
    KF_TRY(check_amount("StepSize", options->step_size, false, error));
  if (options->use_start_time && !isfinite(options->start_time))
    return KF_FAIL(error, KF_BAD_INPUT, "StartTime is not a finite number.");
  KF_TRY(check_lines(options, error));
  KF_TRY(check_boundaries(&options->boundaries, error));
  KF_TRY(check_amount("ReleaseInterval", options->release_interval, true, error));
  KF_TRY(check_amount("Period", options->period, true, error));
  KF_TRY(check_amount("NumberOfPeriods", options->period_count, true, error));
  KF_TRY(check_amount("SteadyDuration", options->steady_duration, false, error));
  KF_TRY(check_amount("MaximumAge", options->maximum_age, true, error));
  return check_amount("MaximumParticles", (double)options->maximum_particles, true, error);
}
