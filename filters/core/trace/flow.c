#include "trace/flow.h"

#include "base/memory.h"
#include "mesh/solid.h"

#include <stdlib.h>

enum { ALWAYS_KEPT = 3 };

typedef struct {
  kf_step *step;
  int index;
  uint64_t last_use;
} entry;

/* How cells are split depends on where their points are. So that a moving mesh is split the same
   way after it has left the cache, the step that its topology was made from is remembered. */
typedef struct {
  kf_fingerprint fingerprint;
  int index;
} origin;

struct kf_flow {
  double *times;
  int time_count;
  entry *entries;
  int entry_count;
  int *entry_of; /* by step index, or -1 */
  origin *origins;
  int origin_count;
  int waiting, awaited; /* a step that cannot be prepared until another has been, or -1 */
  int first_steps[2];
  bool has_moved;
  size_t budget, bytes;
  uint64_t clock;
};

kf_status kf_flow_create(const double *times, int count, kf_flow **result, kf_error *error) {
  kf_flow *flow;
  KF_TRY(KF_NEW(flow, 1, error));
  *flow = (kf_flow){.time_count = count, .waiting = -1, .budget = SIZE_MAX};
  const int steps = count > 0 ? count : 1;
  if (KF_NEW(flow->times, count, error) != KF_OK || KF_NEW(flow->entries, steps, error) != KF_OK ||
      KF_NEW(flow->entry_of, steps, error) != KF_OK ||
      KF_NEW(flow->origins, steps, error) != KF_OK) {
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
  free(flow->origins);
  free(flow);
}

const double *kf_flow_times(const kf_flow *flow, int *count) {
  *count = flow->time_count;
  return flow->times;
}

size_t kf_flow_bytes(const kf_flow *flow) { return flow->bytes; }

/* A step with the same mesh if there is one, else one with the same cells, else null. */
static const kf_step *closest_step(const kf_flow *flow, kf_fingerprint fingerprint) {
  const kf_step *closest = nullptr;
  for (int i = flow->entry_count - 1; i >= 0; i--) {
    const kf_step *step = flow->entries[i].step;
    if (kf_is_same_mesh(step->fingerprint, fingerprint))
      return step;
    closest = step->fingerprint.cells == fingerprint.cells ? step : closest;
  }
  return closest;
}

/* What the step adds to the others. */
static size_t own_bytes(const kf_flow *flow, const kf_step *step) {
  const kf_step *closest = closest_step(flow, step->fingerprint);
  return step->bytes + (closest ? 0 : step->mesh->topology->bytes) +
         (closest && closest->mesh == step->mesh ? 0 : kf_mesh_bytes(step->mesh));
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

void kf_flow_begin_at(kf_flow *flow, const int first_steps[2]) {
  const bool is_new_order = flow->first_steps[0] != flow->first_steps[1] &&
                            memcmp(flow->first_steps, first_steps, sizeof flow->first_steps) != 0;
  memcpy(flow->first_steps, first_steps, sizeof flow->first_steps);
  if (!is_new_order || (!flow->has_moved && flow->entry_count > 1))
    return;
  while (flow->entry_count > 0)
    evict_oldest(flow);
  flow->origin_count = 0;
  flow->has_moved = false;
  flow->waiting = -1;
}

kf_step *kf_flow_find(kf_flow *flow, int index) {
  if (flow->entry_of[index] < 0)
    return nullptr;
  entry *found = &flow->entries[flow->entry_of[index]];
  found->last_use = ++flow->clock;
  return found->step;
}

int kf_flow_step_to_read(const kf_flow *flow, int index) {
  return flow->waiting == index && flow->entry_of[flow->awaited] < 0 ? flow->awaited : index;
}

static origin *origin_for(kf_flow *flow, int index, kf_fingerprint fingerprint) {
  origin *at = flow->origins;
  while (at < flow->origins + flow->origin_count && at->index != index &&
         at->fingerprint.cells != fingerprint.cells)
    at++;
  if (at == flow->origins + flow->origin_count)
    flow->origins[flow->origin_count++] = (origin){fingerprint, index};
  return at;
}

/* Leaves `step` null if another step must come first. */
static kf_status prepare(kf_flow *flow, int index, const kf_input *input, kf_step **step,
                         kf_error *error) {
  const kf_fingerprint fingerprint = kf_fingerprint_of(
      input, flow->entry_count ? &flow->entries[flow->entry_count - 1].step->fingerprint : nullptr);
  const kf_step *closest = closest_step(flow, fingerprint);
  const origin *first = origin_for(flow, index, fingerprint);
  const bool has_moved = first->index != index && !kf_is_same_mesh(first->fingerprint, fingerprint);
  /* Asking once is enough: an input that changes between reads would keep it waiting for ever. */
  if (has_moved && !closest && flow->waiting != index) {
    flow->waiting = index;
    flow->awaited = first->index;
    return KF_OK;
  }
  flow->waiting = flow->waiting == index ? -1 : flow->waiting;
  flow->has_moved |= has_moved;
  kf_mesh *mesh;
  if (closest && kf_is_same_mesh(closest->fingerprint, fingerprint))
    mesh = kf_mesh_retain(closest->mesh);
  else
    KF_TRY(kf_mesh_create(input, closest ? closest->mesh : nullptr, &mesh, error));
  mesh->has_moved = has_moved;
  if (flow->bytes > flow->budget && flow->entry_count >= ALWAYS_KEPT)
    evict_oldest(flow); /* before the new step, to keep the peak down */
  const kf_status status = kf_step_create(input, mesh, step, error);
  kf_mesh_release(mesh);
  if (status == KF_OK)
    (*step)->fingerprint = fingerprint;
  return status;
}

kf_status kf_flow_supply(kf_flow *flow, int index, const kf_input *input, kf_error *error) {
  if (kf_flow_find(flow, index))
    return KF_OK;
  kf_solid solid;
  kf_step *step = nullptr;
  kf_status status = kf_make_solid(input, &solid, error);
  if (status == KF_OK)
    status = prepare(flow, index, &solid.input, &step, error);
  kf_pool_free(&solid.pool);
  if (!step)
    return status;
  flow->bytes += own_bytes(flow, step);
  flow->entry_of[index] = flow->entry_count;
  flow->entries[flow->entry_count++] = (entry){step, index, ++flow->clock};
  kf_flow_set_budget(flow, flow->budget);
  return KF_OK;
}
