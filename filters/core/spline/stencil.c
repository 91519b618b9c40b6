#include "spline/stencil.h"

#include "base/memory.h"
#include "base/values.h"
#include "device/cpu_spline.h"

#include <stdlib.h>

static void vacate(struct kf_ring_key *slot) {
  kf_snapshot_release(slot->snapshot);
  slot->snapshot = nullptr;
  kf_kinship_clear(&slot->with_next);
}

void kf_key_window_clear(kf_key_window *window) {
  for (int i = 0; i < KF_RING_KEYS; i++)
    vacate(&window->ring[i]);
}

static struct kf_ring_key *slot_of(kf_key_window *window, int key) {
  return &window->ring[key % KF_RING_KEYS];
}

kf_status kf_window_key(kf_key_window *window, int key, kf_snapshot **snapshot, kf_error *error) {
  struct kf_ring_key *slot = slot_of(window, key);
  if (!slot->snapshot || slot->key != key) {
    vacate(slot);
    slot->key = key;
    KF_TRY(kf_series_keep(window->series, window->keys.steps[key], &slot->snapshot, error));
  }
  *snapshot = slot->snapshot;
  return KF_OK;
}

kf_status kf_window_kinship(kf_key_window *window, int key, const kf_kinship **with_next,
                            kf_error *error) {
  kf_snapshot *earlier, *later;
  KF_TRY(kf_window_key(window, key, &earlier, error));
  KF_TRY(kf_window_key(window, key + 1, &later, error));
  kf_kinship *kinship = &slot_of(window, key)->with_next;
  *with_next = kinship;
  const kf_status status =
      kinship->later ? KF_OK : kf_find_kinship(earlier->skeleton, later->skeleton, kinship, error);
  if (status != KF_OK)
    kf_kinship_clear(kinship);
  return status;
}

/* What one channel's slopes are made from. */
typedef struct {
  kf_slope_job job;
  kf_slope_weights weights;
  void *renumbered[KF_STENCIL];
} slope_task;

/* Extends `*path`, from a channel's tuples to another key's, by one more key. */
static kf_status follow(void **path, const int32_t *tuples, int64_t count, kf_error *error) {
  const bool is_first = !*path;
  KF_TRY(kf_renew_values(path, sizeof(int32_t) * (size_t)count, error));
  int32_t *to = *path;
  for (int64_t i = 0; i < count; i++)
    to[i] = is_first ? tuples[i] : to[i] < 0 ? -1 : tuples[to[i]];
  return KF_OK;
}

/* Goes from the key in one direction, for as long as the channel goes on. */
static kf_status gather_side(kf_key_window *window, int key, int c, int direction, slope_task *task,
                             kf_knot_channel *knot, kf_error *error) {
  const kf_channel *channel = &slot_of(window, key)->snapshot->skeleton->channels[c];
  int *end = direction > 0 ? &knot->run.last : &knot->run.first;
  const int limit = direction > 0 ? window->keys.last : window->keys.first;
  void *path = nullptr;
  kf_status status = KF_OK;
  for (int place = KF_REACH + direction; status == KF_OK && place >= 0 && place < KF_STENCIL;
       place += direction) {
    task->job.keys[place] = task->job.keys[place - direction];
    const kf_kin kin = *end == limit   ? (kf_kin){-1, nullptr}
                       : direction > 0 ? slot_of(window, *end)->with_next.later[c]
                                       : slot_of(window, *end - 1)->with_next.earlier[c];
    if (kin.channel < 0)
      continue;
    *end += direction;
    c = kin.channel;
    const kf_snapshot *other = slot_of(window, *end)->snapshot;
    knot->has_negatives |= other->channels[c].has_negatives;
    if (kin.tuples)
      status = follow(&path, kin.tuples, channel->tuples, error);
    if (path && status == KF_OK)
      status =
          kf_take_tuples(channel, path, other->channels[c].values, &task->renumbered[place], error);
    task->job.keys[place] = path ? task->renumbered[place] : other->channels[c].values;
    knot->is_constant &= task->job.keys[place] == task->job.keys[KF_REACH];
  }
  kf_release_values(path);
  return status;
}

static kf_status plan_task(kf_key_window *window, int key, int c, slope_task *task,
                           kf_knot_channel *knot, kf_error *error) {
  const kf_snapshot *snapshot = slot_of(window, key)->snapshot;
  const kf_channel *channel = &snapshot->skeleton->channels[c];
  *knot = (kf_knot_channel){knot->slopes, true, snapshot->channels[c].has_negatives, window->keys};
  knot->run.first = knot->run.last = key;
  task->job.keys[KF_REACH] = snapshot->channels[c].values;
  KF_TRY(gather_side(window, key, c, -1, task, knot, error));
  KF_TRY(gather_side(window, key, c, 1, task, knot, error));
  if (knot->is_constant) {
    kf_release_values(knot->slopes);
    knot->slopes = nullptr;
    return KF_OK;
  }
  KF_TRY(kf_renew_values(&knot->slopes, kf_channel_bytes(channel), error));
  task->weights = kf_slope_weights_at(&knot->run, key);
  task->job.is_double = channel->is_double;
  task->job.count = kf_value_count(channel);
  task->job.slopes = knot->slopes;
  task->job.weights = &task->weights;
  return KF_OK;
}

static void run_tasks(const slope_task *tasks, int count) {
  const kf_spline_loops *loops = kf_widest_spline_loops();
  int64_t values = 0;
  for (int c = 0; c < count; c++)
    values += tasks[c].job.count;
#pragma omp parallel if (values > KF_VALUES_PER_TASK)
  for (int c = 0; c < count; c++) {
    const kf_slope_job *job = &tasks[c].job;
    /* In long stretches, or the threads would each clear the same fresh huge page. */
#pragma omp for schedule(guided) nowait
    for (int64_t first = 0; first < job->count; first += KF_VALUES_PER_TASK)
      loops->find_slopes(job, kf_task_from(first, KF_VALUES_PER_TASK, job->count));
  }
}

kf_status kf_find_slopes(kf_key_window *window, int key, kf_knot_channel *channels,
                         kf_error *error) {
  const kf_kinship *kinship;
  kf_snapshot *snapshot;
  for (int other = kf_key_in_stencil(&window->keys, key, 0);
       other < kf_key_in_stencil(&window->keys, key, KF_STENCIL - 1); other++)
    KF_TRY(kf_window_kinship(window, other, &kinship, error));
  KF_TRY(kf_window_key(window, key, &snapshot, error));
  const int count = snapshot->skeleton->channel_count;
  slope_task *tasks;
  KF_TRY(KF_NEW_ZEROED(tasks, count, error));
  kf_status status = KF_OK;
  for (int c = 0; c < count && status == KF_OK; c++)
    status = plan_task(window, key, c, &tasks[c], &channels[c], error);
  if (status == KF_OK)
    run_tasks(tasks, count);
  for (int i = 0; i < count * KF_STENCIL; i++)
    kf_release_values(tasks[i / KF_STENCIL].renumbered[i % KF_STENCIL]);
  free(tasks);
  return status;
}
