#include "base/values.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
  alignas(64) atomic_int owners;
  size_t bytes;
} header;

static header *header_of(const void *values) { return (header *)values - 1; }

kf_status kf_renew_values(void **values, size_t bytes, kf_error *error) {
  if (*values && !kf_values_are_shared(*values) && header_of(*values)->bytes == bytes)
    return KF_OK;
  kf_release_values(*values);
  header *fresh = kf_allocate(1, sizeof(header) + bytes, error);
  *values = fresh ? fresh + 1 : nullptr;
  if (!fresh)
    return KF_OUT_OF_MEMORY;
  atomic_init(&fresh->owners, 1);
  fresh->bytes = bytes;
  return KF_OK;
}

void *kf_retain_values(const void *values) {
  if (values)
    header_of(values)->owners++;
  return (void *)values;
}

void kf_release_values(void *values) {
  if (values && --header_of(values)->owners == 0)
    free(header_of(values));
}

size_t kf_bytes_of_values(const void *values) { return values ? header_of(values)->bytes : 0; }

bool kf_values_are_shared(const void *values) { return values && header_of(values)->owners > 1; }
