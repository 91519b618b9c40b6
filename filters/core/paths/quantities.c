#include "paths/quantities.h"

#include "base/memory.h"

static void add(kf_quantities *quantities, bool is_wanted, kf_quantity_kind kind, int components,
                int subject) {
  if (is_wanted)
    quantities->list[quantities->count++] =
        (kf_quantity){.kind = kind, .subject = subject, .components = components};
}

static kf_status lay_out(kf_quantities *quantities, kf_error *error) {
  int64_t width = 0;
  for (int i = 0; i < quantities->count; i++)
    width += quantities->list[i].components;
  if (width > KF_MAX_VALUES)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "The arrays along the paths have %lld components in all; the limit is %d.",
                   (long long)width, KF_MAX_VALUES);
  quantities->width = 0;
  for (int i = 0; i < quantities->count; i++) {
    quantities->list[i].offset = quantities->width;
    quantities->width += quantities->list[i].components;
    if (i < quantities->local_count)
      quantities->local_width = quantities->width;
  }
  return KF_OK;
}

kf_status kf_list_quantities(const kf_measure_options *options, kf_quantities *quantities,
                             kf_error *error) {
  const int arrays = options->sampled_count + options->integrated_count;
  *quantities = (kf_quantities){};
  KF_TRY(KF_NEW(quantities->list, 3 * (int64_t)arrays + 7, error));
  for (int i = 0; i < arrays; i++)
    add(quantities, true, KF_SAMPLED, 0, i);
  add(quantities, options->speed, KF_SPEED, 1, 0);
  add(quantities, options->vorticity, KF_VORTICITY, 3, 0);
  add(quantities, options->shear, KF_SHEAR_RATE, 1, 0);
  quantities->local_count = quantities->count;
  add(quantities, options->path_length, KF_PATH_LENGTH, 1, 0);
  add(quantities, options->residence_time, KF_RESIDENCE_TIME, 1, 0);
  for (int i = options->sampled_count; i < quantities->local_count; i++) {
    const bool is_integrated = i < arrays || quantities->list[i].kind == KF_SHEAR_RATE;
    add(quantities, is_integrated, KF_INTEGRAL, 1, i);
    add(quantities, is_integrated, KF_MAXIMUM, 1, i);
  }
  return lay_out(quantities, error);
}

kf_status kf_learn_shapes(kf_quantities *quantities, const kf_team *team, kf_step *const steps[2],
                          int64_t leg, bool *has_changed, kf_error *error) {
  *has_changed = false;
  for (int i = 0; i < quantities->count && quantities->list[i].kind == KF_SAMPLED; i++) {
    kf_quantity *quantity = &quantities->list[i];
    if (quantity->components > 0)
      continue;
    if (i >= steps[0]->sampled_count)
      return KF_FAIL(error, KF_BAD_INPUT, "The flow has fewer sampled arrays than the options.");
    const kf_array array = steps[!steps[0]->sampled[i].values.data]->sampled[i].values;
    double shape[2] = {array.data ? array.components : 0, array.data && kf_holds_integers(array)};
    KF_TRY(kf_combine(team, KF_LARGEST, shape, 2, error));
    quantity->components = (int)shape[0];
    quantity->is_label = shape[1] > 0;
    quantity->first_leg = leg;
    *has_changed |= shape[0] > 0;
  }
  return lay_out(quantities, error);
}

void kf_clear_values(const kf_quantities *quantities, kf_value *values) {
  for (const kf_quantity *at = quantities->list; at < quantities->list + quantities->count; at++)
    for (int i = at->offset; i < at->offset + at->components; i++)
      values[i] =
          at->is_label ? (kf_value){.label = 0}
          : at->kind == KF_PATH_LENGTH || at->kind == KF_RESIDENCE_TIME || at->kind == KF_INTEGRAL
              ? (kf_value){}
              : (kf_value){NAN};
}

void kf_blend_values(const kf_quantities *quantities, const kf_value *from, const kf_value *to,
                     double share, kf_value *result) {
  for (const kf_quantity *at = quantities->list; at < quantities->list + quantities->count; at++)
    for (int i = at->offset; i < at->offset + at->components; i++)
      result[i] = at->is_label || share == 0 || share == 1
                      ? (share < 0.5 ? from : to)[i]
                      : (kf_value){from[i].real + (to[i].real - from[i].real) * share};
}

double kf_size_of(const kf_quantity *quantity, const kf_value *values) {
  double value = NAN, squares = 0;
  for (int i = quantity->offset; i < quantity->offset + quantity->components; i++) {
    value = quantity->is_label ? (double)values[i].label : values[i].real;
    squares += value * value;
  }
  return quantity->components > 1 ? sqrt(squares) : value;
}
