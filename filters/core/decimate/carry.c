/* Gives the coarse points their values, and measures the errors of those. */
#include "base/parts.h"
#include "decimate/coarse.h"

/* Holds a value near its blend where few samples have a say. */
static constexpr double STIFFNESS = 0.05;
/* Chords fall short of a curved field, so the best values lie a little beyond it. */
static constexpr double OVERSHOOT = 0.25;
enum { SWEEPS = 5 };

static double sample_value(const kf_coarse *coarse, kf_array values, int32_t sample,
                           int component) {
  return kf_real_at(values, (int64_t)coarse->sample_points[sample] * values.components + component);
}

static void store(kf_array array, int64_t index, double value) {
  if (array.type == KF_FLOAT32)
    ((float *)array.data)[index] = (float)value;
  else
    ((double *)array.data)[index] = value;
}

/* Relative to the first share, so that a constant stays exactly what it is. */
static double blend(const kf_coarse *coarse, kf_array values, int32_t point, int component) {
  const kf_share *share = coarse->blends.entries + coarse->blends.first[point];
  const kf_share *end = coarse->blends.entries + coarse->blends.first[point + 1];
  const double base = sample_value(coarse, values, share->index, component);
  double sum = 0;
  while (++share < end && isfinite(base))
    sum += share->weight * (sample_value(coarse, values, share->index, component) - base);
  return base + sum;
}

/* The coarse field at a sample, less the sample's own value. */
static double difference_at(const kf_coarse *coarse, kf_array values, kf_array carried,
                            int32_t sample, int component) {
  const kf_location *location = &coarse->locations[sample];
  const double exact = sample_value(coarse, values, sample, component);
  double sum = 0;
  for (int i = 0; i < 4; i++)
    sum += location->weights[i] *
           (kf_real_at(carried, (int64_t)location->corners[i] * values.components + component) -
            exact);
  return sum;
}

static double importance(const kf_coarse *coarse, int32_t sample) {
  return (double)coarse->sample_weights[sample] * coarse->sample_weights[sample];
}

typedef struct {
  double start, change, lowest, highest, inverse_mass;
} fitted_value;

/* A value stays near those of the samples around it, and within `limits`. */
static fitted_value start_fit(const kf_coarse *coarse, kf_array values, const double *differences,
                              int32_t point, int component, double start, const double limits[2]) {
  fitted_value value = {.start = start};
  double mass = STIFFNESS, sum = 0;
  for (int32_t i = coarse->supports.first[point]; i < coarse->supports.first[point + 1]; i++) {
    const kf_share share = coarse->supports.entries[i];
    const double offset = sample_value(coarse, values, share.index, component) - start;
    value.lowest = kf_smaller(offset, value.lowest);
    value.highest = kf_larger(offset, value.highest);
    mass += share.weight * share.weight * importance(coarse, share.index);
    sum += differences[share.index];
  }
  value.inverse_mass = isfinite(sum) && value.lowest < value.highest ? 1 / mass : 0;
  const double margin = OVERSHOOT * (value.highest - value.lowest);
  value.lowest = kf_larger(value.lowest - margin, limits[0] - start);
  value.highest = kf_smaller(value.highest + margin, limits[1] - start);
  return value;
}

/* One step of Gauss-Seidel on the least-squares problem. */
static void relax(const kf_coarse *coarse, int32_t point, fitted_value *value,
                  double *differences) {
  const kf_share *first = coarse->supports.entries + coarse->supports.first[point];
  const kf_share *end = coarse->supports.entries + coarse->supports.first[point + 1];
  double slope = STIFFNESS * value->change;
  for (const kf_share *share = first; share < end; share++)
    slope += share->weight * differences[share->index] * importance(coarse, share->index);
  const double change =
      kf_clamp(value->change - slope * value->inverse_mass, value->lowest, value->highest);
  for (const kf_share *share = first; share < end; share++)
    differences[share->index] += share->weight * (change - value->change);
  value->change = change;
}

static void fit(const kf_coarse *coarse, kf_array values, kf_array carried, int component,
                fitted_value *fitted, double *differences) {
  double limits[2] = {INFINITY, -INFINITY}; /* so that, say, a density stays positive */
  for (int32_t sample = 0; sample < coarse->sample_count; sample++) {
    differences[sample] = difference_at(coarse, values, carried, sample, component);
    limits[0] = kf_smaller(sample_value(coarse, values, sample, component), limits[0]);
    limits[1] = kf_larger(sample_value(coarse, values, sample, component), limits[1]);
  }
  for (int32_t point = 0; point < coarse->point_count; point++)
    fitted[point] =
        start_fit(coarse, values, differences, point, component,
                  kf_real_at(carried, (int64_t)point * values.components + component), limits);
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    for (int32_t point = 0; point < coarse->point_count; point++)
      if (fitted[point].inverse_mass > 0)
        relax(coarse, point, &fitted[point], differences);
  for (int32_t point = 0; point < coarse->point_count; point++)
    store(carried, (int64_t)point * values.components + component,
          fitted[point].inverse_mass > 0
              ? kf_clamp(fitted[point].start + fitted[point].change, limits[0], limits[1])
              : fitted[point].start);
}

static double squared_error_at(const kf_coarse *coarse, kf_array values, kf_array carried,
                               int32_t sample) {
  double sum = 0;
  for (int component = 0; component < values.components; component++) {
    const double difference = difference_at(coarse, values, carried, sample, component);
    sum += difference * difference;
  }
  return sum;
}

static void store_blend(const kf_coarse *coarse, kf_array values, kf_array carried, int32_t point) {
  for (int component = 0; component < values.components; component++)
    store(carried, (int64_t)point * values.components + component,
          blend(coarse, values, point, component));
}

/* The collapses were checked with blended values, so going back to those restores the bound. */
static void enforce_bound(const kf_coarse *coarse, kf_array values, kf_array carried,
                          double allowed, bool *is_blend) {
  memset(is_blend, 0, (size_t)coarse->point_count);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int32_t sample = 0; sample < coarse->sample_count; sample++) {
      const double own = allowed / kf_larger(coarse->sample_weights[sample], 1);
      if (!(squared_error_at(coarse, values, carried, sample) > own * own))
        continue;
      for (int i = 0; i < 4; i++) {
        const int32_t point = coarse->locations[sample].corners[i];
        has_changed |= !is_blend[point];
        is_blend[point] = true;
        store_blend(coarse, values, carried, point);
      }
    }
  }
}

static kf_status fit_all(const kf_coarse *coarse, kf_array values, kf_array carried, double allowed,
                         kf_pool *pool, kf_error *error) {
  const int threads = (int)kf_smaller(kf_part_count(coarse->sample_count), values.components);
  fitted_value *fitted;
  double *differences;
  bool *is_blend;
  KF_TRY(KF_FROM_POOL(pool, fitted, (int64_t)threads * coarse->point_count, error));
  KF_TRY(KF_FROM_POOL(pool, differences, (int64_t)threads * coarse->sample_count, error));
  KF_TRY(KF_FROM_POOL(pool, is_blend, coarse->point_count, error));
#pragma omp parallel for num_threads(threads)
  for (int component = 0; component < values.components; component++)
    fit(coarse, values, carried, component,
        fitted + (int64_t)omp_get_thread_num() * coarse->point_count,
        differences + (int64_t)omp_get_thread_num() * coarse->sample_count);
  if (allowed < INFINITY)
    enforce_bound(coarse, values, carried, allowed, is_blend);
  return KF_OK;
}

kf_status kf_carry_values(const kf_coarse *coarse, kf_array values, int field, void *carried,
                          kf_error *error) {
  const kf_array result = {carried, values.type, values.components, coarse->point_count};
#pragma omp parallel for if (coarse->point_count > KF_WORTH_THREADS)
  for (int32_t point = 0; point < coarse->point_count; point++)
    store_blend(coarse, values, result, point);
  if (coarse->supports.first[coarse->point_count] == 0)
    return KF_OK;
  kf_pool pool = {};
  const double allowed = field < 0 ? INFINITY : coarse->scales[field].allowed_error;
  const kf_status status = fit_all(coarse, values, result, allowed, &pool, error);
  kf_pool_free(&pool);
  return status;
}

typedef struct {
  double squares, worst, magnitudes, angles;
  double count, directions;
} error_sums;

static void add_direction(const kf_coarse *coarse, kf_array values, kf_array carried,
                          int32_t sample, error_sums *sums) {
  double exact[3] = {}, found[3] = {};
  for (int i = 0; i < values.components; i++) {
    exact[i] = sample_value(coarse, values, sample, i);
    found[i] = exact[i] + difference_at(coarse, values, carried, sample, i);
  }
  const kf_point a = kf_xyz(exact[0], exact[1], exact[2]), b = kf_xyz(found[0], found[1], found[2]);
  const double longer = kf_length(b) - kf_length(a);
  sums->magnitudes += longer * longer;
  if (kf_square(a) > 0 && kf_square(b) > 0) {
    const double angle = atan2(kf_length(kf_cross(a, b)), kf_dot(a, b));
    sums->angles += angle * angle;
    sums->directions++;
  }
}

kf_field_errors kf_measure_errors(const kf_coarse *coarse, kf_array values, const void *carried,
                                  double *by_sample) {
  const kf_array result = {carried, values.type, values.components, coarse->point_count};
  error_sums parts[KF_MAX_PARTS], all = {}; /* always as many, so that they add up alike */
#pragma omp parallel for if (coarse->sample_count > KF_WORTH_THREADS)
  for (int part = 0; part < KF_MAX_PARTS; part++) {
    const kf_range range = kf_part(coarse->sample_count, KF_MAX_PARTS, part);
    error_sums sums = {};
    for (int32_t sample = (int32_t)range.begin; sample < range.end; sample++) {
      const double squared = squared_error_at(coarse, values, result, sample);
      if (by_sample)
        by_sample[sample] = sqrt(squared);
      if (!isfinite(squared))
        continue;
      sums.squares += squared;
      sums.worst = kf_larger(squared, sums.worst);
      sums.count++;
      if (values.components == 2 || values.components == 3)
        add_direction(coarse, values, result, sample, &sums);
    }
    parts[part] = sums;
  }
  for (const error_sums *part = parts; part < parts + KF_MAX_PARTS; part++)
    all = (error_sums){all.squares + part->squares,       kf_larger(all.worst, part->worst),
                       all.magnitudes + part->magnitudes, all.angles + part->angles,
                       all.count + part->count,           all.directions + part->directions};
  const double count = kf_larger(all.count, 1);
  return (kf_field_errors){sqrt(all.squares / count),
                           sqrt(all.worst),
                           sqrt(all.magnitudes / count),
                           sqrt(all.angles / kf_larger(all.directions, 1)) * 180 / M_PI,
                           all.count,
                           all.directions};
}

static double join_rms(double a, double a_count, double b, double b_count) {
  return sqrt((a * a * a_count + b * b * b_count) / kf_larger(a_count + b_count, 1));
}

kf_field_errors kf_join_errors(kf_field_errors a, kf_field_errors b) {
  return (kf_field_errors){join_rms(a.rms, a.samples, b.rms, b.samples),
                           kf_larger(a.worst, b.worst),
                           join_rms(a.rms_of_magnitude, a.samples, b.rms_of_magnitude, b.samples),
                           join_rms(a.rms_degrees, a.directions, b.rms_degrees, b.directions),
                           a.samples + b.samples,
                           a.directions + b.directions};
}
