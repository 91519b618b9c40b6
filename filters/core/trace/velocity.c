#include "trace/velocity.h"

#include "base/parts.h"
#include "kernels/shape.h"
#include "mesh/bounds.h"

static kf_status check_velocity(const kf_input *input, kf_error *error) {
  for (int b = 0; b < input->block_count; b++) {
    const kf_block *block = &input->blocks[b];
    const kf_array values = block->velocity.values;
    const long long needed = block->velocity.on_cells ? block->cell_count : block->points.tuples;
    if (!values.data || values.components < 2 || values.components > 3)
      return KF_FAIL(error, KF_BAD_INPUT, "The velocity must have 2 or 3 components, not %d.",
                     values.components);
    if (values.tuples < needed)
      return KF_FAIL(error, KF_BAD_INPUT, "The velocity has %lld values for %lld %s.",
                     (long long)values.tuples, needed,
                     block->velocity.on_cells ? "cells" : "points");
    if (block->velocity.on_cells != input->blocks[0].velocity.on_cells)
      return KF_FAIL(error, KF_BAD_INPUT,
                     "The velocity is point data in one block and cell data "
                     "in another.");
  }
  return KF_OK;
}

static void average_cells(const kf_input *input, const kf_mesh *mesh, kf_velocity *velocity) {
  const kf_mesh_view *view = &mesh->view;
  memset(velocity, 0, sizeof *velocity * (size_t)view->node_count);
  for (int32_t tet = 0; tet < view->tet_count; tet++) {
    int64_t cell = mesh->source_cells[tet];
    const kf_block *block = kf_block_of_cell(input, &cell);
    const kf_point value = kf_vector_at(block->velocity.values, cell);
    const float volume = (float)fabs(kf_cell_volume(view, tet));
    for (int corner = 0; corner < 4 && volume > 0; corner++) {
      kf_velocity *mean = &velocity[view->tets[tet].nodes[corner]];
      mean->unused += volume;
      mean->x += ((float)value.x - mean->x) * (volume / mean->unused);
      mean->y += ((float)value.y - mean->y) * (volume / mean->unused);
      mean->z += ((float)value.z - mean->z) * (volume / mean->unused);
    }
  }
}

kf_status kf_read_velocity(const kf_input *input, const kf_mesh *mesh, kf_velocity *velocity,
                           kf_error *error) {
  KF_TRY(check_velocity(input, error));
  if (input->blocks[0].velocity.on_cells) {
    average_cells(input, mesh, velocity);
    return KF_OK;
  }
#pragma omp parallel for if (mesh->view.node_count > KF_WORTH_THREADS)
  for (int32_t node = 0; node < mesh->view.node_count; node++) {
    int64_t point = mesh->view.nodes[node].source;
    const kf_block *block = kf_block_of_point(input, &point);
    const kf_point value = kf_vector_at(block->velocity.values, point);
    velocity[node] = (kf_velocity){(float)value.x, (float)value.y, (float)value.z, 0};
  }
  return KF_OK;
}

kf_status kf_suggest_duration(const kf_input *input, double *duration, kf_error *error) {
  kf_bounds bounds;
  KF_TRY(check_velocity(input, error));
  KF_TRY(kf_find_bounds(input, &bounds, error));
  double sum = 0, count = 0;
  for (int b = 0; b < input->block_count; b++) {
    const kf_array values = input->blocks[b].velocity.values;
    for (int64_t i = 0; i < values.tuples; i++) {
      const double speed = kf_length(kf_vector_at(values, i));
      if (speed > 0 && speed < INFINITY) {
        sum += speed;
        count++;
      }
    }
  }
  const double crossings = 2 * kf_distance(bounds.low, bounds.high) * count / sum;
  const double unit = pow(10, floor(log10(crossings)));
  *duration = isnormal(crossings) ? ceil(crossings / unit) * unit : 1;
  return KF_OK;
}
