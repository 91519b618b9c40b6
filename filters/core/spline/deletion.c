#include "spline/deletion.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool has_ids(const kf_piece *piece) {
  return piece->point_ids.data && kf_holds_integers(piece->point_ids) &&
         piece->point_ids.tuples >= piece->point_count;
}

static int32_t *slot_for(int32_t *table, int bits, kf_array ids, int64_t id) {
  uint64_t slot = (uint64_t)id * 0x9e3779b97f4a7c15U >> (64 - bits);
  while (table[slot] >= 0 && kf_integer_at(ids, table[slot]) != id)
    slot = (slot + 1) & (((uint64_t)1 << bits) - 1);
  return &table[slot];
}

static kf_status match_ids(const kf_piece *earlier, const kf_piece *later, int32_t *points,
                           bool *matches, kf_error *error) {
  int bits = 1;
  while ((int64_t)1 << bits < 2 * earlier->point_count)
    bits++;
  int32_t *table;
  KF_TRY(KF_NEW(table, (int64_t)1 << bits, error));
  memset(table, 0xff, sizeof *table << bits);
  const kf_array ids = earlier->point_ids;
  for (int32_t point = 0; point < earlier->point_count; point++) {
    int32_t *slot = slot_for(table, bits, ids, kf_integer_at(ids, point));
    *matches &= *slot < 0;
    *slot = point;
  }
  for (int32_t point = 0; point < later->point_count; point++) {
    points[point] = *slot_for(table, bits, ids, kf_integer_at(later->point_ids, point));
    *matches &= points[point] >= 0;
  }
  free(table);
  return KF_OK;
}

static int64_t listed_cells(const kf_piece *piece) {
  int64_t count = 0;
  for (int i = 0; i < KF_CELL_LISTS; i++)
    count += kf_cells_in(&piece->lists[i]);
  return count;
}

/* -1 if the offsets are corrupt. */
static int64_t size_of(const kf_cell_list *list, int64_t cell, int64_t *first) {
  *first = kf_integer_at(list->offsets, cell);
  const int64_t end = kf_integer_at(list->offsets, cell + 1);
  return *first < 0 || end < *first || end > list->connectivity.tuples ? -1 : end - *first;
}

static bool is_same_cell(const kf_cell_list *earlier, int64_t a, const kf_cell_list *later,
                         int64_t b, const int32_t *points, int64_t point_count) {
  int64_t from, to;
  const int64_t size = size_of(earlier, a, &from);
  if (size < 0 || size != size_of(later, b, &to))
    return false;
  for (int64_t i = 0; i < size; i++) {
    const int64_t point = kf_integer_at(later->connectivity, to + i);
    if ((uint64_t)point >= (uint64_t)point_count ||
        points[point] != kf_integer_at(earlier->connectivity, from + i))
      return false;
  }
  return true;
}

static bool match_cells(const kf_piece *earlier, const kf_piece *later, const int32_t *points,
                        int32_t *cells) {
  int64_t first = 0;
  for (int i = 0; i < KF_CELL_LISTS; i++) {
    const kf_cell_list *from = &earlier->lists[i], *to = &later->lists[i];
    for (int64_t a = 0, b = 0; b < kf_cells_in(to); a++) {
      if (kf_cells_in(from) - a < kf_cells_in(to) - b)
        return false;
      if (is_same_cell(from, a, to, b, points, later->point_count)) {
        *cells++ = (int32_t)(first + a);
        b++;
      }
    }
    first += kf_cells_in(from);
  }
  return true;
}

kf_status kf_match_deletion(const kf_piece *earlier, const kf_piece *later, int32_t *points,
                            int32_t *cells, bool *matches, kf_error *error) {
  const bool by_ids = has_ids(earlier) && has_ids(later);
  *matches = later->cell_count < earlier->cell_count &&
             listed_cells(earlier) == earlier->cell_count &&
             listed_cells(later) == later->cell_count &&
             (by_ids || later->point_count == earlier->point_count || later->point_count == 0);
  if (*matches && by_ids)
    KF_TRY(match_ids(earlier, later, points, matches, error));
  for (int32_t point = 0; point < later->point_count && !by_ids; point++)
    points[point] = point;
  *matches = *matches && match_cells(earlier, later, points, cells);
  return KF_OK;
}
