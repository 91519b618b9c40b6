#ifndef KF_BASE_STATUS_H
#define KF_BASE_STATUS_H

typedef enum [[nodiscard]] {
  KF_OK,
  KF_BAD_INPUT,
  KF_OUT_OF_MEMORY,
  KF_DEVICE_FULL,
  KF_DEVICE_FAILED,
  KF_CANCELLED
} kf_status;

/* Filled by any call that returns something other than KF_OK. The text is meant for users. */
typedef struct {
  char message[320];
} kf_error;

[[gnu::format(printf, 2, 3)]] void kf_describe(kf_error *error, const char *format, ...);

#define KF_FAIL(error, status, ...) (kf_describe(error, __VA_ARGS__), status)

#define KF_TRY(call)                                                                               \
  do {                                                                                             \
    const kf_status kf_tried = (call);                                                             \
    if (kf_tried != KF_OK)                                                                         \
      return kf_tried;                                                                             \
  } while (0)

#endif
