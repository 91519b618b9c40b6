#include "trace/checkpoints.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t bytes_of(const kf_checkpoint *checkpoint) {
  size_t bytes = sizeof *checkpoint + sizeof(kf_particle) * (size_t)checkpoint->count;
  for (int i = 0; i < KF_KEPT_LISTS; i++)
    bytes += kf_list_bytes(&checkpoint->lists[i]);
  return bytes;
}

static void destroy(kf_checkpoint *checkpoint) {
  for (int i = 0; i < KF_KEPT_LISTS; i++)
    kf_list_free(&checkpoint->lists[i]);
  free(checkpoint->particles);
  free(checkpoint);
}

static kf_checkpoint **link_to(kf_checkpoints *checkpoints, double time) {
  kf_checkpoint **link = &checkpoints->latest;
  while (*link && (*link)->time > time)
    link = &(*link)->earlier;
  return link;
}

void kf_checkpoints_remove(kf_checkpoints *checkpoints, kf_checkpoint *checkpoint) {
  *link_to(checkpoints, checkpoint->time) = checkpoint->earlier;
  checkpoints->bytes -= bytes_of(checkpoint);
  destroy(checkpoint);
}

void kf_checkpoints_drop_after(kf_checkpoints *checkpoints, double time) {
  while (checkpoints->latest && checkpoints->latest->time > time)
    kf_checkpoints_remove(checkpoints, checkpoints->latest);
}

/* Drops the checkpoints whose neighbours are closest together. */
static void thin_to(kf_checkpoints *checkpoints, size_t bytes, double newest) {
  while (checkpoints->latest && checkpoints->bytes > bytes) {
    kf_checkpoint *least_needed = checkpoints->latest;
    double least_gap = INFINITY, later = newest > least_needed->time ? newest : INFINITY;
    for (kf_checkpoint *at = checkpoints->latest; at; later = at->time, at = at->earlier) {
      const double gap = later - (at->earlier ? at->earlier->time : 0);
      if (gap <= least_gap) {
        least_gap = gap;
        least_needed = at;
      }
    }
    kf_checkpoints_remove(checkpoints, least_needed);
  }
}

void kf_checkpoints_set_budget(kf_checkpoints *checkpoints, size_t bytes) {
  checkpoints->budget = bytes;
  thin_to(checkpoints, bytes, 0);
}

kf_checkpoint *kf_checkpoints_add(kf_checkpoints *checkpoints, kf_checkpoint header,
                                  double least_gap) {
  const kf_checkpoint *known = *link_to(checkpoints, header.time + least_gap);
  if ((known && known->time >= header.time - least_gap) || bytes_of(&header) > checkpoints->budget)
    return nullptr;
  thin_to(checkpoints, checkpoints->budget - bytes_of(&header), header.time);
  kf_error ignored;
  kf_checkpoint *checkpoint;
  if (KF_NEW(checkpoint, 1, &ignored) != KF_OK)
    return nullptr;
  *checkpoint = header;
  memset(checkpoint->lists, 0, sizeof checkpoint->lists);
  kf_status status = KF_NEW(checkpoint->particles, header.count, &ignored);
  for (int i = 0; i < KF_KEPT_LISTS && status == KF_OK; i++)
    status = kf_list_assign(&checkpoint->lists[i], &header.lists[i], &ignored);
  if (status != KF_OK) {
    destroy(checkpoint);
    return nullptr;
  }
  kf_checkpoint **link = link_to(checkpoints, header.time);
  checkpoint->earlier = *link;
  *link = checkpoint;
  checkpoints->bytes += bytes_of(checkpoint);
  return checkpoint;
}

const kf_checkpoint *kf_checkpoint_before(const kf_checkpoints *checkpoints, double time) {
  const kf_checkpoint *checkpoint = checkpoints->latest;
  while (checkpoint && checkpoint->time >= time)
    checkpoint = checkpoint->earlier;
  return checkpoint;
}
