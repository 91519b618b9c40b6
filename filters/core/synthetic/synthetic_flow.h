/* Flows with known answers, on tetrahedra that fill the box (-0.5, -0.5, -1) to (0.5, 0.5, 1). */
#ifndef KF_SYNTHETIC_SYNTHETIC_FLOW_H
#define KF_SYNTHETIC_SYNTHETIC_FLOW_H

#include "base/status.h"
#include "kernels/point.h"

typedef enum { KF_HELIX, KF_SPIRAL, KF_FIVE_STEP, KF_ABC } kf_flow_case;
typedef enum { KF_STATIC_MESH, KF_MOVING_MESH, KF_REMESHED } kf_mesh_motion;

typedef struct kf_synthetic_flow {
  kf_flow_case flow_case;
  kf_mesh_motion motion;
  int resolution; /* boxes across the short sides; each box is six tetrahedra */
  int step_count;
  double duration;
} kf_synthetic_flow;

kf_status kf_check_synthetic_flow(const kf_synthetic_flow *flow, kf_error *error);
int64_t kf_synthetic_point_count(const kf_synthetic_flow *flow);
int64_t kf_synthetic_tet_count(const kf_synthetic_flow *flow);
double kf_synthetic_time(const kf_synthetic_flow *flow, int step);

/* Three floats per point in each array. */
void kf_synthetic_points(const kf_synthetic_flow *flow, int step, float *points, float *velocities);
/* Four ids per tetrahedron, with positive volume. */
void kf_synthetic_tets(const kf_synthetic_flow *flow, int step, int32_t *connectivity);

#endif
