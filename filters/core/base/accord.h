/* What the members of a team settle among themselves. For a single process, nothing changes. */
#ifndef KF_BASE_ACCORD_H
#define KF_BASE_ACCORD_H

#include "base/team.h"

kf_status kf_holds_for_any(const kf_team *team, bool *holds, kf_error *error);
kf_status kf_holds_for_all(const kf_team *team, bool *holds, kf_error *error);
kf_status kf_take_largest_size(const kf_team *team, size_t *size, kf_error *error);

/* Replaces a count by the sum of the lower ranks'. */
kf_status kf_count_before(const kf_team *team, int64_t *count, kf_error *error);

kf_status kf_sum_floats(const kf_team *team, float *values, int64_t count, kf_error *error);

/* Replaces each value by the largest, and gives the lowest rank that has it. */
kf_status kf_find_leaders(const kf_team *team, double *values, double *ranks, int64_t count,
                          kf_error *error);

#endif
