#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

void kf_describe(kf_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
}
