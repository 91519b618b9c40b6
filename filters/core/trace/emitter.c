#include "trace/emitter.h"

#include "base/capacity.h"
#include "base/parts.h"
#include "kernels/twist.h"

enum { BYTES_PER_PARTICLE = 200 }; /* with its seed and its output */

kf_status kf_check_emitter(const kf_emitter *emitter, kf_error *error) {
  if (emitter->shape < KF_SPHERE || emitter->shape > KF_PLANE)
    return KF_FAIL(error, KF_BAD_INPUT, "There are no seeds: choose a SeedSource or an Emitter.");
  if (emitter->count < 1 || emitter->count > KF_MAX_EMITTED)
    return KF_FAIL(error, KF_BAD_INPUT, "An emitter's Count must be from 1 to %d.", KF_MAX_EMITTED);
  if (!kf_is_finite(kf_point_of(emitter->first)) || !kf_is_finite(kf_point_of(emitter->second)) ||
      !kf_is_finite(kf_point_of(emitter->third)))
    return KF_FAIL(error, KF_BAD_INPUT, "An emitter's place and size must be finite numbers.");
  if (emitter->shape == KF_PLANE && !(kf_length(kf_point_of(emitter->second)) > 0))
    return KF_FAIL(error, KF_BAD_INPUT, "A plane emitter's Normal must not be zero.");
  return kf_check_capacity(emitter->count, BYTES_PER_PARTICLE, "particles",
                           "Lower the emitter's Count.", error);
}

/* A rank-1 lattice in the unit cube, with steps from the plastic number. */
static kf_point spread(int index, int count) {
  const double y = 0.5 + index * 0.7548776662466927, z = 0.5 + index * 0.5698402909980532;
  return kf_xyz((index + 0.5) / count, y - floor(y), z - floor(z));
}

static kf_point turned(kf_point vector, kf_point axis, double degrees) {
  const kf_twist twist = {.spin = kf_times(axis, remainder(degrees, 360) * M_PI / 180)};
  const kf_placement placement = kf_placement_at(&twist, 1);
  return kf_turn(&placement, vector);
}

void kf_emitter_edges(const kf_emitter *emitter, kf_point edges[3]) {
  const kf_point axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const double *angles = emitter->second;
  for (int i = 0; i < 3 && emitter->shape == KF_BOX; i++)
    edges[i] = turned(turned(turned(kf_times(axes[i], emitter->third[i]), axes[1], angles[1]),
                             axes[0], angles[0]),
                      axes[2], angles[2]);
  if (emitter->shape != KF_PLANE)
    return;
  const kf_point normal = kf_unit(kf_point_of(emitter->second));
  edges[0] =
      kf_times(kf_unit(kf_cross(normal, axes[fabs(normal.z) < 0.9 ? 2 : 0])), emitter->third[0]);
  edges[1] = kf_cross(normal, edges[0]);
}

static kf_point offset_of(const kf_emitter *emitter, const kf_point edges[3], int index) {
  const kf_point u = spread(index, emitter->count);
  if (emitter->shape == KF_LINE)
    return kf_times(kf_minus(kf_point_of(emitter->second), kf_point_of(emitter->first)),
                    emitter->count > 1 ? index / (emitter->count - 1.0) : 0.5);
  if (emitter->shape == KF_BOX)
    return kf_along(kf_along(kf_times(edges[0], u.x), edges[1], u.y), edges[2], u.z);
  if (emitter->shape == KF_PLANE)
    return kf_along(kf_times(edges[0], u.x - 0.5), edges[1], u.y - 0.5);
  const double height = 2 * u.y - 1, around = sqrt(1 - height * height);
  return kf_times(kf_xyz(around * cos(2 * M_PI * u.z), around * sin(2 * M_PI * u.z), height),
                  emitter->second[0] * cbrt(u.x));
}

void kf_emit(const kf_emitter *emitter, kf_point *seeds) {
  kf_point edges[3] = {{}};
  kf_emitter_edges(emitter, edges);
#pragma omp parallel for if (emitter->count > KF_WORTH_THREADS)
  for (int i = 0; i < emitter->count; i++)
    seeds[i] = kf_plus(kf_point_of(emitter->first), offset_of(emitter, edges, i));
}

void kf_squeeze_seeds(const double bounds[6], kf_point *seeds, int64_t count) {
  double *values = (double *)seeds;
  for (int64_t axis = 0; axis < 3; axis++) {
    const double *sides = bounds + 2 * axis;
    double low = INFINITY, high = -INFINITY;
    for (int64_t i = axis; i < 3 * count; i += 3) {
      low = kf_smaller(values[i], low);
      high = kf_larger(values[i], high);
    }
    for (int64_t i = axis; i < 3 * count && low < sides[0] && high > sides[1]; i += 3)
      values[i] = sides[0] + (sides[1] - sides[0]) * (values[i] - low) / (high - low);
  }
}
