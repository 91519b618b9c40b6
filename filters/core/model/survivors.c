#include "model/survivors.h"

#include "model/packing.h"

#include <string.h>

void kf_invert_map(const int32_t *from, int64_t from_count, int32_t *to, int64_t to_count) {
  for (int64_t i = 0; i < to_count; i++)
    to[i] = -1;
  for (int32_t i = 0; i < from_count; i++)
    if (from[i] >= 0)
      to[from[i]] = i;
}

kf_status kf_check_indices(kf_array indices, int64_t limit, kf_error *error) {
  int is_outside = 0;
  for (int64_t i = 0; i < indices.tuples; i++)
    is_outside |= (uint64_t)kf_integer_at(indices, i) >= (uint64_t)limit;
  return is_outside ? KF_DAMAGED(error, "it names a point or cell that is not there") : KF_OK;
}

kf_status kf_check_cells(kf_cell_list cells, int64_t point_count, kf_error *error) {
  const int64_t count = kf_cells_in(&cells);
  int is_wrong = cells.offsets.tuples < 1 || kf_integer_at(cells.offsets, 0) != 0 ||
                 kf_integer_at(cells.offsets, count) != cells.connectivity.tuples;
  for (int64_t cell = 0; cell < count; cell++)
    is_wrong |= kf_integer_at(cells.offsets, cell + 1) < kf_integer_at(cells.offsets, cell);
  return is_wrong ? KF_DAMAGED(error, "the sizes of its cells do not add up")
                  : kf_check_indices(cells.connectivity, point_count, error);
}

kf_status kf_check_faces(kf_array faces, int64_t polyhedra, int64_t point_count, kf_error *error) {
  int64_t faces_left = 0, points_left = 0;
  bool is_wrong = false;
  for (int64_t i = 0; i < faces.tuples && !is_wrong; i++) {
    const int64_t value = kf_integer_at(faces, i);
    is_wrong = value < 0 || (points_left > 0 && value >= point_count);
    if (points_left > 0) {
      points_left--;
    } else if (faces_left > 0) {
      faces_left--;
      points_left = value;
    } else {
      polyhedra--;
      faces_left = value;
    }
  }
  return is_wrong || polyhedra != 0 || faces_left > 0 || points_left > 0
             ? KF_DAMAGED(error, "the faces of its polyhedra do not add up")
             : KF_OK;
}

void kf_keep_tuples(kf_survivors kept, size_t tuple_bytes, const void *from, void *to) {
  for (int64_t first = 0, end; first < kept.count; first = end) {
    for (end = first + 1; end < kept.count; end++)
      if (kept.tuples[end] != kept.tuples[end - 1] + 1)
        break;
    memcpy((char *)to + tuple_bytes * (size_t)first,
           (const char *)from + tuple_bytes * (size_t)kept.tuples[first],
           tuple_bytes * (size_t)(end - first));
  }
}

kf_survivors kf_cells_within(kf_survivors kept, int64_t first, int64_t count) {
  int64_t begin = 0;
  while (begin < kept.count && kept.tuples[begin] < first)
    begin++;
  int64_t end = begin;
  while (end < kept.count && kept.tuples[end] >= first && kept.tuples[end] < first + count &&
         (end == begin || kept.tuples[end] > kept.tuples[end - 1]))
    end++;
  return (kf_survivors){kept.tuples + begin, end - begin};
}

static void set_integer(void *values, kf_type type, int64_t index, int64_t value) {
  if (type == KF_INT32)
    ((int32_t *)values)[index] = (int32_t)value;
  else
    ((int64_t *)values)[index] = value;
}

void kf_keep_offsets(kf_cell_list earlier, kf_survivors kept, int64_t first, void *offsets) {
  int64_t end = 0;
  set_integer(offsets, earlier.offsets.type, 0, 0);
  for (int64_t i = 0; i < kept.count; i++) {
    const int64_t cell = kept.tuples[i] - first;
    end += kf_integer_at(earlier.offsets, cell + 1) - kf_integer_at(earlier.offsets, cell);
    set_integer(offsets, earlier.offsets.type, i + 1, end);
  }
}

void kf_keep_connectivity(kf_cell_list earlier, kf_survivors kept, int64_t first,
                          const int32_t *points, void *connectivity) {
  for (int64_t i = 0, to = 0; i < kept.count; i++) {
    const int64_t cell = kept.tuples[i] - first, end = kf_integer_at(earlier.offsets, cell + 1);
    for (int64_t from = kf_integer_at(earlier.offsets, cell); from < end; from++) {
      const int64_t point = kf_integer_at(earlier.connectivity, from);
      set_integer(connectivity, earlier.connectivity.type, to++, points ? points[point] : point);
    }
  }
}
