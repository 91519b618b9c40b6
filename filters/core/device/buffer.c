#include "device/device.h"

kf_status kf_reserve(kf_device *device, kf_buffer *buffer, size_t bytes, size_t kept,
                     kf_error *error) {
  if (bytes <= buffer->bytes)
    return KF_OK;
  /* What has grown once is likely to grow again, and a host's untouched pages cost nothing. */
  kf_buffer grown = {nullptr,
                     buffer->memory || device->shares_host_memory ? bytes + bytes / 4 : bytes};
  if (kept == 0)
    kf_buffer_release(device, buffer);
  KF_TRY(device->allocate(device, grown.bytes, &grown.memory, error));
  const kf_status status =
      kept > 0 ? device->copy(device, grown.memory, buffer->memory, kept, error) : KF_OK;
  kf_buffer_release(device, status == KF_OK ? buffer : &grown);
  if (status == KF_OK)
    *buffer = grown;
  return status;
}

void kf_buffer_release(kf_device *device, kf_buffer *buffer) {
  if (buffer->memory)
    device->release(device, buffer->memory);
  *buffer = (kf_buffer){};
}

kf_status kf_check_drawing(const kf_device *device, kf_error *error) {
  return device->draw
             ? KF_OK
             : KF_FAIL(error, KF_DEVICE_FAILED, "%s shares no memory with OpenGL.", device->name);
}

kf_status kf_draw(kf_device *device, kf_array array, const kf_vertex_buffer *buffer,
                  kf_error *error) {
  const int component = buffer->narrowing.component;
  KF_TRY(kf_check_drawing(device, error));
  if (buffer->count < 1 || buffer->count != array.tuples)
    return KF_FAIL(error, KF_BAD_INPUT, "The device does not hold that many points.");
  if (component < KF_WHOLE_VECTOR || component >= array.components ||
      kf_floats_per_tuple(&buffer->narrowing) > array.components)
    return KF_FAIL(error, KF_BAD_INPUT, "The array has no such component.");
  return device->draw(device, array, buffer, error);
}
