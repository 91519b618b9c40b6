#include "spline/snapshot.h"

#include "base/memory.h"
#include "base/values.h"

#include <stdlib.h>
#include <string.h>

kf_skeleton *kf_skeleton_retain(kf_skeleton *skeleton) {
  skeleton->references++;
  return skeleton;
}

void kf_skeleton_release(kf_skeleton *skeleton) {
  if (skeleton && --skeleton->references == 0)
    skeleton->destroy(skeleton);
}

kf_status kf_snapshot_create(kf_skeleton *skeleton, kf_snapshot **snapshot, kf_error *error) {
  const size_t bytes =
      sizeof **snapshot + sizeof *(*snapshot)->channels * (size_t)skeleton->channel_count;
  *snapshot = kf_allocate(1, bytes, error);
  if (!*snapshot)
    return KF_OUT_OF_MEMORY;
  memset(*snapshot, 0, bytes);
  (*snapshot)->skeleton = kf_skeleton_retain(skeleton);
  (*snapshot)->references = 1;
  return KF_OK;
}

kf_snapshot *kf_snapshot_retain(kf_snapshot *snapshot) {
  snapshot->references++;
  return snapshot;
}

void kf_snapshot_release(kf_snapshot *snapshot) {
  if (!snapshot || --snapshot->references > 0)
    return;
  for (int c = 0; c < snapshot->skeleton->channel_count && !snapshot->is_lent; c++)
    kf_release_values(snapshot->channels[c].values);
  kf_skeleton_release(snapshot->skeleton);
  free(snapshot);
}
