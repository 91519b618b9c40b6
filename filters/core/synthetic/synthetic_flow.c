#include "synthetic/synthetic_flow.h"

#include "base/capacity.h"
#include "base/parts.h"

enum { MAX_RESOLUTION = 350, MAX_STEPS = 1000000, BYTES_PER_TET = 25 };

/* As a share of the spacing: small enough that no tetrahedron can turn inside out. */
static constexpr double JITTER = 0.12;

kf_status kf_check_synthetic_flow(const kf_synthetic_flow *flow, kf_error *error) {
  if ((unsigned)flow->flow_case > KF_ABC || (unsigned)flow->motion > KF_REMESHED)
    return KF_FAIL(error, KF_BAD_INPUT, "There is no such flow case or kind of mesh.");
  if (flow->resolution < 1 || flow->resolution > MAX_RESOLUTION)
    return KF_FAIL(error, KF_BAD_INPUT, "Resolution is %d, but must be between 1 and %d.",
                   flow->resolution, MAX_RESOLUTION);
  if (flow->step_count < 1 || flow->step_count > MAX_STEPS)
    return KF_FAIL(error, KF_BAD_INPUT, "NumberOfSteps is %d, but must be between 1 and %d.",
                   flow->step_count, MAX_STEPS);
  if (!(flow->duration > 0 && flow->duration < INFINITY))
    return KF_FAIL(error, KF_BAD_INPUT, "Duration is %g, but must be more than 0.", flow->duration);
  return kf_check_capacity((double)kf_synthetic_tet_count(flow), BYTES_PER_TET, "tetrahedra",
                           "Lower the Resolution.", error);
}

int64_t kf_synthetic_point_count(const kf_synthetic_flow *flow) {
  const int64_t n = flow->resolution;
  return (n + 1) * (n + 1) * (2 * n + 1);
}

int64_t kf_synthetic_tet_count(const kf_synthetic_flow *flow) {
  const int64_t n = flow->resolution;
  return 12 * n * n * n;
}

double kf_synthetic_time(const kf_synthetic_flow *flow, int step) {
  return flow->step_count > 1 ? flow->duration * step / (flow->step_count - 1) : 0;
}

/* Arnold-Beltrami-Childress flow with a swinging amplitude. */
static kf_point abc_velocity(kf_point p, double time) {
  const kf_point angle = kf_times(p, 2 * M_PI);
  const double a = sqrt(3) + 0.5 * sin(M_PI * time), b = sqrt(2), c = 1;
  return kf_times(kf_xyz(a * sin(angle.z) + c * cos(angle.y), b * sin(angle.x) + a * cos(angle.z),
                         c * sin(angle.y) + b * cos(angle.x)),
                  0.05);
}

static kf_point velocity_at(const kf_synthetic_flow *flow, kf_point p, double time) {
  switch (flow->flow_case) {
  case KF_HELIX:
    return kf_xyz(-p.y, p.x, 0.1);
  case KF_SPIRAL:
    return kf_xyz(-0.1 * p.x - p.y, p.x - 0.1 * p.y, 0.2 * p.z);
  case KF_FIVE_STEP: {
    /* The axial speed is linear between 0, 2, 0, -2 and 0 at the quarters of the duration. */
    const double quarters = 4 * time / flow->duration;
    return kf_xyz(-p.y, p.x, 2 * (fabs(fmod(quarters + 3, 4) - 2) - 1));
  }
  default:
    return abc_velocity(p, time);
  }
}

static double noise(uint64_t index, uint64_t seed) {
  uint64_t bits = (index + (seed << 40) + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 31) * 0xd1b54a32d192ed03U;
  return (double)((bits ^ bits >> 29) >> 11) * 0x1p-52 - 1;
}

static int mesh_seed(const kf_synthetic_flow *flow, int step) {
  return flow->motion == KF_REMESHED ? step : 0;
}

static kf_point point_at(const kf_synthetic_flow *flow, int step, int64_t id) {
  const int64_t n = flow->resolution;
  const int64_t index[3] = {id % (n + 1), id / (n + 1) % (n + 1), id / (n + 1) / (n + 1)};
  double unit[3]; /* 0 to 1 along each side */
  for (int axis = 0; axis < 3; axis++) {
    const int64_t last = axis == 2 ? 2 * n : n;
    const bool is_inner = index[axis] > 0 && index[axis] < last;
    const double jitter = noise((uint64_t)(3 * id + axis), (uint64_t)mesh_seed(flow, step));
    unit[axis] = ((double)index[axis] + (is_inner ? JITTER * jitter : 0)) / (double)last;
    if (is_inner && flow->motion == KF_MOVING_MESH)
      unit[axis] += 0.1 * sin(M_PI * unit[axis]) * sin((axis + 1) * kf_synthetic_time(flow, step));
  }
  return kf_xyz((float)(unit[0] - 0.5), (float)(unit[1] - 0.5), (float)(2 * unit[2] - 1));
}

static void store(float *values, kf_point vector) {
  values[0] = (float)vector.x;
  values[1] = (float)vector.y;
  values[2] = (float)vector.z;
}

void kf_synthetic_points(const kf_synthetic_flow *flow, int step, float *points,
                         float *velocities) {
  const int64_t count = kf_synthetic_point_count(flow);
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int64_t id = 0; id < count; id++) {
    const kf_point point = point_at(flow, step, id);
    store(points + 3 * id, point);
    store(velocities + 3 * id, velocity_at(flow, point, kf_synthetic_time(flow, step)));
  }
}

/* Each tetrahedron follows the box's edges from one end of a diagonal to the other. A remeshed
   series takes another diagonal at each step. */
void kf_synthetic_tets(const kf_synthetic_flow *flow, int step, int32_t *connectivity) {
  static const int axis_orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                        {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
  const int32_t n = flow->resolution, boxes = 2 * n * n * n;
  const int flips_x = mesh_seed(flow, step) & 1, flips_y = mesh_seed(flow, step) >> 1 & 1;
  const int32_t strides[3] = {flips_x ? -1 : 1, flips_y ? -(n + 1) : n + 1, (n + 1) * (n + 1)};
#pragma omp parallel for if (boxes > KF_WORTH_THREADS)
  for (int32_t box = 0; box < boxes; box++) {
    const int32_t first =
        box % n + flips_x + (box / n % n + flips_y) * (n + 1) + box / n / n * strides[2];
    for (int t = 0; t < 6; t++) {
      int32_t *ids = connectivity + 24 * (int64_t)box + 4 * (int64_t)t;
      const int is_mirrored = (t ^ flips_x ^ flips_y) & 1;
      ids[is_mirrored] = first;
      ids[!is_mirrored] = first + strides[axis_orders[t][0]];
      ids[2] = ids[!is_mirrored] + strides[axis_orders[t][1]];
      ids[3] = ids[2] + strides[axis_orders[t][2]];
    }
  }
}
