#ifndef KF_MODEL_TASKS_H
#define KF_MODEL_TASKS_H

#include "base/status.h"

typedef kf_status kf_task(void *context, int index, kf_error *error);

/* On all threads. If some fail, it gives the failure of the first. */
kf_status kf_run_tasks(kf_task *task, void *context, int count, kf_error *error);

#endif
