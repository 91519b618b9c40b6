/* Traces particles through a flow. The caller feeds it:

     kf_tracer_seek(tracer, time, ..., &step)
     while step is not KF_NO_STEP: kf_flow_supply(flow, step, ...), and seek again
     kf_tracer_frame(tracer, ..., &frame)

   A frame depends only on the flow, the seeds, the options and its time. After any failure or a
   cancel the tracer can be used again.

   In a team every rank makes the same calls, with all the seeds. A seek that lacks a step on any
   rank ends on all, with KF_OTHERS_STEP on those that lack none. Frames have the rank's own
   particles. After a failure there, the tracers can only be destroyed. */
#ifndef KF_TRACE_TRACER_H
#define KF_TRACE_TRACER_H

#include "base/progress.h"
#include "device/device.h"
#include "pieces/territory.h"
#include "trace/flow.h"
#include "trace/frame.h"
#include "trace/options.h"
#include "weave/stations.h"

enum { KF_NO_STEP = -1, KF_OTHERS_STEP = -2 };

typedef struct kf_tracer kf_tracer;

typedef struct {
  kf_flow *flow;         /* must outlive the tracer */
  const kf_array *seeds; /* lists of points, which are copied */
  int seed_list_count;
  kf_trace_options options;
  kf_device *device;  /* the tracer closes it, even if it cannot be created */
  bool may_fall_back; /* to the CPU, if the device has too little memory */
  bool is_guest;      /* of a flow whose steps another tracer, which starts earlier, reads first */
  kf_seed_curves curves; /* through the seeds, for timelines and streak surfaces; they are copied */
  kf_territory territory;
} kf_tracer_setup;

kf_status kf_tracer_create(const kf_tracer_setup *setup, kf_tracer **tracer, kf_error *error);
void kf_tracer_destroy(kf_tracer *tracer); /* takes null too */
void kf_tracer_set_checkpoint_budget(kf_tracer *tracer, size_t bytes);

/* A time past the end of the data gives the end, and one before the start an empty frame.
   Streamlines are drawn whole, whatever the time. */
kf_status kf_tracer_seek(kf_tracer *tracer, double time, kf_progress progress, int *needed_step,
                         kf_error *error);

/* After a seek that needed no step. The caller destroys the frame. */
kf_status kf_tracer_frame(kf_tracer *tracer, kf_frame *frame, kf_error *error);

/* The particles themselves, in no order, after a seek that needed no step and until the next call.
   Those that are not in the slots have ended, and are in the archive under their ids. */
typedef struct {
  const kf_particle *slots, *archive;
  int64_t slot_count, archive_count;
  const kf_leg *leg;
} kf_roll;
kf_status kf_tracer_roll(kf_tracer *tracer, kf_roll *roll, kf_error *error);

/* Writes an array of the last frame's living particles from the device into the buffer, until the
   next seek. If it fails, the tracer is unharmed, and the caller uploads the frame's array. */
kf_status kf_tracer_draw(kf_tracer *tracer, kf_basic basic, const kf_vertex_buffer *buffer,
                         kf_error *error);

const char *kf_tracer_backend(const kf_tracer *tracer);
/* Why the tracer left its device for the CPU, or null. */
const char *kf_tracer_fallback_reason(const kf_tracer *tracer);
/* Runge-Kutta steps tried so far, with the rejected and the repeated ones. */
uint64_t kf_tracer_attempts(const kf_tracer *tracer);
/* Particles passed from rank to rank so far, over the whole team. */
uint64_t kf_tracer_handovers(const kf_tracer *tracer);

#endif
