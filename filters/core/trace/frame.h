/* All particles at one time, in the order of their ids. */
#ifndef KF_TRACE_FRAME_H
#define KF_TRACE_FRAME_H

#include "base/array.h"
#include "base/status.h"

/* The caller may take any array, to free() it later, and leave null in its place. */
typedef struct {
  int64_t count;
  bool has_ends;     /* whether the last two arrays are used */
  double *positions; /* three per particle */
  float *velocities; /* three per particle */
  double *ages;
  int32_t *ids, *seeds, *releases;
  double *end_times;
  int32_t *end_reasons; /* a kf_fate */
} kf_particle_table;

typedef struct {
  kf_particle_table alive, ended;
  kf_array *sampled; /* on the living particles; one that the present steps lack has no data */
  int sampled_count;
} kf_frame;

void kf_frame_destroy(kf_frame *frame);

#endif
