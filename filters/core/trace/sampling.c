#include "trace/sampling.h"

#include "base/memory.h"
#include "kernels/frames.h"
#include "kernels/shape.h"

typedef struct {
  const kf_step *step;
  double share; /* in time */
  int64_t cell, points[4];
  kf_weights weights;
  int nearest;
} stencil;

kf_status kf_allocate_samples(const kf_census *census, kf_frame *frame, kf_error *error) {
  const int count = census->steps[0]->sampled_count;
  KF_TRY(KF_NEW(frame->sampled, count, error));
  for (int i = 0; i < count; i++) {
    const bool is_in_first = census->steps[0]->sampled[i].values.data != NULL;
    kf_array array = census->steps[is_in_first ? 0 : 1]->sampled[i].values;
    array.tuples = frame->alive.count;
    if (array.data) {
      array.data = kf_allocate(array.tuples * array.components, sizeof(double), error);
      if (!array.data)
        return KF_OUT_OF_MEMORY;
    }
    frame->sampled[frame->sampled_count++] = array;
  }
  return KF_OK;
}

static stencil stencil_at(const kf_census *census, int s, const kf_particle *particle,
                          double blend) {
  const kf_mesh_view *view = &census->leg->mesh[s];
  const kf_pose pose = kf_pose_of(view, blend);
  const int32_t cell = particle->cell[s];
  stencil result = {.step = census->steps[s],
                    .share = s ? blend : 1 - blend,
                    .cell = kf_source_cell(census->steps[s]->mesh, cell)};
  const kf_point point = kf_to_lattice(&view->lattice, particle->position);
  result.weights = kf_weights_near(pose, cell, kf_reframe(pose, 0, kf_part_of(view, cell), point));
  for (int corner = 0; corner < 4; corner++) {
    result.points[corner] = view->nodes[view->tets[cell].nodes[corner]].source;
    if (result.weights.of[corner] > result.weights.of[result.nearest])
      result.nearest = corner;
  }
  return result;
}

static const kf_attribute *source_for(const stencil *at, int index, kf_array result) {
  const kf_attribute *source = &at->step->sampled[index];
  const bool fits = source->values.data && source->values.components == result.components &&
                    source->values.type == result.type;
  return fits ? source : NULL;
}

static double real_at(const stencil *at, const kf_attribute *source, int component) {
  if (!source)
    return NAN;
  const double *values = (const double *)source->values.data + component;
  if (source->on_cells)
    return values[at->cell * source->values.components];
  double sum = 0;
  for (int corner = 0; corner < 4; corner++)
    sum += at->weights.of[corner] * values[at->points[corner] * source->values.components];
  return sum;
}

static int64_t label_at(const stencil *at, const kf_attribute *source, int component) {
  if (!source)
    return 0;
  const int64_t tuple = source->on_cells ? at->cell : at->points[at->nearest];
  return kf_integer_at(source->values, tuple * source->values.components + component);
}

void kf_sample_particle(const kf_census *census, const kf_particle *particle, const kf_frame *frame,
                        int64_t row) {
  const double blend = kf_clamp(kf_blend_at_time(census->leg, particle->time), 0, 1);
  const stencil at[2] = {stencil_at(census, 0, particle, blend),
                         stencil_at(census, 1, particle, blend)};
  for (int i = 0; i < frame->sampled_count; i++) {
    const kf_array result = frame->sampled[i];
    const kf_attribute *sources[2] = {source_for(&at[0], i, result), source_for(&at[1], i, result)};
    for (int component = 0; result.data && component < result.components; component++) {
      const int64_t place = row * result.components + component;
      if (kf_holds_integers(result)) {
        ((int64_t *)result.data)[place] =
            label_at(&at[blend > 0.5], sources[blend > 0.5], component);
        continue;
      }
      double sum = 0;
      for (int s = 0; s < 2; s++)
        if (at[s].share > 1e-12)
          sum += at[s].share * real_at(&at[s], sources[s], component);
      ((double *)result.data)[place] = sum;
    }
  }
}
