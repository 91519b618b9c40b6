#include "keyframes/measure.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
  int comparison;
  kf_range tuples;
  kf_deviation found;
} task;

/* With no `tasks`, only counts. */
static int64_t list_tasks(const kf_comparison *comparisons, int count, task *tasks) {
  int64_t listed = 0;
  for (int c = 0; c < count; c++) {
    if (!comparisons[c].truth)
      continue;
    const int64_t tuples = comparisons[c].blend.count / comparisons[c].components;
    const int64_t size = (KF_VALUES_PER_TASK / comparisons[c].components / 512 + 1) * (int64_t)512;
    for (int64_t first = 0; first < tuples; first += size, listed++)
      if (tasks)
        tasks[listed] = (task){.comparison = c, .tuples = kf_task_from(first, size, tuples)};
  }
  return listed;
}

kf_status kf_measure(const kf_comparison *comparisons, int count, kf_deviation *deviations,
                     kf_error *error) {
  const kf_spline_loops *loops = kf_widest_spline_loops();
  const int64_t task_count = list_tasks(comparisons, count, nullptr);
  task *tasks;
  KF_TRY(KF_NEW(tasks, task_count, error));
  list_tasks(comparisons, count, tasks);
#pragma omp parallel for schedule(guided) if (task_count > 3)
  for (int64_t i = 0; i < task_count; i++) {
    kf_deviation found = {};
    loops->compare(&comparisons[tasks[i].comparison], tasks[i].tuples, &found);
    tasks[i].found = found;
  }
  memset(deviations, 0, sizeof *deviations * (size_t)count);
  for (const task *at = tasks; at < tasks + task_count; at++)
    kf_add_deviation(&deviations[at->comparison], at->found);
  free(tasks);
  return KF_OK;
}

int64_t kf_worst_tuple(const kf_comparison *comparison, kf_deviation deviation) {
  const kf_spline_loops *loops = kf_widest_spline_loops();
  kf_deviation found = {};
  for (int64_t tuple = deviation.worst_within.begin; tuple < deviation.worst_within.end; tuple++)
    loops->compare(comparison, (kf_range){tuple, tuple + 1}, &found);
  return found.worst_within.begin;
}
