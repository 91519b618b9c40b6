/* Relates particles to those of another trace, or to their seeds. */
#ifndef KF_ANALYSIS_PAIRING_H
#define KF_ANALYSIS_PAIRING_H

#include "base/status.h"
#include "kernels/array.h"

/* Rows of particles, or of the vertices of their lines. Of the rows with one id, the oldest stands
   for the particle. Without ages, ids must not repeat. */
typedef struct {
  kf_array positions, ids, ages;
} kf_trace_rows;

/* Gives id << 32 | row for each particle, ascending. The caller frees them, even after a failure.
 */
kf_status kf_pick_particles(kf_trace_rows rows, uint64_t **picked, int64_t *count, kf_error *error);

typedef struct {
  int64_t pairs, unpaired;
  double mean, worst; /* distances; NaN if there are no pairs */
} kf_trace_gap;

kf_status kf_compare_traces(kf_trace_rows first, kf_trace_rows second, kf_trace_gap *gap,
                            kf_error *error);

/* Adds the values of each picked particle to its seed's `sums`, and counts it in `counts`. */
kf_status kf_add_to_seeds(const uint64_t *picked, int64_t count, kf_array seeds, kf_array values,
                          int64_t seed_count, double *sums, int32_t *counts, kf_error *error);

/* Turns the sums into means, and NaN where nothing was counted. */
void kf_average_at_seeds(int64_t seed_count, int components, const int32_t *counts, double *sums);

#endif
