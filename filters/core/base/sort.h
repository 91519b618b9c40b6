#ifndef KF_BASE_SORT_H
#define KF_BASE_SORT_H

#include "base/status.h"

#include <stdint.h>

/* Sorts by the upper 32 bits, keeping the order of equal keys. `unsorted` is used as scratch. */
kf_status kf_sort_by_key(uint64_t *unsorted, uint64_t *sorted, int64_t count, kf_error *error);

/* Turns counts[part][bin] into the place where that part writes its first item of that bin.
   `bin_starts` may be null, and otherwise gets bins + 1 entries. */
void kf_counts_to_places(int32_t *counts, int parts, int64_t bins, int32_t *bin_starts);

#endif
