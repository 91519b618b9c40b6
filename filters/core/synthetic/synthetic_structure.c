#include "synthetic/synthetic_structure.h"

#include "base/capacity.h"
#include "base/parts.h"
#include "synthetic/bricks.h"

enum { MOST_POINTS = 200000000, MOST_STEPS = 10000000, BYTES_PER_POINT = 65 };

typedef struct {
  const kf_structure_model *model;
  int points[3];   /* along a brick's axes */
  kf_range bricks; /* of the piece */
} lattice;

kf_status kf_check_synthetic_structure(const kf_synthetic_structure *structure, kf_error *error) {
  if (structure->structure_case != KF_BRIDGE && structure->structure_case != KF_TOWER)
    return KF_FAIL(error, KF_BAD_INPUT, "There is no case %d.", structure->structure_case);
  if (structure->point_count < 1 || structure->point_count > MOST_POINTS)
    return KF_FAIL(error, KF_BAD_INPUT, "NumberOfPoints must be from 1 to %d.", MOST_POINTS);
  if (structure->step_count < 1 || structure->step_count > MOST_STEPS)
    return KF_FAIL(error, KF_BAD_INPUT, "NumberOfSteps must be from 1 to %d.", MOST_STEPS);
  return kf_check_capacity((double)kf_structure_point_count(structure), BYTES_PER_POINT, "points",
                           "Lower the NumberOfPoints.", error);
}

static lattice lattice_of(const kf_synthetic_structure *structure) {
  lattice made = {structure->structure_case == KF_BRIDGE ? &kf_bridge : &kf_tower, {}, {0, 0}};
  const int pieces = structure->piece_count > 1 ? structure->piece_count : 1;
  const int piece = (int)kf_clamp(structure->piece, 0, pieces);
  const int64_t bricks = made.model->brick_count;
  made.bricks = (kf_range){(bricks * piece + pieces - 1) / pieces,
                           (bricks * (piece + (piece < pieces)) + pieces - 1) / pieces};
  const double *shape = made.model->proportions;
  const double each = (double)structure->point_count / made.model->brick_count;
  const double scale = cbrt(each / (shape[0] * shape[1] * shape[2]));
  made.points[0] = (int)fmax(round(scale * shape[0]), 2);
  made.points[1] = (int)fmax(round(scale * shape[1]), 2);
  made.points[2] = (int)fmax(round(each / made.points[0] / made.points[1]), 4);
  return made;
}

double kf_structure_time(const kf_synthetic_structure *structure, int step) {
  return step > 0 ? lattice_of(structure).model->duration * step / (structure->step_count - 1) : 0;
}

int64_t kf_structure_point_count(const kf_synthetic_structure *structure) {
  const lattice grid = lattice_of(structure);
  return (grid.bricks.end - grid.bricks.begin) * grid.points[0] * grid.points[1] * grid.points[2];
}

static void list_cells(const lattice *grid, int brick, kf_cell_range range, int32_t *hexahedra) {
  const int32_t row = grid->points[0], layer = row * grid->points[1];
  const int32_t corners[8] = {0, 1, row + 1, row, layer, layer + 1, layer + row + 1, layer + row};
  for (int k = range.first[1]; k < range.end[1]; k++)
    for (int j = range.first[0]; j < range.end[0]; j++)
      for (int i = 0; i < 8 * (row - 1); i++)
        *hexahedra++ = (brick * grid->points[2] + k) * layer + j * row + i / 8 + corners[i % 8];
}

int64_t kf_structure_cells(const kf_synthetic_structure *structure, int step, int32_t *hexahedra,
                           int32_t *parts) {
  const lattice grid = lattice_of(structure);
  const kf_cell_range all = {{0, 0}, {grid.points[1] - 1, grid.points[2] - 1}};
  int64_t count = 0;
  for (int brick = (int)grid.bricks.begin; brick < grid.bricks.end; brick++) {
    const kf_cell_range range =
        grid.model->whole_cells(brick, kf_structure_time(structure, step), all);
    if (hexahedra)
      list_cells(&grid, brick - (int)grid.bricks.begin, range, hexahedra + 8 * count);
    const int64_t first = count;
    count += (int64_t)(grid.points[0] - 1) * (range.end[0] - range.first[0]) *
             (range.end[1] - range.first[1]);
    for (int64_t cell = first; parts && cell < count; cell++)
      parts[cell] = brick;
  }
  return count;
}

static kf_row_end between(const kf_row_end *a, const kf_row_end *b, double share) {
  return (kf_row_end){kf_along(a->rest, kf_minus(b->rest, a->rest), share),
                      kf_along(a->moved, kf_minus(b->moved, a->moved), share),
                      a->stress + (b->stress - a->stress) * share};
}

static void set_vector(float *vectors, int64_t index, kf_point value) {
  vectors[3 * index] = (float)value.x;
  vectors[3 * index + 1] = (float)value.y;
  vectors[3 * index + 2] = (float)value.z;
}

void kf_structure_points(const kf_synthetic_structure *structure, int step, float *coordinates,
                         float *displacements, float *stresses) {
  const lattice grid = lattice_of(structure);
  double states[KF_MOST_BRICKS][KF_BRICK_STATE];
  for (int brick = 0; brick < grid.model->brick_count; brick++)
    grid.model->prepare(brick, kf_structure_time(structure, step), states[brick]);
#pragma omp parallel for if (structure->point_count > KF_WORTH_THREADS)
  for (int layer = 0; layer < (int)(grid.bricks.end - grid.bricks.begin) * grid.points[2];
       layer++) {
    const int brick = (int)grid.bricks.begin + layer / grid.points[2];
    kf_row_end corners[4];
    grid.model->place_layer(brick, states[brick], layer % grid.points[2] / (grid.points[2] - 1.0),
                            corners);
    const double spacing = 1.0 / (grid.points[0] - 1);
    int64_t point = (int64_t)layer * grid.points[0] * grid.points[1];
    for (int j = 0; j < grid.points[1]; j++) {
      const kf_row_end first = between(&corners[0], &corners[2], j / (grid.points[1] - 1.0));
      const kf_row_end last = between(&corners[1], &corners[3], j / (grid.points[1] - 1.0));
      for (int i = 0; i < grid.points[0]; i++, point++) {
        const kf_row_end at = between(&first, &last, i * spacing);
        set_vector(coordinates, point, at.moved);
        set_vector(displacements, point, kf_minus(at.moved, at.rest));
        stresses[point] = (float)fabs(at.stress);
      }
    }
  }
}
