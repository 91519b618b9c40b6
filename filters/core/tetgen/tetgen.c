#include "tetgen/tetgen.h"

#include "base/memory.h"
#include "kernels/point.h"

#include <stdlib.h>

enum {
  LONGEST_ROW = 12 + KF_MAX_TETGEN_ATTRIBUTES,
  MOST_ROWS = INT32_MAX / 10,
  CELLS_THAT_VOTE = 100
};

static bool is_between(double value, double lowest, double highest) {
  return value >= lowest && value <= highest && value == floor(value);
}

static kf_status check_header(const kf_table_file *file, double rows, double attributes,
                              kf_error *error) {
  if (!is_between(rows, 1, MOST_ROWS))
    return kf_fail_at(file, error, "The count is %g, but must be from 1 to %d.", rows, MOST_ROWS);
  if (!is_between(attributes, 0, KF_MAX_TETGEN_ATTRIBUTES))
    return kf_fail_at(file, error, "There are %g attributes; the limit is %d.", attributes,
                      KF_MAX_TETGEN_ATTRIBUTES);
  if (2 * rows * (attributes + 3) > (double)(file->end - file->at))
    return kf_fail_at(file, error, "The file is too short for %.0f rows.", rows);
  return KF_OK;
}

static kf_status allocate_attributes(double **attributes, int count, int32_t rows,
                                     kf_error *error) {
  for (int i = 0; i < count; i++)
    KF_TRY(KF_NEW(attributes[i], rows, error));
  return KF_OK;
}

static kf_status check_end(kf_table_file *file, int32_t rows, kf_error *error) {
  return kf_has_more_rows(file)
             ? kf_fail_at(file, error, "There are more than the %d rows that the header names.",
                          rows)
             : KF_OK;
}

static kf_status read_nodes(kf_table_file *file, kf_tetgen_mesh *mesh, double *first_number,
                            kf_error *error) {
  double header[4] = {0, 3, 0, 0}, row[LONGEST_ROW];
  KF_TRY(kf_read_row(file, "the header", 1, 4, header, error));
  KF_TRY(check_header(file, header[0], header[2], error));
  if (!is_between(header[1], 2, 3) || !is_between(header[3], 0, 1))
    return kf_fail_at(file, error,
                      "The dimension must be 2 or 3, and the number of markers 0 or 1.");
  const int dimension = mesh->dimension = (int)header[1];
  const int needed = 1 + dimension + (mesh->point_attribute_count = (int)header[2]);
  mesh->point_count = (int32_t)header[0];
  KF_TRY(KF_NEW(mesh->points, 3 * mesh->point_count, error));
  KF_TRY(allocate_attributes(mesh->point_attributes, mesh->point_attribute_count, mesh->point_count,
                             error));
  if (header[3] > 0)
    KF_TRY(KF_NEW(mesh->markers, mesh->point_count, error));
  for (int32_t i = 0; i < mesh->point_count; i++) {
    row[needed] = 0; /* TetGen lets a marker be left out */
    KF_TRY(kf_read_row(file, "a point", needed, needed + (mesh->markers != nullptr), row, error));
    *first_number = i == 0 ? row[0] : *first_number;
    if (!is_between(*first_number, 0, 1) || row[0] != *first_number + i)
      return kf_fail_at(file, error,
                        "This point has the number %g, but points must count up from 0 or 1.",
                        row[0]);
    const kf_point point = kf_xyz(row[1], row[2], dimension == 3 ? row[3] : 0);
    if (!kf_is_finite(point) || !is_between(row[needed], INT32_MIN, INT32_MAX))
      return kf_fail_at(file, error, "Coordinates must be finite, and a marker an integer.");
    memcpy(mesh->points + 3 * i, &point, sizeof point);
    for (int a = 0; a < mesh->point_attribute_count; a++)
      mesh->point_attributes[a][i] = row[1 + dimension + a];
    if (mesh->markers)
      mesh->markers[i] = (int32_t)row[needed];
  }
  return check_end(file, mesh->point_count, error);
}

static kf_status read_elements(kf_table_file *file, kf_tetgen_mesh *mesh, double first_number,
                               kf_error *error) {
  const int corners = mesh->dimension + 1, with_middles = corners * (corners + 1) / 2;
  double header[3] = {0, corners, 0}, row[LONGEST_ROW];
  KF_TRY(kf_read_row(file, "the header", 1, 3, header, error));
  KF_TRY(check_header(file, header[0], header[2], error));
  if (header[1] != corners && header[1] != with_middles)
    return kf_fail_at(file, error, "Elements in %d dimensions have %d or %d points, not %g.",
                      mesh->dimension, corners, with_middles, header[1]);
  const int size = mesh->points_per_cell = (int)header[1];
  const int needed = 1 + size + (mesh->cell_attribute_count = (int)header[2]);
  mesh->cell_count = (int32_t)header[0];
  KF_TRY(KF_NEW(mesh->connectivity, size * mesh->cell_count, error));
  KF_TRY(allocate_attributes(mesh->cell_attributes, mesh->cell_attribute_count, mesh->cell_count,
                             error));
  for (int32_t i = 0; i < mesh->cell_count; i++) {
    KF_TRY(kf_read_row(file, "an element", needed, needed, row, error));
    for (int p = 0; p < size; p++) {
      if (!is_between(row[1 + p] - first_number, 0, mesh->point_count - 1))
        return kf_fail_at(file, error, "There is no point %.15g: they run from %g to %.0f.",
                          row[1 + p], first_number, first_number + mesh->point_count - 1);
      mesh->connectivity[size * i + p] = (int32_t)(row[1 + p] - first_number);
    }
    for (int a = 0; a < mesh->cell_attribute_count; a++)
      mesh->cell_attributes[a][i] = row[1 + size + a];
  }
  return check_end(file, mesh->cell_count, error);
}

/* Programs differ in the order of the points on the edges, so the geometry tells it. */
static kf_status order_middles(const char *name, kf_tetgen_mesh *mesh, kf_error *error) {
  static const int EDGES[6][2] = {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}};
  const int corners = mesh->dimension + 1, size = mesh->points_per_cell;
  const kf_point *points = (const kf_point *)mesh->points;
  int order[6] = {}, used = 0;
  for (int edge = 0; edge < size - corners; edge++) {
    double least = INFINITY;
    for (int middle = corners; middle < size; middle++) {
      double sum = 0;
      for (int32_t cell = 0; cell < mesh->cell_count;
           cell += 1 + mesh->cell_count / CELLS_THAT_VOTE) {
        const int32_t *ids = mesh->connectivity + size * cell;
        /* NOLINTBEGIN(clang-analyzer-core.NullDereference): the points have been read */
        sum +=
            kf_distance(kf_between(points[ids[EDGES[edge][0]]], points[ids[EDGES[edge][1]]], 0.5),
                        points[ids[middle]]);
        /* NOLINTEND(clang-analyzer-core.NullDereference) */
      }
      order[edge] = sum < least ? middle : order[edge];
      least = fmin(sum, least);
    }
    used |= 1 << order[edge];
  }
  if (used != (1 << size) - (1 << corners))
    return KF_FAIL(error, KF_BAD_INPUT,
                   "%.120s: The points after the corners are not one on each edge.", name);
  for (int32_t cell = 0; size > corners && cell < mesh->cell_count; cell++) {
    int32_t *ids = mesh->connectivity + size * cell, given[10];
    memcpy(given, ids, sizeof *ids * (size_t)size);
    for (int edge = 0; edge < size - corners; edge++)
      ids[corners + edge] = given[order[edge]];
  }
  return KF_OK;
}

kf_status kf_read_tetgen(kf_table_file nodes, kf_table_file elements, kf_tetgen_mesh *mesh,
                         kf_error *error) {
  *mesh = (kf_tetgen_mesh){};
  double first_number = 0;
  KF_TRY(read_nodes(&nodes, mesh, &first_number, error));
  KF_TRY(read_elements(&elements, mesh, first_number, error));
  return order_middles(elements.name, mesh, error);
}

void kf_tetgen_destroy(kf_tetgen_mesh *mesh) {
  free(mesh->points);
  free(mesh->connectivity);
  free(mesh->markers);
  for (int i = 0; i < KF_MAX_TETGEN_ATTRIBUTES; i++) {
    free(mesh->point_attributes[i]);
    free(mesh->cell_attributes[i]);
  }
}
