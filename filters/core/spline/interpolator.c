#include "spline/interpolator.h"

#include "base/memory.h"
#include "base/values.h"
#include "device/cpu_device.h"
#include "device/turns.h"
#include "spline/residents.h"

#include <stdlib.h>

typedef struct {
  kf_turns results;
  kf_array result; /* the last in `on_device`, taken as vectors */
  kf_buffer on_device;
} channel_memory;

struct kf_interpolator {
  kf_spline *spline;
  kf_device *device;
  bool may_fall_back;
  kf_residents residents;
  channel_memory *memory;
  kf_blend_job *jobs;
  int room;
};

kf_status kf_interpolator_create(kf_spline *spline, kf_device *device, bool may_fall_back,
                                 kf_interpolator **interpolator, kf_error *error) {
  if (KF_NEW(*interpolator, 1, error) != KF_OK) {
    device->close(device);
    return KF_OUT_OF_MEMORY;
  }
  **interpolator =
      (kf_interpolator){.spline = spline, .device = device, .may_fall_back = may_fall_back};
  return KF_OK;
}

static void free_memory(kf_interpolator *self) {
  for (int c = 0; c < self->room; c++) {
    kf_turns_clear(&self->memory[c].results, self->device);
    kf_buffer_release(self->device, &self->memory[c].on_device);
  }
  free(self->memory);
  free(self->jobs);
  self->memory = nullptr;
  self->jobs = nullptr;
  self->room = 0;
}

static void close_device(kf_interpolator *self) {
  free_memory(self);
  kf_residents_clear(&self->residents, self->device);
  self->device->close(self->device);
}

void kf_interpolator_destroy(kf_interpolator *self) {
  if (self)
    close_device(self);
  free(self);
}

const char *kf_interpolator_backend(const kf_interpolator *self) { return self->device->name; }

static kf_status make_room(kf_interpolator *self, int channels, kf_error *error) {
  if (channels <= self->room)
    return KF_OK;
  free_memory(self);
  KF_TRY(KF_NEW(self->jobs, channels, error));
  KF_TRY(KF_NEW_ZEROED(self->memory, channels, error));
  self->room = channels;
  return KF_OK;
}

static kf_status plan_blend(kf_interpolator *self, channel_memory *memory, size_t bytes,
                            kf_blend_job *job, kf_error *error) {
  memory->result.tuples = 0;
  KF_TRY(kf_take_turn(&memory->results, self->device, bytes, error));
  job->result = kf_latest_values(&memory->results);
  if (self->device->shares_host_memory)
    return KF_OK;
  for (int end = 0; end < 2; end++) {
    KF_TRY(kf_make_resident(&self->residents, self->device, &job->values[end], error));
    KF_TRY(kf_make_resident(&self->residents, self->device, &job->slopes[end], error));
  }
  KF_TRY(kf_reserve_beside(&self->residents, self->device, &memory->on_device, bytes, error));
  job->result = memory->on_device.memory;
  memory->result =
      (kf_array){job->result, job->is_double ? KF_FLOAT64 : KF_FLOAT32, 3, job->count / 3};
  return KF_OK;
}

static kf_status blend_segment(kf_interpolator *self, const kf_segment *segment, double time,
                               kf_error *error) {
  const kf_skeleton *skeleton = segment->start->skeleton;
  kf_device *device = self->device;
  KF_TRY(make_room(self, skeleton->channel_count, error));
  kf_begin_residence(&self->residents, device);
  int count = 0;
  for (int c = 0; c < skeleton->channel_count; c++) {
    if (!segment->curves[c].slopes[0])
      continue;
    self->jobs[count] = kf_blend_of(segment, c, time);
    KF_TRY(plan_blend(self, &self->memory[c], kf_channel_bytes(&skeleton->channels[c]),
                      &self->jobs[count++], error));
  }
  KF_TRY(device->blend(device, self->jobs, count, error));
  for (int c = 0; c < skeleton->channel_count && !device->shares_host_memory; c++)
    if (segment->curves[c].slopes[0])
      KF_TRY(kf_download_to_latest(&self->memory[c].results, device,
                                   self->memory[c].on_device.memory,
                                   kf_channel_bytes(&skeleton->channels[c]), error));
  return KF_OK;
}

static kf_status blend_somewhere(kf_interpolator *self, const kf_segment *segment, double time,
                                 kf_error *error) {
  const kf_status status = blend_segment(self, segment, time, error);
  if (status != KF_DEVICE_FULL || !self->may_fall_back)
    return status;
  kf_device *cpu;
  KF_TRY(kf_open_cpu(kf_widest_instruction_set(), &cpu, error));
  close_device(self);
  self->device = cpu;
  return blend_segment(self, segment, time, error);
}

/* The frame lacks what has been deleted since the segment's start. */
static kf_status fill_frame(kf_interpolator *self, const kf_segment *segment, kf_snapshot *frame,
                            kf_error *error) {
  const kf_kinship *kinship;
  KF_TRY(kf_spline_kinship(self->spline, frame->skeleton, &kinship, error));
  for (int c = 0; c < frame->skeleton->channel_count; c++) {
    const kf_kin kin = kinship->earlier[c];
    if (kin.channel < 0)
      return KF_FAIL(error, KF_BAD_INPUT, "The array '%s' starts between two key frames.",
                     frame->skeleton->channels[c].name);
    const kf_curve *curve = &segment->curves[kin.channel];
    const void *values =
        curve->slopes[0] ? kf_latest_values(&self->memory[kin.channel].results) : curve->values[0];
    if (kin.tuples)
      KF_TRY(kf_take_tuples(&frame->skeleton->channels[c], kin.tuples, values,
                            &frame->channels[c].values, error));
    else
      frame->channels[c].values = kf_retain_values(values);
  }
  return KF_OK;
}

kf_status kf_interpolate_frame(kf_interpolator *self, double time, kf_snapshot **frame,
                               kf_error *error) {
  kf_series *series = kf_spline_series(self->spline);
  const kf_key_run *keys = kf_spline_keys(self->spline);
  const int step = kf_step_at(keys->times, keys->steps[keys->last] + 1, &time),
            key = kf_spline_key_before(self->spline, step);
  if (time == keys->times[keys->steps[key]])
    return kf_series_keep(series, step, frame, error);
  const kf_segment *segment;
  kf_skeleton *skeleton;
  KF_TRY(kf_spline_segment(self->spline, key, &segment, error));
  KF_TRY(blend_somewhere(self, segment, time, error));
  KF_TRY(kf_series_skeleton(series, step, &skeleton, error));
  kf_status status = kf_snapshot_create(skeleton, frame, error);
  kf_skeleton_release(skeleton);
  if (status == KF_OK)
    status = fill_frame(self, segment, *frame, error);
  if (status != KF_OK) {
    kf_snapshot_release(*frame);
    *frame = nullptr;
  }
  return status;
}

kf_status kf_interpolator_draw(kf_interpolator *self, const void *values,
                               const kf_vertex_buffer *buffer, kf_error *error) {
  KF_TRY(kf_check_drawing(self->device, error));
  for (int c = 0; c < self->room; c++)
    if (values && kf_latest_values(&self->memory[c].results) == values)
      return kf_draw(self->device, self->memory[c].result, buffer, error);
  return KF_FAIL(error, KF_BAD_INPUT, "The device does not hold those points.");
}
