#include "spline/series.h"

#include "base/memory.h"
#include "base/values.h"
#include "kernels/spline.h"

#include <stdlib.h>

/* Beyond this, a step whose cells or labels are its own is read again when it is shown. */
static constexpr size_t SKELETON_BYTES = (size_t)128 << 20;

typedef struct {
  kf_snapshot *kept;
  kf_skeleton *skeleton;
  size_t bytes;
  uint64_t last_use;
} entry;

struct kf_series {
  kf_reader reader;
  double *times;
  entry *entries;
  int count;
  kf_snapshot *lent;
  int lent_step, last_kept;
  const kf_skeleton *last_stored;
  kf_snapshot *spare; /* evicted, and its memory not yet reused */
  size_t budget, bytes, skeleton_bytes;
  uint64_t clock;
};

kf_status kf_series_create(const double *times, int count, kf_reader reader, size_t budget,
                           kf_series **result, kf_error *error) {
  for (int i = 0; i < count; i++)
    if (!isfinite(times[i]) || (i > 0 && !(times[i] > times[i - 1])))
      return KF_FAIL(error, KF_BAD_INPUT, "The input's times must increase, but step %d is at %g.",
                     i, times[i]);
  kf_series *series;
  KF_TRY(KF_NEW(series, 1, error));
  *series = (kf_series){.reader = reader, .budget = budget};
  const int steps = count > 0 ? count : 1;
  if (KF_NEW(series->times, steps, error) != KF_OK ||
      KF_NEW_ZEROED(series->entries, steps, error) != KF_OK) {
    kf_series_destroy(series);
    return KF_OUT_OF_MEMORY;
  }
  series->count = steps;
  series->times[0] = 0;
  kf_copy(series->times, times, sizeof *times * (size_t)count);
  *result = series;
  return KF_OK;
}

void kf_series_destroy(kf_series *series) {
  if (!series)
    return;
  for (int step = 0; step < series->count; step++) {
    kf_snapshot_release(series->entries[step].kept);
    kf_skeleton_release(series->entries[step].skeleton);
  }
  kf_snapshot_release(series->lent);
  kf_snapshot_release(series->spare);
  free(series->times);
  free(series->entries);
  free(series);
}

const double *kf_series_times(const kf_series *series, int *count) {
  *count = series->count;
  return series->times;
}

const kf_team *kf_series_team(const kf_series *series) { return &series->reader.team; }

int kf_step_at(const double *times, int count, double *time) {
  int low = 0, high = count - 1;
  *time = kf_clamp(*time, times[low], times[high]);
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    *(times[middle] <= *time ? &low : &high) = middle;
  }
  const double rounding = 1e-9 * (times[high] - times[low]);
  low = times[high] - *time <= rounding ? high : low;
  *time = *time - times[low] <= rounding ? times[low] : *time;
  return low;
}

static kf_status store_skeleton(kf_series *series, int step, kf_skeleton *skeleton,
                                kf_error *error) {
  if (series->entries[step].skeleton || series->reader.read_skeleton)
    return KF_OK;
  const bool is_new = series->last_stored && skeleton != series->last_stored;
  series->skeleton_bytes += is_new ? skeleton->bytes : 0;
  bool fits = !is_new || series->skeleton_bytes <= SKELETON_BYTES;
  KF_TRY(kf_holds_for_all(&series->reader.team, &fits, error));
  if (fits)
    series->last_stored = series->entries[step].skeleton = kf_skeleton_retain(skeleton);
  return KF_OK;
}

static kf_status lend(kf_series *series, int step, kf_error *error) {
  if (series->lent && series->lent_step == step)
    return KF_OK;
  kf_snapshot_release(series->lent);
  series->lent = nullptr;
  kf_skeleton *skeleton;
  const void *const *values;
  KF_TRY(series->reader.read(series->reader.context, step, &skeleton, &values, error));
  KF_TRY(kf_snapshot_create(skeleton, &series->lent, error));
  series->lent->is_lent = true;
  series->lent_step = step;
  for (int c = 0; c < skeleton->channel_count; c++)
    series->lent->channels[c].values = (void *)values[c];
  return store_skeleton(series, step, skeleton, error);
}

KF_INLINE bool has_negatives(const void *values, bool is_double, int64_t count) {
  enum { BATCH = 4096 };
  int found = 0;
  for (int64_t first = 0; first < count && !found; first += BATCH)
    for (int64_t i = first; i < (count - first < BATCH ? count : first + BATCH); i++)
      found |= kf_value_in(values, is_double, i) < 0;
  return found;
}

/* Readers may overwrite their arrays, so they are copied, unless `known` has the same values. */
static kf_status copy_channel(kf_series *series, const kf_snapshot *known, int c, kf_snapshot *copy,
                              size_t *added, kf_error *error) {
  const kf_channel *channel = &copy->skeleton->channels[c];
  const size_t bytes = kf_channel_bytes(channel);
  const void *lent = series->lent->channels[c].values;
  void **values = &copy->channels[c].values;
  if (known && c < known->skeleton->channel_count &&
      known->skeleton->channels[c].is_double == channel->is_double &&
      kf_bytes_of_values(known->channels[c].values) == bytes &&
      memcmp(known->channels[c].values, lent, bytes) == 0) {
    copy->channels[c] = known->channels[c];
    kf_retain_values(*values);
    return KF_OK;
  }
  kf_snapshot *spare = series->spare;
  if (spare && spare->references == 1 && c < spare->skeleton->channel_count) {
    *values = spare->channels[c].values;
    spare->channels[c].values = nullptr;
  }
  KF_TRY(kf_renew_values(values, bytes, error));
  kf_copy(*values, lent, bytes);
  copy->channels[c].has_negatives = channel->is_double
                                        ? has_negatives(lent, true, kf_value_count(channel))
                                        : has_negatives(lent, false, kf_value_count(channel));
  *added += bytes;
  return KF_OK;
}

static void make_room(kf_series *series) {
  while (series->bytes > series->budget) {
    entry *oldest = nullptr;
    for (entry *at = series->entries; at < series->entries + series->count; at++)
      if (at->kept && at->kept->references == 1 && (!oldest || at->last_use < oldest->last_use))
        oldest = at;
    if (!oldest)
      return;
    kf_snapshot_release(series->spare);
    series->spare = kf_snapshot_retain(oldest->kept);
    kf_series_forget(series, (int)(oldest - series->entries));
  }
}

static kf_status load(kf_series *series, int step, kf_error *error) {
  KF_TRY(lend(series, step, error));
  make_room(series);
  entry *at = &series->entries[step];
  kf_snapshot *copy;
  KF_TRY(kf_snapshot_create(series->lent->skeleton, &copy, error));
  const kf_snapshot *known = series->entries[series->last_kept].kept;
  size_t bytes = known && known->skeleton == copy->skeleton ? 0 : copy->skeleton->bytes;
  kf_status status = KF_OK;
  for (int c = 0; c < copy->skeleton->channel_count && status == KF_OK; c++)
    status = copy_channel(series, known, c, copy, &bytes, error);
  if (status == KF_OK)
    status = kf_take_largest_size(&series->reader.team, &bytes, error);
  if (status != KF_OK) {
    kf_snapshot_release(copy);
    return status;
  }
  at->kept = copy;
  at->bytes = bytes;
  series->bytes += bytes;
  series->last_kept = step;
  return KF_OK;
}

kf_status kf_series_keep(kf_series *series, int step, kf_snapshot **snapshot, kf_error *error) {
  entry *at = &series->entries[step];
  if (!at->kept)
    KF_TRY(load(series, step, error));
  at->last_use = ++series->clock;
  *snapshot = kf_snapshot_retain(at->kept);
  return KF_OK;
}

kf_status kf_series_glance(kf_series *series, int step, kf_snapshot **snapshot, kf_error *error) {
  kf_snapshot *kept = series->entries[step].kept;
  if (!kept)
    KF_TRY(lend(series, step, error));
  *snapshot = kf_snapshot_retain(kept ? kept : series->lent);
  return KF_OK;
}

kf_status kf_series_skeleton(kf_series *series, int step, kf_skeleton **skeleton, kf_error *error) {
  const entry *at = &series->entries[step];
  if (!at->kept && series->reader.read_skeleton)
    return series->reader.read_skeleton(series->reader.context, step, skeleton, error);
  if (!at->kept && !at->skeleton)
    KF_TRY(lend(series, step, error));
  *skeleton = kf_skeleton_retain(at->skeleton ? at->skeleton
                                 : at->kept   ? at->kept->skeleton
                                              : series->lent->skeleton);
  return KF_OK;
}

void kf_series_forget(kf_series *series, int step) {
  entry *at = &series->entries[step];
  kf_snapshot_release(at->kept);
  series->bytes -= at->bytes;
  at->kept = nullptr;
  at->bytes = 0;
}

void kf_series_forget_all(kf_series *series) {
  for (int step = 0; step < series->count; step++)
    kf_series_forget(series, step);
  kf_snapshot_release(series->lent);
  series->lent = nullptr;
}
