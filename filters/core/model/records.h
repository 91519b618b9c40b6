/* An act is the steps from one new mesh to the next. Its values are a list of records: each
   channel's first step, the bases, and for each window its own record and then its steps' patches.
   A record holds a frame for each slab. */
#ifndef KF_MODEL_RECORDS_H
#define KF_MODEL_RECORDS_H

#include "model/packing.h"

typedef struct {
  int channel_count, step_count, window_steps;
} kf_act_shape;

/* An act of one step has none but the first steps. */
static inline int64_t kf_record_count(kf_act_shape act) {
  const int64_t later = act.step_count - 1;
  return act.channel_count + (later > 0) + later +
         (later + act.window_steps - 1) / act.window_steps;
}

static inline int kf_basis_record(kf_act_shape act) { return act.channel_count; }

static inline int64_t kf_window_record(kf_act_shape act, int window) {
  return kf_basis_record(act) + 1 + (int64_t)window * (act.window_steps + 1);
}

/* Frame `i` is at frames[i * stride]. It replaces what the record held. */
kf_status kf_join_frames(const kf_bytes *frames, int count, int stride, kf_bytes *record,
                         kf_error *error);
kf_status kf_split_record(kf_span record, int count, kf_span *frames, kf_error *error);

#endif
