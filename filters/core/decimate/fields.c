/* Gathers the fields of all steps, and turns them into the few channels that guide the collapses.
   Many columns become few by a random projection, which keeps sums of squares on average. */
#include "base/memory.h"
#include "base/parts.h"
#include "decimate/quadric.h"

#include <float.h>
#include <limits.h>

/* Adds column `column` of `columns` to a row that may be narrower. */
static void fold(double *row, int width, int64_t column, int64_t columns, double value) {
  if (columns <= width) {
    row[column] = value;
    return;
  }
  const uint64_t signs = kf_scramble((uint64_t)column);
  const double part = value / sqrt(width);
  for (int i = 0; i < width; i++)
    row[i] += signs >> i & 1 ? part : -part;
}

static kf_status new_rows(kf_fabric *fabric, int width, double **rows, kf_error *error) {
  const int64_t count = (int64_t)fabric->vertex_count * width;
  KF_TRY(KF_FROM_POOL(&fabric->pool, *rows, count, error));
  memset(*rows, 0, sizeof **rows * (size_t)count);
  return KF_OK;
}

static kf_status start_field(kf_fabric *fabric, kf_guiding_field *field, int components,
                             kf_error *error) {
  const bool is_bounded = fabric->options.maximum_error > 0;
  const double columns = (double)components * fabric->options.step_count;
  const double width = is_bounded ? columns : kf_smaller(columns, KF_MOST_CHANNELS);
  fabric->field_bytes += (1 + is_bounded) * width * sizeof(double) * fabric->vertex_count;
  if (fabric->field_bytes > fabric->options.memory_limit || width > INT_MAX)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "The chosen arrays need over %.0f MB, and %.0f MB are to spare. Choose fewer "
                   "Arrays, or turn off WholeSeries or MaximumError.",
                   fabric->field_bytes / 1e6, fabric->options.memory_limit / 1e6);
  KF_TRY(KF_FROM_POOL(&fabric->pool, field->lowest, components, error));
  KF_TRY(KF_FROM_POOL(&fabric->pool, field->highest, components, error));
  KF_TRY(new_rows(fabric, (int)width, &field->rows, error));
  for (int i = 0; i < components; i++) {
    field->lowest[i] = INFINITY;
    field->highest[i] = -INFINITY;
  }
  field->components = components;
  field->width = (int)width;
  return KF_OK;
}

static double value_at(const kf_fabric *fabric, kf_attribute field, int32_t node, int component) {
  const int64_t components = field.values.components;
  if (!field.on_cells)
    return kf_real_at(field.values, kf_point_of_node(fabric, node) * components + component);
  const int32_t first = fabric->first_listed[node], end = fabric->first_listed[node + 1];
  double sum = 0;
  for (int32_t i = first; i < end; i++)
    sum +=
        kf_real_at(field.values,
                   kf_source_cell(fabric->mesh, fabric->listed_cells[i]) * components + component);
  return sum / (end - first);
}

/* Cells with both kinds of value stay, so that NaN neither spreads nor shrinks. */
static void lock_edge_of_gaps(kf_fabric *fabric, kf_attribute field, int component) {
  for (int32_t cell = 0; cell < fabric->cell_count; cell++) {
    const int32_t *nodes = fabric->cells[cell].vertices;
    int finite = 0;
    for (int i = 0; i < 4; i++)
      finite += isfinite(value_at(fabric, field, nodes[i], component)) != 0;
    for (int i = 0; i < 4 && finite % 4 != 0; i++)
      kf_lock(fabric, nodes[i], KF_IS_ON_SEAM);
  }
}

static void take_component(kf_fabric *fabric, kf_guiding_field *field, kf_attribute given,
                           int component) {
  const int64_t column = (int64_t)field->steps_seen * field->components + component;
  const int64_t columns = (int64_t)fabric->options.step_count * field->components;
  double low = field->lowest[component], high = field->highest[component];
  int32_t gaps = 0;
#pragma omp parallel for reduction(min : low) reduction(max : high)                                \
    reduction(+ : gaps) if (fabric->vertex_count > KF_WORTH_THREADS)
  for (int32_t node = 0; node < fabric->vertex_count; node++) {
    if (!kf_is_used(fabric, node))
      continue;
    const double value = value_at(fabric, given, node, component);
    if (!isfinite(value)) {
      gaps++;
      continue;
    }
    low = kf_smaller(value, low);
    high = kf_larger(value, high);
    fold(field->rows + (int64_t)node * field->width, field->width, column, columns, value);
  }
  field->lowest[component] = low;
  field->highest[component] = high;
  if (low <= high) {
    const double precision = given.values.type == KF_FLOAT32 ? FLT_EPSILON : 64 * DBL_EPSILON;
    field->rounding = kf_larger(field->rounding, precision * kf_larger(fabs(low), fabs(high)));
    field->scale.range = kf_larger(field->scale.range, high - low);
  }
  if (gaps > 0)
    lock_edge_of_gaps(fabric, given, component);
}

static kf_status take_field(kf_fabric *fabric, kf_guiding_field *field, const kf_named_field *given,
                            kf_error *error) {
  const kf_array values = given->attribute.values;
  const bool on_cells = given->attribute.on_cells;
  const long long needed = on_cells ? fabric->input_cell_count : fabric->vertex_count;
  if (on_cells && fabric->options.maximum_error > 0)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "MaximumError holds at points, but '%s' is a cell array. Apply Cell Data to "
                   "Point Data first.",
                   given->name);
  if (values.tuples < needed)
    return KF_FAIL(error, KF_BAD_INPUT, "'%s' has %lld values for %lld %s.", given->name,
                   (long long)values.tuples, needed, on_cells ? "cells" : "points");
  if (field->components == 0)
    KF_TRY(start_field(fabric, field, values.components, error));
  if (field->components != values.components)
    return KF_FAIL(error, KF_BAD_INPUT, "'%s' had %d components, and now has %d.", given->name,
                   field->components, values.components);
  for (int component = 0; component < values.components; component++)
    take_component(fabric, field, given->attribute, component);
  field->steps_seen++;
  return KF_OK;
}

kf_status kf_take_fields(kf_fabric *fabric, const kf_decimation_step *step, kf_error *error) {
  while (fabric->field_count < step->field_count) {
    KF_TRY(KF_GROW(fabric->fields, fabric->field_count, fabric->field_room, error));
    fabric->fields[fabric->field_count++] = (kf_guiding_field){.scale.allowed_error = INFINITY};
  }
  for (int i = 0; i < step->field_count; i++)
    if (step->fields[i].attribute.values.data)
      KF_TRY(take_field(fabric, &fabric->fields[i], &step->fields[i], error));
  return KF_OK;
}

static kf_status copy_for_vertices(kf_fabric *fabric, const double *rows, int64_t width,
                                   double **copy, kf_error *error) {
  KF_TRY(KF_FROM_POOL(&fabric->pool, *copy, kf_trial_row(fabric, fabric->thread_count) * width,
                      error));
  kf_copy(*copy, rows, sizeof *rows * (size_t)(fabric->vertex_count * width));
  return KF_OK;
}

kf_status kf_build_guides(kf_fabric *fabric, kf_error *error) {
  int64_t columns = 0, first = 0;
  for (int i = 0; i < fabric->field_count; i++) {
    kf_guiding_field *field = &fabric->fields[i];
    if (field->scale.range <= 2 * field->rounding)
      field->scale.range = 0; /* scaling a constant would magnify its rounding */
    else
      columns += field->width;
  }
  const int channels = fabric->channels = (int)kf_smaller((double)columns, KF_MOST_CHANNELS);
  KF_TRY(new_rows(fabric, channels, &fabric->sample_guides, error));
  for (int i = 0; i < fabric->field_count; i++) {
    kf_guiding_field *field = &fabric->fields[i];
    if (field->scale.range == 0)
      continue;
    if (fabric->options.maximum_error > 0) {
      field->scale.allowed_error = fabric->options.maximum_error * field->scale.range;
      KF_TRY(copy_for_vertices(fabric, field->rows, field->width, &field->vertex_rows, error));
    }
    const double unit = field->scale.range * sqrt(field->steps_seen);
#pragma omp parallel for if (fabric->vertex_count > KF_WORTH_THREADS)
    for (int64_t node = 0; node < fabric->vertex_count; node++)
      for (int j = 0; j < field->width; j++)
        fold(fabric->sample_guides + node * channels, channels, first + j, columns,
             field->rows[node * field->width + j] / unit);
    first += field->width;
  }
  return copy_for_vertices(fabric, fabric->sample_guides, channels, &fabric->guides, error);
}
