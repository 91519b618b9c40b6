#include "trace/step.h"

#include "base/memory.h"
#include "trace/velocity.h"

#include <stdlib.h>

static int64_t tuples_in(const kf_block *block, bool on_cells) {
  return on_cells ? block->cell_count : block->points.tuples;
}

/* The first block that has the array decides its kind. A block without it gives NaN, or 0. */
static kf_status copy_sampled(const kf_input *input, int index, kf_attribute *copy,
                              kf_error *error) {
  for (int b = input->block_count - 1; b >= 0; b--)
    if (input->blocks[b].sampled[index].values.data)
      *copy = input->blocks[b].sampled[index];
  if (!copy->values.data)
    return KF_OK;
  const bool is_integer = kf_holds_integers(copy->values);
  const int components = copy->values.components;
  copy->values = (kf_array){nullptr, is_integer ? KF_INT64 : KF_FLOAT64, components, 0};
  for (int b = 0; b < input->block_count; b++)
    copy->values.tuples += tuples_in(&input->blocks[b], copy->on_cells);
  union {
    double real;
    int64_t integer;
  } *value;
  KF_TRY(KF_NEW(value, copy->values.tuples * components, error));
  copy->values.data = value;
  for (int b = 0; b < input->block_count; b++) {
    const kf_attribute source = input->blocks[b].sampled[index];
    const int64_t tuples = tuples_in(&input->blocks[b], copy->on_cells);
    const bool fits = source.values.data && source.on_cells == copy->on_cells &&
                      source.values.components == components && source.values.tuples >= tuples &&
                      (!is_integer || kf_holds_integers(source.values));
    for (int64_t i = 0; i < tuples * components; i++, value++) {
      if (is_integer)
        value->integer = fits ? kf_integer_at(source.values, i) : 0;
      else
        value->real = fits ? kf_real_at(source.values, i) : NAN;
    }
  }
  return KF_OK;
}

static kf_status fill(const kf_input *input, kf_step *step, kf_error *error) {
  const int32_t nodes = step->mesh->view.node_count;
  KF_TRY(KF_NEW(step->velocity, nodes, error));
  kf_read_velocity(input, step->mesh, step->velocity);
  step->has_cell_velocity = input->blocks[0].velocity.on_cells;
  step->bytes = sizeof *step + sizeof *step->velocity * (size_t)nodes;
  KF_TRY(KF_NEW(step->sampled, input->sampled_count, error));
  while (step->sampled_count < input->sampled_count) {
    kf_attribute copy = {};
    KF_TRY(copy_sampled(input, step->sampled_count, &copy, error));
    step->sampled[step->sampled_count++] = copy;
    step->bytes += kf_array_bytes(copy.values);
  }
  return KF_OK;
}

kf_status kf_step_create(const kf_input *input, kf_mesh *mesh, kf_step **step, kf_error *error) {
  KF_TRY(KF_NEW(*step, 1, error));
  **step = (kf_step){.mesh = kf_mesh_retain(mesh), .references = 1};
  const kf_status status = fill(input, *step, error);
  if (status != KF_OK) {
    kf_step_release(*step);
    *step = nullptr;
  }
  return status;
}

kf_step *kf_step_retain(kf_step *step) {
  step->references++;
  return step;
}

void kf_step_release(kf_step *step) {
  if (!step || --step->references > 0)
    return;
  for (int i = 0; i < step->sampled_count; i++)
    free((void *)step->sampled[i].values.data);
  free(step->sampled);
  free(step->velocity);
  kf_mesh_release(step->mesh);
  free(step);
}
