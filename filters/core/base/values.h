/* Arrays that several owners share, and that do not change once they are shared. */
#ifndef KF_BASE_VALUES_H
#define KF_BASE_VALUES_H

#include "base/status.h"

#include <stddef.h>

/* Leaves `*values`, which may be null, with one owner and `bytes` of uninitialised room. It reuses
   what is there if it can, since touching fresh memory costs more than filling it. */
kf_status kf_renew_values(void **values, size_t bytes, kf_error *error);

/* These take null too. */
void *kf_retain_values(const void *values);
void kf_release_values(void *values);
size_t kf_bytes_of_values(const void *values);
bool kf_values_are_shared(const void *values);

#endif
