#include "device/device.h"

kf_status kf_reserve(kf_device *device, kf_buffer *buffer, size_t bytes, size_t kept,
                     kf_error *error) {
  if (bytes <= buffer->bytes)
    return KF_OK;
  /* What has grown once is likely to grow again, and a host's untouched pages cost nothing. */
  kf_buffer grown = {NULL,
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
  *buffer = (kf_buffer){0};
}

kf_status kf_check_drawing(const kf_device *device, kf_error *error) {
  return device->draw
             ? KF_OK
             : KF_FAIL(error, KF_DEVICE_FAILED, "%s shares no memory with OpenGL.", device->name);
}
