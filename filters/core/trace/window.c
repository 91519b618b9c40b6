#include "trace/window.h"

enum { ALIGNMENT = 256 };

static size_t padded(size_t bytes) { return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static bool holds(const kf_window_slot *slot, const kf_step *step, bool is_mesh) {
  return slot->step && step && (is_mesh ? slot->step->mesh == step->mesh : slot->step == step);
}

/* The slot that has the step's mesh or velocity, or else an emptied one that the leg can spare. */
static kf_window_slot *slot_for(kf_window *window, const kf_step *step, bool is_mesh) {
  kf_window_slot *slots = is_mesh ? window->meshes : window->velocities, *spare = slots;
  for (kf_window_slot *slot = slots; slot < slots + KF_WINDOW_SLOTS; slot++) {
    if (holds(slot, step, is_mesh))
      return slot;
    if (!holds(slot, window->steps[0], is_mesh) && !holds(slot, window->steps[1], is_mesh))
      spare = slot;
  }
  kf_step_release(spare->step);
  spare->step = NULL;
  return spare;
}

static kf_status upload_mesh(kf_device *device, const kf_mesh *mesh, kf_window_slot *slot,
                             kf_error *error) {
  slot->view = mesh->view;
  kf_mesh_array arrays[KF_MESH_ARRAY_COUNT];
  kf_mesh_arrays(&slot->view, arrays);
  size_t bytes = 0;
  for (int i = 0; i < KF_MESH_ARRAY_COUNT; i++)
    bytes += padded(arrays[i].bytes);
  KF_TRY(kf_reserve(device, &slot->buffer, bytes, 0, error));
  char *to = slot->buffer.memory;
  for (int i = 0; i < KF_MESH_ARRAY_COUNT; to += padded(arrays[i++].bytes)) {
    KF_TRY(
        device->upload(device, KF_PREFETCH_QUEUE, to, *arrays[i].address, arrays[i].bytes, error));
    *arrays[i].address = to;
  }
  return KF_OK;
}

static kf_status make_resident(kf_window *window, kf_device *device, kf_step *step,
                               kf_mesh_view *view, const kf_velocity **velocity, kf_error *error) {
  *view = step->mesh->view;
  *velocity = step->velocity;
  if (device->shares_host_memory)
    return KF_OK;
  kf_window_slot *slot = slot_for(window, step, true);
  if (!slot->step) {
    KF_TRY(upload_mesh(device, step->mesh, slot, error));
    slot->step = kf_step_retain(step);
  }
  *view = slot->view;
  slot = slot_for(window, step, false);
  if (!slot->step) {
    const size_t bytes = sizeof *step->velocity * (size_t)view->node_count;
    KF_TRY(kf_reserve(device, &slot->buffer, bytes, 0, error));
    KF_TRY(device->upload(device, KF_PREFETCH_QUEUE, slot->buffer.memory, step->velocity, bytes,
                          error));
    slot->step = kf_step_retain(step);
  }
  *velocity = slot->buffer.memory;
  return KF_OK;
}

kf_status kf_window_bind(kf_window *window, kf_device *device, kf_step *steps[2], kf_leg *leg,
                         kf_error *error) {
  for (int i = 0; i < 2; i++)
    kf_step_retain(steps[i]);
  for (int i = 0; i < 2; i++) {
    kf_step_release(window->steps[i]);
    window->steps[i] = steps[i];
  }
  for (int i = 0; i < 2; i++)
    KF_TRY(make_resident(window, device, steps[i], &leg->mesh[i], &leg->velocity[i], error));
  /* By content: a mesh that left the cache and was prepared again is the same mesh. */
  leg->mesh_count = kf_is_same_mesh(steps[0]->fingerprint, steps[1]->fingerprint) ? 1 : 2;
  return device->await_prefetch(device, error);
}

kf_status kf_window_prefetch(kf_window *window, kf_device *device, kf_step *step, kf_error *error) {
  kf_mesh_view view;
  const kf_velocity *velocity;
  return make_resident(window, device, step, &view, &velocity, error);
}

void kf_window_clear(kf_window *window, kf_device *device) {
  for (int i = 0; i < KF_WINDOW_SLOTS; i++) {
    kf_step_release(window->meshes[i].step);
    kf_step_release(window->velocities[i].step);
    kf_buffer_release(device, &window->meshes[i].buffer);
    kf_buffer_release(device, &window->velocities[i].buffer);
  }
  kf_step_release(window->steps[0]);
  kf_step_release(window->steps[1]);
  *window = (kf_window){0};
}
