#include "model/tasks.h"

kf_status kf_run_tasks(kf_task *task, void *context, int count, kf_error *error) {
  kf_status first_status = KF_OK;
  int first_failed = count;
#pragma omp parallel for schedule(dynamic) if (count > 1)
  for (int index = 0; index < count; index++) {
    kf_error own;
    const kf_status status = task(context, index, &own);
    if (status == KF_OK)
      continue;
#pragma omp critical(kf_run_tasks)
    if (index < first_failed) {
      first_failed = index;
      first_status = status;
      *error = own;
    }
  }
  return first_status;
}
