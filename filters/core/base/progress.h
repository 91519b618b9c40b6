#ifndef KF_BASE_PROGRESS_H
#define KF_BASE_PROGRESS_H

#include <stdbool.h>

/* `report` may be null. It is called on the caller's thread, and returns false to cancel. */
typedef struct {
  bool (*report)(void *context, double fraction);
  void *context;
} kf_progress;

#endif
