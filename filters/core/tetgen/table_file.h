/* Reads a text file as rows of numbers. It skips comments and blank lines, and knows each row's
 * line. */
#ifndef KF_TETGEN_TABLE_FILE_H
#define KF_TETGEN_TABLE_FILE_H

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *name;
  const char *at, *end;
  int64_t line;
} kf_table_file;

/* `text` must have a zero byte after its `size`. */
kf_table_file kf_open_table(const char *name, const char *text, size_t size);

/* Reads from `fewest` to `most` numbers, and leaves the others as they are. `what` names the row.
 */
kf_status kf_read_row(kf_table_file *file, const char *what, int fewest, int most, double *values,
                      kf_error *error);
bool kf_has_more_rows(kf_table_file *file);

/* Describes a fault of the row that was read last, and gives KF_BAD_INPUT. */
[[gnu::format(printf, 3, 4)]] kf_status kf_fail_at(const kf_table_file *file, kf_error *error,
                                                   const char *format, ...);

#endif
