#include "faults.h"

#include <errno.h>

static int allocations_left, reports_left;

const fault_kind FAILED_ALLOCATION = {&allocations_left, KF_OUT_OF_MEMORY, "Out of memory"};
const fault_kind CANCELLATION = {&reports_left, KF_CANCELLED, "cancelled"};

static bool strikes(int *countdown) {
  return __atomic_load_n(countdown, __ATOMIC_RELAXED) > 0 &&
         __atomic_sub_fetch(countdown, 1, __ATOMIC_RELAXED) == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker sends the core's allocations here. */
int __real_posix_memalign(void **memory, size_t alignment, size_t bytes);

int __wrap_posix_memalign(void **memory, size_t alignment, size_t bytes) {
  return strikes(&allocations_left) ? ENOMEM : __real_posix_memalign(memory, alignment, bytes);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool watch(void *latest, double fraction) {
  CHECK(fraction >= *(double *)latest - 1e-12 && fraction <= 1);
  *(double *)latest = fraction;
  return !strikes(&reports_left);
}

static void end(fallible_job work) {
  if (work.end)
    work.end(work.state);
}

static kf_status attempt(fallible_job work, uint64_t *digest) {
  double latest = 0;
  *digest = 0;
  last_error.message[0] = '\0';
  return work.attempt(work.state, (kf_progress){watch, &latest}, digest);
}

int strike_everywhere(fault_kind kind, fallible_job work) {
  uint64_t expected, digest;
  CHECK_OK(attempt(work, &expected));
  end(work);
  for (int place = 1;; place++) {
    *kind.countdown = place;
    const kf_status status = attempt(work, &digest);
    const bool has_struck = *kind.countdown <= 0;
    *kind.countdown = 0;
    /* Only memory that would just save time may be missed in silence. */
    if (status != KF_OK || (has_struck && kind.status != KF_OUT_OF_MEMORY))
      CHECK_FAILS(status, kind.status, kind.words);
    if (status != KF_OK || digest == expected)
      CHECK_OK(attempt(work, &digest));
    if (digest != expected)
      fail_test(__FILE__, __LINE__, "a fault at place %d changes the result", place);
    end(work);
    if (!has_struck)
      return place - 1;
  }
}
