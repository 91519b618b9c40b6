#include "trace/window.h"

enum { VELOCITY = KF_MESH_ARRAY_COUNT, ARRAY_COUNT = KF_VIEW_ARRAY_COUNT + 1 };

/* A step's arrays come first, with the velocity the last of them. */
static void list_arrays(kf_mesh_view *view, const kf_velocity **velocity,
                        kf_mesh_array arrays[ARRAY_COUNT]) {
  kf_mesh_arrays(view, arrays);
  arrays[ARRAY_COUNT - 1] = arrays[VELOCITY];
  arrays[VELOCITY] =
      (kf_mesh_array){(const void **)velocity, sizeof **velocity * (size_t)view->node_count};
}

static kf_status upload(kf_device *device, kf_buffer *buffer, kf_mesh_array array,
                        kf_error *error) {
  KF_TRY(kf_reserve(device, buffer, array.bytes, 0, error));
  return device->upload(device, KF_PREFETCH_QUEUE, buffer->memory, *array.address, array.bytes,
                        error);
}

static kf_window_slot *slot_with(kf_window_slot *slots, const void *original) {
  for (kf_window_slot *slot = slots; slot < slots + KF_WINDOW_STEPS; slot++)
    if (slot->original == original)
      return slot;
  return nullptr;
}

static kf_status make_resident(kf_window *window, kf_device *device, kf_step *step,
                               kf_error *error) {
  kf_complete_mesh(step->mesh);
  kf_mesh_view view = step->mesh->view;
  const kf_velocity *velocity = step->velocity;
  kf_mesh_array arrays[ARRAY_COUNT];
  list_arrays(&view, &velocity, arrays);
  for (int a = 0; a < KF_STEP_ARRAY_COUNT; a++) {
    kf_window_slot *slot = window->slots[a];
    if (slot_with(slot, *arrays[a].address))
      continue;
    while (slot->is_in_use)
      slot++;
    kf_step_release(slot->owner);
    slot->owner = kf_step_retain(step);
    slot->original = *arrays[a].address;
    KF_TRY(upload(device, &slot->buffer, arrays[a], error));
  }
  return KF_OK;
}

static void mark_in_use(kf_window *window, kf_step *const steps[2]) {
  for (int s = 0; s < 2; s++) {
    kf_mesh_view view = steps[s]->mesh->view;
    const kf_velocity *velocity = steps[s]->velocity;
    kf_mesh_array arrays[ARRAY_COUNT];
    list_arrays(&view, &velocity, arrays);
    for (int a = 0; a < KF_STEP_ARRAY_COUNT; a++)
      for (kf_window_slot *slot = window->slots[a]; slot < window->slots[a] + KF_WINDOW_STEPS;
           slot++)
        slot->is_in_use = (s > 0 && slot->is_in_use) || slot->original == *arrays[a].address;
  }
}

kf_status kf_window_bind(kf_window *window, kf_device *device, kf_step *const steps[2], kf_leg *leg,
                         kf_error *error) {
  if (device->shares_host_memory)
    return KF_OK;
  for (int s = 0; s < 2; s++) {
    mark_in_use(window, steps);
    KF_TRY(make_resident(window, device, steps[s], error));
  }
  mark_in_use(window, steps);
  for (int s = 0; s < 2; s++) {
    kf_mesh_array arrays[ARRAY_COUNT];
    list_arrays(&leg->mesh[s], &leg->velocity[s], arrays);
    for (int a = 0; a < ARRAY_COUNT; a++) {
      if (arrays[a].bytes == 0 || (s >= leg->mesh_count && a != VELOCITY))
        continue;
      const kf_window_slot *slot =
          a < KF_STEP_ARRAY_COUNT ? slot_with(window->slots[a], *arrays[a].address) : nullptr;
      if (!slot)
        KF_TRY(upload(device, &window->of_leg[s][a], arrays[a], error));
      *arrays[a].address = slot ? slot->buffer.memory : window->of_leg[s][a].memory;
    }
  }
  leg->mesh[1] = leg->mesh[leg->mesh_count - 1];
  return device->await_prefetch(device, error);
}

kf_status kf_window_prefetch(kf_window *window, kf_device *device, kf_step *step, kf_error *error) {
  return device->shares_host_memory ? KF_OK : make_resident(window, device, step, error);
}

void kf_window_clear(kf_window *window, kf_device *device) {
  for (int a = 0; a < KF_STEP_ARRAY_COUNT; a++) {
    for (int i = 0; i < KF_WINDOW_STEPS; i++) {
      kf_step_release(window->slots[a][i].owner);
      kf_buffer_release(device, &window->slots[a][i].buffer);
    }
  }
  for (int i = 0; i < 2 * ARRAY_COUNT; i++)
    kf_buffer_release(device, &window->of_leg[i % 2][i / 2]);
  *window = (kf_window){};
}
