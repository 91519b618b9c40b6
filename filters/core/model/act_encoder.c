#include "model/act_encoder.h"

#include "base/memory.h"
#include "model/intake.h"
#include "model/slab_encoder.h"
#include "model/tasks.h"

#include <stdlib.h>

enum { FEWEST_PROBES = 4, FRAME_BYTES = 24 }; /* the second is what zstd adds to plain values */

typedef struct {
  kf_slab slab;
  kf_intake intake;
  bool has_tiles;
} open_slab;

struct kf_act_encoder {
  kf_act_plan plan;
  open_slab *slabs;
  int slab_count;
  kf_bytes *frames; /* by slab: the basis, the window and the patches */
  int frames_per_slab;
  kf_bytes record;
  int coded, waiting; /* steps after the base */
  /* For the present tasks. */
  const kf_snapshot *snapshot;
  const kf_kinship *kinship;
};

static kf_bytes *frames_of(const kf_act_encoder *self, int slab) {
  return self->frames + (int64_t)slab * self->frames_per_slab;
}

static kf_status put_record(kf_act_encoder *self, int first, int count, int frame,
                            kf_error *error) {
  KF_TRY(kf_join_frames(frames_of(self, first) + frame, count, self->frames_per_slab, &self->record,
                        error));
  return self->plan.sink.put(self->plan.sink.context, kf_span_of(self->record), error);
}

static kf_status start_slab(void *context, int index, kf_error *error) {
  kf_act_encoder *self = context;
  kf_slab *slab = &self->slabs[index].slab;
  const size_t bytes = kf_slab_bytes(slab, slab->tuples);
  const void *origin = (const char *)self->plan.base->channels[slab->channel].values +
                       kf_slab_bytes(slab, slab->first);
  self->slabs[index].intake = (kf_intake){.origin = origin, .room = self->plan.window_steps};
  if (!(slab->origin = kf_allocate(1, bytes, error)))
    return KF_OUT_OF_MEMORY;
  memcpy(slab->origin, origin, bytes);
  return kf_compress(origin, kf_slab_items(slab), frames_of(self, index), error);
}

static kf_status count_slabs(const kf_skeleton *base, int *count, kf_error *error) {
  for (const kf_channel *at = base->channels; at < base->channels + base->channel_count; at++) {
    if (at->components > KF_MOST_COMPONENTS || at->tuples > INT32_MAX)
      return KF_FAIL(error, KF_BAD_INPUT,
                     "The array '%s' is too large: in one block, a model file takes up to %d "
                     "tuples of %d components.",
                     at->name, INT32_MAX, KF_MOST_COMPONENTS);
    *count += (int)kf_slabs_in(at);
  }
  return KF_OK;
}

kf_status kf_act_encoder_create(const kf_act_plan *plan, kf_act_encoder **encoder,
                                kf_error *error) {
  const kf_skeleton *base = plan->base->skeleton;
  int count = 0;
  KF_TRY(count_slabs(base, &count, error));
  KF_TRY(KF_NEW(*encoder, 1, error));
  kf_act_encoder *self = *encoder;
  *self = (kf_act_encoder){.plan = *plan, .frames_per_slab = plan->window_steps + 2};
  KF_TRY(KF_NEW_ZEROED(self->frames, (int64_t)count * self->frames_per_slab, error));
  KF_TRY(KF_NEW_ZEROED(self->slabs, count, error));
  for (int c = 0; c < base->channel_count; c++)
    for (int i = 0; i < kf_slabs_in(&base->channels[c]); i++)
      self->slabs[self->slab_count++].slab = kf_slab_of(base->channels, c, i);
  KF_TRY(kf_run_tasks(start_slab, self, count, error));
  for (int c = 0, first = 0; c < base->channel_count; c++) {
    KF_TRY(put_record(self, first, (int)kf_slabs_in(&base->channels[c]), 0, error));
    first += (int)kf_slabs_in(&base->channels[c]);
  }
  return KF_OK;
}

void kf_act_encoder_destroy(kf_act_encoder *self) {
  if (!self)
    return;
  for (int i = 0; i < self->slab_count; i++) {
    kf_slab_clear(&self->slabs[i].slab);
    kf_intake_clear(&self->slabs[i].intake);
    for (int frame = 0; frame < self->frames_per_slab; frame++)
      free(frames_of(self, i)[frame].data);
  }
  free(self->record.data);
  free(self->frames);
  free(self->slabs);
  free(self);
}

static kf_status take_step(void *context, int index, kf_error *error) {
  kf_act_encoder *self = context;
  open_slab *at = &self->slabs[index];
  const kf_kin kin = self->kinship->later[at->slab.channel];
  return kf_take_step(&at->intake, &at->slab,
                      kin.channel < 0 ? nullptr : self->snapshot->channels[kin.channel].values,
                      kin.tuples, kf_gauged_records(self->plan.gauge, at->slab.channel), error);
}

kf_status kf_add_probe(kf_act_encoder *self, int step, const kf_snapshot *snapshot,
                       const kf_kinship *kinship, kf_error *error) {
  self->snapshot = snapshot;
  self->kinship = kinship;
  KF_TRY(kf_run_tasks(take_step, self, self->slab_count, error));
  for (const open_slab *at = self->slabs; at < self->slabs + self->slab_count; at++)
    if (at->intake.has_moved)
      kf_gauge_step(self->plan.gauge, at->slab.channel, step, at->intake.change, at->intake.ranges);
  self->waiting++;
  return KF_OK;
}

static double bound_of(const kf_act_encoder *self, const open_slab *at) {
  return kf_gauged_bound(self->plan.gauge, at->slab.channel);
}

static kf_status choose_tiles(kf_act_encoder *self, open_slab *at, kf_error *error) {
  at->has_tiles = true;
  return kf_choose_tiles(&at->slab, self->plan.base,
                         (kf_slab_steps){at->intake.steps, at->intake.count},
                         self->plan.likely_steps, bound_of(self, at), error);
}

static kf_status learn(void *context, int index, kf_error *error) {
  kf_act_encoder *self = context;
  open_slab *at = &self->slabs[index];
  const bool learns =
      at->intake.has_moved && self->waiting >= FEWEST_PROBES && bound_of(self, at) > 0;
  if (learns)
    KF_TRY(choose_tiles(self, at, error));
  kf_slab_steps probes;
  void *ordered = nullptr;
  kf_status status = kf_empty_intake(&at->intake, &at->slab, &probes, &ordered, error);
  at->intake.latest = nullptr;
  if (status == KF_OK && learns)
    status = kf_learn_shared_modes(&at->slab, probes, bound_of(self, at), error);
  free(ordered);
  return status;
}

kf_status kf_end_probes(kf_act_encoder *self, int likely_steps, kf_error *error) {
  self->plan.likely_steps = likely_steps;
  KF_TRY(kf_gauge_share(self->plan.gauge, error));
  KF_TRY(kf_run_tasks(learn, self, self->slab_count, error));
  self->waiting = 0;
  return KF_OK;
}

/* The first window must pay for the basis too, so that no slab ever ends up larger than raw. */
static kf_status encode_steps(kf_act_encoder *self, int index, kf_slab_steps steps,
                              kf_error *error) {
  open_slab *at = &self->slabs[index];
  kf_bytes *frames = frames_of(self, index);
  KF_TRY(kf_encode_window(&at->slab, steps, self->plan.times + 1 + self->coded, bound_of(self, at),
                          frames + 1, error));
  size_t bytes = 0;
  for (int frame = self->coded > 0; frame < 2 + steps.count; frame++)
    bytes += frames[frame].size;
  if (bytes <= (kf_slab_bytes(&at->slab, at->slab.tuples) + FRAME_BYTES) * (size_t)steps.count)
    return KF_OK;
  if (self->coded > 0)
    return kf_encode_plainly(&at->slab, steps, frames + 1, error);
  kf_drop_shared_modes(&at->slab);
  free(at->slab.order);
  at->slab.order = nullptr;
  memcpy(at->slab.origin, at->intake.origin, kf_slab_bytes(&at->slab, at->slab.tuples));
  KF_TRY(kf_encode_basis(&at->slab, frames, error));
  return kf_encode_plainly(&at->slab, (kf_slab_steps){at->intake.steps, steps.count}, frames + 1,
                           error);
}

static kf_status encode_slab(void *context, int index, kf_error *error) {
  kf_act_encoder *self = context;
  open_slab *at = &self->slabs[index];
  const bool has_moved = at->intake.has_moved;
  if (self->coded == 0 && has_moved && !at->has_tiles && bound_of(self, at) > 0)
    KF_TRY(choose_tiles(self, at, error));
  if (self->coded == 0)
    KF_TRY(kf_encode_basis(&at->slab, frames_of(self, index), error));
  kf_slab_steps steps;
  void *ordered = nullptr;
  kf_status status = kf_empty_intake(&at->intake, &at->slab, &steps, &ordered, error);
  if (status == KF_OK && has_moved)
    status = encode_steps(self, index, steps, error);
  free(ordered);
  return status;
}

kf_status kf_end_steps(kf_act_encoder *self, kf_error *error) {
  if (self->waiting == 0)
    return KF_OK;
  KF_TRY(kf_gauge_share(self->plan.gauge, error));
  KF_TRY(kf_run_tasks(encode_slab, self, self->slab_count, error));
  for (int frame = self->coded > 0; frame < 2 + self->waiting; frame++)
    KF_TRY(put_record(self, 0, self->slab_count, frame, error));
  for (int64_t i = 0; i < (int64_t)self->slab_count * self->frames_per_slab; i++) {
    free(self->frames[i].data);
    self->frames[i] = (kf_bytes){};
  }
  self->coded += self->waiting;
  self->waiting = 0;
  return KF_OK;
}

kf_status kf_add_step(kf_act_encoder *self, int step, const kf_snapshot *snapshot,
                      const kf_kinship *kinship, kf_error *error) {
  KF_TRY(kf_add_probe(self, step, snapshot, kinship, error));
  return self->waiting == self->plan.window_steps ? kf_end_steps(self, error) : KF_OK;
}
