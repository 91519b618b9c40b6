#include "base/memory.h"
#include "decimate/fabric.h"

#include <stdlib.h>

struct kf_decimator {
  kf_fabric fabric;
  int steps_shown;
};

kf_decimate_options kf_default_decimate_options() {
  return (kf_decimate_options){.target_reduction = 0.5,
                               .boundary_tolerance = 1e-3,
                               .feature_angle = 30,
                               .minimum_quality = 0.05,
                               .fits_input = true,
                               .step_count = 1,
                               .memory_limit = INFINITY};
}

static kf_status check_options(const kf_decimate_options *options, kf_error *error) {
  const struct {
    const char *name;
    double value, low, high;
  } ranges[] = {{"TargetReduction", options->target_reduction, 0, 1},
                {"MaximumError", options->maximum_error, 0, 1},
                {"BoundaryTolerance", options->boundary_tolerance, 0, 1},
                {"FeatureAngle", options->feature_angle, 1, 90},
                {"MinimumQuality", options->minimum_quality, 0.001, 1}};
  for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
    if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
      return KF_FAIL(error, KF_BAD_INPUT, "%s must be from %g to %g, not %g.", ranges[i].name,
                     ranges[i].low, ranges[i].high, ranges[i].value);
  return KF_OK;
}

kf_status kf_decimator_create(const kf_input *input, const kf_decimate_options *options,
                              kf_decimator **decimator, kf_error *error) {
  *decimator = nullptr;
  KF_TRY(check_options(options, error));
  kf_decimator *made;
  KF_TRY(KF_NEW(made, 1, error));
  *made = (kf_decimator){.fabric = {.options = *options}};
  kf_status status = kf_start_fabric(&made->fabric, input, error);
  if (status == KF_OK)
    status = kf_lock_seams(&made->fabric, input, error);
  if (status == KF_OK)
    *decimator = made;
  else
    kf_decimator_destroy(made);
  return status;
}

kf_status kf_decimator_show(kf_decimator *decimator, const kf_decimation_step *step,
                            kf_error *error) {
  if (++decimator->steps_shown > decimator->fabric.options.step_count)
    return KF_FAIL(error, KF_BAD_INPUT, "There are more steps than were announced.");
  KF_TRY(kf_take_marks(&decimator->fabric, step, error));
  return kf_take_fields(&decimator->fabric, step, error);
}

bool kf_decimator_extremes(const kf_decimator *decimator, int field, int component,
                           double extremes[2]) {
  const kf_guiding_field *at = &decimator->fabric.fields[field];
  if (component >= at->components)
    return false;
  extremes[0] = at->lowest[component];
  extremes[1] = at->highest[component];
  return true;
}

void kf_decimator_widen(kf_decimator *decimator, int field, int component,
                        const double extremes[2]) {
  kf_guiding_field *at = &decimator->fabric.fields[field];
  if (component >= at->components)
    return;
  at->lowest[component] = kf_smaller(extremes[0], at->lowest[component]);
  at->highest[component] = kf_larger(extremes[1], at->highest[component]);
  at->scale.range = kf_larger(at->highest[component] - at->lowest[component], at->scale.range);
}

kf_status kf_decimator_finish(kf_decimator *decimator, kf_progress progress, kf_coarse **coarse,
                              kf_error *error) {
  kf_fabric *fabric = &decimator->fabric;
  *coarse = nullptr;
  KF_TRY(kf_build_guides(fabric, error));
  KF_TRY(kf_find_regions(fabric, error));
  KF_TRY(kf_report(progress, 0.05, error));
  KF_TRY(kf_build_quadrics(fabric, error));
  KF_TRY(kf_collapse_edges(fabric, kf_stage_of(progress, 0.1, 0.95), error));
  kf_coarse *made;
  KF_TRY(KF_NEW_ZEROED(made, 1, error));
  const kf_status status = kf_extract_coarse(fabric, made, error);
  if (status == KF_OK)
    *coarse = made;
  else
    kf_coarse_destroy(made);
  return status;
}

void kf_decimator_destroy(kf_decimator *decimator) {
  if (!decimator)
    return;
  kf_mesh_release(decimator->fabric.mesh);
  kf_pool_free(&decimator->fabric.pool);
  free(decimator->fabric.fields);
  free(decimator);
}
