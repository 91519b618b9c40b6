/* Where kernels run. Work is queued in order; only downloads and `release` wait. */
#ifndef KF_DEVICE_DEVICE_H
#define KF_DEVICE_DEVICE_H

#include "base/status.h"
#include "kernels/chores.h"
#include "kernels/leg.h"
#include "kernels/spline.h"

typedef enum {
  KF_WORK_QUEUE,
  KF_PREFETCH_QUEUE /* runs beside the work queue, which sees its copies after `await_prefetch` */
} kf_queue;

/* An OpenGL buffer of the current context, for the floats of `count` tuples. */
typedef struct {
  unsigned name;
  int64_t count;
  kf_narrowing narrowing;
} kf_vertex_buffer;

typedef struct kf_device kf_device;

struct kf_device {
  char name[96];
  bool shares_host_memory; /* then kernels may be given host pointers, and nothing need be copied */
  size_t free_bytes;       /* of its own memory, when it was opened */
  double attempts_per_launch; /* a fraction of a second's work */

  /* Fails with KF_DEVICE_FULL if the device has memory of its own, and too little. */
  kf_status (*allocate)(kf_device *, size_t bytes, void **memory, kf_error *);
  void (*release)(kf_device *, void *memory);
  /* The host memory may be reused as soon as this returns. */
  kf_status (*upload)(kf_device *, kf_queue, void *to, const void *from, size_t bytes, kf_error *);
  kf_status (*await_prefetch)(kf_device *, kf_error *);
  kf_status (*download)(kf_device *, void *to, const void *from, size_t bytes, kf_error *);
  /* Only on a device with memory of its own. Pinned host memory, which the system may refuse, is
     filled with no copy in between. It must be unpinned before it is freed. */
  bool (*pin)(kf_device *, void *host_memory, size_t bytes);
  void (*unpin)(kf_device *, void *host_memory);
  kf_status (*download_pinned)(kf_device *, void *to, const void *from, size_t bytes, kf_error *);
  kf_status (*copy)(kf_device *, void *to, const void *from, size_t bytes, kf_error *);

  /* Overwrites `tally`, which is device memory too. */
  kf_status (*advance)(kf_device *, const kf_leg *, kf_particle *particles, int64_t count,
                       kf_tally *tally, kf_error *);
  kf_status (*do_chore)(kf_device *, const kf_chore *, kf_error *);
  /* As kf_sort_by_key. */
  kf_status (*sort)(kf_device *, uint64_t *unsorted, uint64_t *sorted, int64_t count, kf_error *);
  kf_status (*blend)(kf_device *, const kf_blend_job *jobs, int count, kf_error *);
  /* Narrows an array of its own into the buffer, before any later use of it by OpenGL. It fails
     unless the device is the one that renders. */
  kf_status (*draw)(kf_device *, kf_array, const kf_vertex_buffer *, kf_error *);
  void (*close)(kf_device *);
};

/* Fails at once for a device that can never draw. */
kf_status kf_check_drawing(const kf_device *device, kf_error *error);
/* Draws an array that has the buffer's tuples. */
kf_status kf_draw(kf_device *device, kf_array array, const kf_vertex_buffer *buffer,
                  kf_error *error);

/* Device memory that is reused, and grows when it must. */
typedef struct {
  void *memory;
  size_t bytes;
} kf_buffer;

/* Makes room for `bytes`, keeping the first `kept`. On failure those are still there. */
kf_status kf_reserve(kf_device *device, kf_buffer *buffer, size_t bytes, size_t kept,
                     kf_error *error);
void kf_buffer_release(kf_device *device, kf_buffer *buffer);

#endif
