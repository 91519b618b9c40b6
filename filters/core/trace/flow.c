#include "trace/flow.h"

#include "base/memory.h"

#include <stdlib.h>

enum { ALWAYS_KEPT = 3 };

typedef struct {
  kf_step *step;
  int index;
  uint64_t last_use;
} entry;

struct kf_flow {
  double *times;
  int time_count;
  entry *entries;
  int entry_count;
  int *entry_of; /* by step index, or -1 */
  size_t budget, bytes;
  uint64_t clock;
};

kf_status kf_flow_create(const double *times, int count, kf_flow **result, kf_error *error) {
  kf_flow *flow;
  KF_TRY(KF_NEW(flow, 1, error));
  *flow = (kf_flow){.time_count = count, .budget = SIZE_MAX};
  const int steps = count > 0 ? count : 1;
  if (KF_NEW(flow->times, count, error) != KF_OK || KF_NEW(flow->entries, steps, error) != KF_OK ||
      KF_NEW(flow->entry_of, steps, error) != KF_OK) {
    kf_flow_destroy(flow);
    return KF_OUT_OF_MEMORY;
  }
  kf_copy(flow->times, times, sizeof *times * (size_t)count);
  memset(flow->entry_of, 0xff, sizeof *flow->entry_of * (size_t)steps);
  *result = flow;
  return KF_OK;
}

void kf_flow_destroy(kf_flow *flow) {
  if (!flow)
    return;
  for (int i = 0; i < flow->entry_count; i++)
    kf_step_release(flow->entries[i].step);
  free(flow->times);
  free(flow->entries);
  free(flow->entry_of);
  free(flow);
}

const double *kf_flow_times(const kf_flow *flow, int *count) {
  *count = flow->time_count;
  return flow->times;
}

size_t kf_flow_bytes(const kf_flow *flow) { return flow->bytes; }

static kf_mesh *find_mesh(const kf_flow *flow, kf_fingerprint fingerprint) {
  for (int i = flow->entry_count - 1; i >= 0; i--) {
    const kf_step *step = flow->entries[i].step;
    if (kf_is_same_mesh(step->fingerprint, fingerprint))
      return step->mesh;
  }
  return NULL;
}

/* What the step adds to the others. */
static size_t own_bytes(const kf_flow *flow, const kf_step *step) {
  return step->bytes + (find_mesh(flow, step->fingerprint) ? 0 : kf_mesh_bytes(step->mesh));
}

static void evict_oldest(kf_flow *flow) {
  int oldest = 0;
  for (int i = 1; i < flow->entry_count; i++)
    oldest = flow->entries[i].last_use < flow->entries[oldest].last_use ? i : oldest;
  const entry evicted = flow->entries[oldest];
  flow->entries[oldest] = flow->entries[--flow->entry_count];
  flow->entry_of[flow->entries[oldest].index] = oldest;
  flow->entry_of[evicted.index] = -1;
  flow->bytes -= own_bytes(flow, evicted.step);
  kf_step_release(evicted.step);
}

void kf_flow_set_budget(kf_flow *flow, size_t bytes) {
  flow->budget = bytes;
  while (flow->bytes > bytes && flow->entry_count > ALWAYS_KEPT)
    evict_oldest(flow);
}

kf_step *kf_flow_find(kf_flow *flow, int index) {
  if (flow->entry_of[index] < 0)
    return NULL;
  entry *found = &flow->entries[flow->entry_of[index]];
  found->last_use = ++flow->clock;
  return found->step;
}

static kf_status prepare(const kf_flow *flow, const kf_input *input, kf_step **step,
                         kf_error *error) {
  const kf_fingerprint fingerprint = kf_fingerprint_of(
      input, flow->entry_count ? &flow->entries[flow->entry_count - 1].step->fingerprint : NULL);
  kf_mesh *mesh = find_mesh(flow, fingerprint);
  if (mesh)
    kf_mesh_retain(mesh);
  else
    KF_TRY(kf_mesh_create(input, &mesh, error));
  const kf_status status = kf_step_create(input, mesh, step, error);
  kf_mesh_release(mesh);
  if (status == KF_OK)
    (*step)->fingerprint = fingerprint;
  return status;
}

kf_status kf_flow_supply(kf_flow *flow, int index, const kf_input *input, kf_error *error) {
  if (kf_flow_find(flow, index))
    return KF_OK;
  kf_step *step;
  KF_TRY(prepare(flow, input, &step, error));
  flow->bytes += own_bytes(flow, step);
  flow->entry_of[index] = flow->entry_count;
  flow->entries[flow->entry_count++] = (entry){step, index, ++flow->clock};
  kf_flow_set_budget(flow, flow->budget);
  return KF_OK;
}
