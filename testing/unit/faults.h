/* Makes a job meet one kind of fault at every place where it can, one place after another. */
#ifndef KF_TESTING_FAULTS_H
#define KF_TESTING_FAULTS_H

#include "base/progress.h"
#include "harness.h"

typedef struct {
  int *countdown; /* it strikes at the call that takes this from 1 to 0 */
  kf_status status;
  const char *words;
} fault_kind;

extern const fault_kind FAILED_ALLOCATION, CANCELLATION;

/* An attempt creates the objects that the job does not have yet, and folds its results into the
   digest. After `end`, which a job without objects may leave out, it has none. */
typedef struct {
  kf_status (*attempt)(void *state, kf_progress progress, uint64_t *digest);
  void (*end)(void *state);
  void *state;
} fallible_job;

/* Each time, the job must name the fault or get by with the right result, and a second attempt with
   the same objects must give that result. Returns how many places there are. LeakSanitizer checks
   what is left. */
int strike_everywhere(fault_kind kind, fallible_job work);

#endif
