/* The flows and tracers of the benchmarks that need no ParaView. Any failure ends the program. */
#ifndef KF_TESTING_BENCH_FLOW_H
#define KF_TESTING_BENCH_FLOW_H

#include "synthetic/synthetic_flow.h"
#include "trace/tracer.h"

enum { STEPS = 6, STEPS_PER_LEG = 10 };
static constexpr double STEP_SIZE = 0.02;

typedef struct {
  const char *name;
  kf_mesh_motion motion;
  bool has_hexahedra, turns;
} mesh_kind;

extern kf_error error;
extern bool on_cuda;

void require(bool condition);
void *allocate(int64_t count, size_t size);
kf_block make_block(const kf_synthetic_flow *source, mesh_kind kind, int step);
void free_block(kf_block block);
void supply(kf_flow *flow, int step, kf_block block);
kf_flow *make_flow(const kf_synthetic_flow *source);
kf_tracer *make_tracer(kf_flow *flow, int64_t particles);
int seek(kf_tracer *tracer, double time);

#endif
