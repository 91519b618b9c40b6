#include "model/decoder.h"

#include "base/memory.h"
#include "model/slab_decoder.h"
#include "model/tasks.h"

#include <stdlib.h>

typedef struct {
  kf_slab slab;
  kf_slab_window window;
  int frame;     /* in a record */
  bool is_still; /* the values are its origin */
} stored_slab;

struct kf_decoder {
  kf_stored_act act;
  stored_slab *slabs; /* of the wanted channels */
  int slab_count, frame_count;
  void **values;   /* by channel */
  kf_span *frames; /* of the record that was fetched last */
  bool has_bases;
  int window; /* that the slabs hold, or -1 */
  /* For the present tasks. */
  int first_slab, step;
};

static kf_status fetch(kf_decoder *self, int64_t record, int frames, kf_error *error) {
  kf_span bytes;
  KF_TRY(self->act.records.fetch(self->act.records.context, record, &bytes, error));
  return kf_split_record(bytes, frames, self->frames, error);
}

/* Before anything of the claimed sizes is allocated. */
static kf_status check_sizes(kf_decoder *self, kf_error *error) {
  const kf_act_shape shape = self->act.shape;
  if (shape.channel_count < 0 || shape.step_count < 1 || shape.window_steps < 1 ||
      shape.window_steps > KF_LONGEST_WINDOW)
    return KF_DAMAGED(error, "it claims an absurd number of steps");
  for (int c = 0; c < shape.channel_count; c++) {
    const kf_channel *channel = &self->act.channels[c];
    if (channel->components < 1 || channel->components > KF_MOST_COMPONENTS ||
        channel->tuples < 1 || channel->tuples > INT32_MAX ||
        self->frame_count + kf_slabs_in(channel) > INT32_MAX)
      return KF_DAMAGED(error, "an array claims an absurd size");
    self->frame_count += (int)kf_slabs_in(channel);
  }
  return KF_OK;
}

static kf_status read_origin(void *context, int index, kf_error *error) {
  kf_decoder *self = context;
  return kf_read_origin(&self->slabs[self->first_slab + index].slab, self->frames[index], error);
}

static kf_status open_channel(kf_decoder *self, int c, int first_frame, kf_error *error) {
  const kf_channel *channel = &self->act.channels[c];
  const int count = (int)kf_slabs_in(channel);
  self->first_slab = self->slab_count;
  KF_TRY(fetch(self, c, count, error));
  for (int i = 0; i < count; i++) {
    const kf_slab slab = kf_slab_of(self->act.channels, c, i);
    if (!kf_could_hold(self->frames[i].size, (double)kf_slab_bytes(&slab, slab.tuples)))
      return KF_DAMAGED(error, "an array claims an absurd size");
    self->slabs[self->slab_count++] = (stored_slab){.slab = slab, .frame = first_frame + i};
  }
  KF_TRY(kf_run_tasks(read_origin, self, count, error));
  self->values[c] = kf_allocate(1, kf_channel_bytes(channel), error);
  return self->values[c] ? KF_OK : KF_OUT_OF_MEMORY;
}

static kf_status open_act(kf_decoder *self, const bool *wanted, kf_error *error) {
  KF_TRY(check_sizes(self, error));
  KF_TRY(KF_NEW_ZEROED(self->values, self->act.shape.channel_count, error));
  KF_TRY(KF_NEW(self->frames, self->frame_count, error));
  KF_TRY(KF_NEW(self->slabs, self->frame_count, error));
  for (int c = 0, frame = 0; c < self->act.shape.channel_count; c++) {
    if (!wanted || wanted[c])
      KF_TRY(open_channel(self, c, frame, error));
    frame += (int)kf_slabs_in(&self->act.channels[c]);
  }
  return KF_OK;
}

kf_status kf_decoder_create(const kf_stored_act *act, const bool *wanted, kf_decoder **decoder,
                            kf_error *error) {
  kf_decoder *self;
  KF_TRY(KF_NEW(self, 1, error));
  *self = (kf_decoder){.act = *act, .window = -1};
  const kf_status status = open_act(self, wanted, error);
  if (status == KF_OK)
    *decoder = self;
  else
    kf_decoder_destroy(self);
  return status;
}

void kf_decoder_destroy(kf_decoder *self) {
  if (!self)
    return;
  for (int i = 0; i < self->slab_count; i++) {
    kf_slab_window_clear(&self->slabs[i].slab, &self->slabs[i].window);
    kf_slab_clear(&self->slabs[i].slab);
  }
  for (int c = 0; self->values && c < self->act.shape.channel_count; c++)
    free(self->values[c]);
  free(self->values);
  free(self->frames);
  free(self->slabs);
  free(self);
}

static kf_status read_basis(void *context, int index, kf_error *error) {
  kf_decoder *self = context;
  stored_slab *at = &self->slabs[index];
  return kf_read_basis(&at->slab, self->frames[at->frame], error);
}

static kf_status read_window(void *context, int index, kf_error *error) {
  kf_decoder *self = context;
  stored_slab *at = &self->slabs[index];
  const kf_act_shape shape = self->act.shape;
  const int first = self->step - (self->step - 1) % shape.window_steps;
  const kf_window_steps steps = {self->act.times + first,
                                 (int)kf_smaller(shape.window_steps, shape.step_count - first)};
  return kf_read_window(&at->slab, self->frames[at->frame], steps, &at->window, error);
}

static kf_status rebuild(void *context, int index, kf_error *error) {
  kf_decoder *self = context;
  stored_slab *at = &self->slabs[index];
  const kf_slab_window none = {}, *window = self->step > 0 ? &at->window : &none;
  const kf_span patch = self->step > 0 ? self->frames[at->frame] : (kf_span){};
  const bool is_still = !window->tiles && patch.size == 0;
  if (is_still && at->is_still)
    return KF_OK;
  at->is_still = false;
  KF_TRY(kf_rebuild_slab(
      &at->slab, window, (self->step - 1) % self->act.shape.window_steps, patch,
      (char *)self->values[at->slab.channel] + kf_slab_bytes(&at->slab, at->slab.first), error));
  at->is_still = is_still;
  return KF_OK;
}

static kf_status fetch_step(kf_decoder *self, kf_error *error) {
  const kf_act_shape shape = self->act.shape;
  const int window = (self->step - 1) / shape.window_steps;
  if (!self->has_bases) {
    KF_TRY(fetch(self, kf_basis_record(shape), self->frame_count, error));
    KF_TRY(kf_run_tasks(read_basis, self, self->slab_count, error));
    self->has_bases = true;
  }
  if (self->window != window) {
    self->window = -1;
    KF_TRY(fetch(self, kf_window_record(shape, window), self->frame_count, error));
    KF_TRY(kf_run_tasks(read_window, self, self->slab_count, error));
    self->window = window;
  }
  return fetch(self, kf_window_record(shape, window) + 1 + (self->step - 1) % shape.window_steps,
               self->frame_count, error);
}

kf_status kf_decode_step(kf_decoder *self, int step, const void *const **values, kf_error *error) {
  if (step < 0 || step >= self->act.shape.step_count)
    return KF_DAMAGED(error, "a step is not in its act");
  self->step = step;
  if (step > 0)
    KF_TRY(fetch_step(self, error));
  *values = (const void *const *)self->values;
  return kf_run_tasks(rebuild, self, self->slab_count, error);
}
