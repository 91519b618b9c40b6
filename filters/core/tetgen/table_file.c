#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strtod_l */
#include "tetgen/table_file.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

kf_table_file kf_open_table(const char *name, const char *text, size_t size) {
  const bool has_mark = strncmp(text, "\xef\xbb\xbf", 3) == 0;
  return (kf_table_file){name, text + (has_mark ? 3 : 0), text + size, 1};
}

kf_status kf_fail_at(const kf_table_file *file, kf_error *error, const char *format, ...) {
  char fault[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(fault, sizeof fault, format, arguments);
  va_end(arguments);
  return KF_FAIL(error, KF_BAD_INPUT, "%.120s, line %lld: %s", file->name, (long long)file->line,
                 fault);
}

static bool is_gap(char c) { return c == ' ' || c == '\t' || c == ','; }

static bool ends_row(const kf_table_file *file, const char *at) {
  return at == file->end || *at == '\n' || *at == '\r' || *at == '#';
}

bool kf_has_more_rows(kf_table_file *file) {
  for (bool is_comment = false; file->at < file->end; file->at++) {
    const bool ends_line = *file->at == '\n' || *file->at == '\r';
    is_comment = !ends_line && (is_comment || *file->at == '#');
    if (ends_line)
      file->line += *file->at == '\n' || file->at[1] != '\n';
    else if (!is_comment && !is_gap(*file->at))
      return true;
  }
  return false;
}

/* Most of a mesh is small integers, which strtod is slow to read. */
static const char *read_number(const char *text, locale_t locale, double *value) {
  const char *at = text;
  int64_t integer = 0;
  for (; *at >= '0' && *at <= '9' && at - text < 15; at++)
    integer = 10 * integer + (*at - '0');
  *value = (double)integer;
  if (at == text || !(is_gap(*at) || *at == '\n' || *at == '\r'))
    *value = strtod_l(text, (char **)&at, locale);
  return at;
}

kf_status kf_read_row(kf_table_file *file, const char *what, int fewest, int most, double *values,
                      kf_error *error) {
  if (!kf_has_more_rows(file))
    return kf_fail_at(file, error, "The file ends where %s should be.", what);
  const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr); /* glibc allocates nothing for it */
  int count = 0;
  for (; !ends_row(file, file->at); count++) {
    double value;
    const char *after = read_number(file->at, plain, &value);
    if (after == file->at || !(is_gap(*after) || ends_row(file, after)))
      return kf_fail_at(file, error, "Field %d is not a number.", count + 1);
    if (count < most)
      values[count] = value;
    for (file->at = after; is_gap(*file->at);)
      file->at++;
  }
  if (count < fewest || count > most)
    return kf_fail_at(file, error, "There are %d numbers, but %s has %s%d.", count, what,
                      fewest == most   ? ""
                      : count < fewest ? "at least "
                                       : "at most ",
                      count < fewest ? fewest : most);
  return KF_OK;
}
