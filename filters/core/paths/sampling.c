#include "paths/sampling.h"

#include "kernels/boundary.h"

typedef struct {
  const kf_step *step;
  double share; /* in time */
  int64_t cell, points[4];
  kf_weights weights;
  int nearest;
} stencil;

/* A particle that has only just entered a leg has no cell in its second mesh. */
static double blend_of(const kf_leg *leg, const kf_particle *particle) {
  return particle->cell[1] < 0 ? 0 : kf_clamp(kf_blend_at_time(leg, particle->time), 0, 1);
}

static stencil stencil_at(const kf_meter *meter, int m, const kf_particle *particle, double blend) {
  const kf_mesh_view *view = &meter->leg->mesh[m];
  const kf_pose pose = kf_pose_of(view, blend);
  const int32_t cell = particle->cell[m];
  stencil result = {.cell = kf_source_cell(meter->steps[m]->mesh, cell)};
  const kf_point point = kf_reframe(pose, 0, kf_part_of(view, cell),
                                    kf_to_lattice(&view->lattice, particle->position));
  result.weights = kf_weights_at(pose, cell, point);
  const double *of = result.weights.of;
  if (!(kf_smaller(kf_smaller(of[0], of[1]), kf_smaller(of[2], of[3])) >= 0))
    result.weights = kf_weights_near(pose, cell, point);
  for (int corner = 0; corner < 4; corner++) {
    result.points[corner] = view->nodes[view->tets[cell].nodes[corner]].source;
    if (of[corner] > of[result.nearest])
      result.nearest = corner;
  }
  return result;
}

static const kf_attribute *source_for(const stencil *at, const kf_quantity *quantity) {
  const kf_attribute *source = &at->step->sampled[quantity->subject];
  const bool fits = source->values.data && source->values.components == quantity->components &&
                    kf_holds_integers(source->values) == quantity->is_label;
  return fits ? source : nullptr;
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

static void sample_arrays(const kf_meter *meter, const kf_particle *particle, kf_value *values) {
  const kf_quantities *quantities = meter->quantities;
  const double blend = blend_of(meter->leg, particle);
  stencil at[2] = {stencil_at(meter, 0, particle, blend)};
  at[1] = meter->leg->mesh_count == 2 && blend > 0 ? stencil_at(meter, 1, particle, blend) : at[0];
  for (int s = 0; s < 2; s++) {
    at[s].step = meter->steps[s];
    at[s].share = s ? blend : 1 - blend;
  }
  for (int i = 0; i < quantities->count && quantities->list[i].kind == KF_SAMPLED; i++) {
    const kf_quantity *quantity = &quantities->list[i];
    const kf_attribute *sources[2] = {source_for(&at[0], quantity), source_for(&at[1], quantity)};
    for (int component = 0; component < quantity->components; component++) {
      kf_value *value = &values[quantity->offset + component];
      if (quantity->is_label) {
        value->label = label_at(&at[blend > 0.5], sources[blend > 0.5], component);
        continue;
      }
      value->real = 0;
      for (int s = 0; s < 2; s++)
        if (at[s].share > 1e-12)
          value->real += at[s].share * real_at(&at[s], sources[s], component);
    }
  }
}

/* The derivatives of the velocity along x, y and z, in the frame of the cell's part. */
static void add_gradient(const kf_field *field, int32_t cell, double share, kf_point gradient[3]) {
  const kf_mesh_view *mesh = field->pose.mesh;
  const kf_weigher weigher = kf_weigher_of(field->pose, cell);
  kf_point at[4];
  for (int corner = 0; corner < 4; corner++) {
    const int32_t node = mesh->tets[cell].nodes[corner];
    at[corner] = kf_between(kf_velocity_point(field->earlier[node]),
                            kf_velocity_point(field->later[node]), field->pose.blend);
  }
  for (int i = 0; i < 3; i++) {
    const kf_point slope =
        kf_times(weigher.normals[i], share * weigher.inverse_volume * mesh->lattice.scale);
    const kf_point change = kf_minus(at[i + 1], at[0]);
    gradient[0] = kf_along(gradient[0], change, slope.x);
    gradient[1] = kf_along(gradient[1], change, slope.y);
    gradient[2] = kf_along(gradient[2], change, slope.z);
  }
}

typedef struct {
  kf_point vorticity;
  double shear_rate;
} derivatives;

static derivatives derivatives_at(const kf_leg *leg, const kf_particle *particle) {
  const double blend = blend_of(leg, particle);
  kf_point by[3] = {{}};
  for (int m = 0; m < leg->mesh_count; m++) {
    const kf_field field = kf_field_of(leg, m, blend);
    const double share = leg->mesh_count == 1 ? 1 : m ? blend : 1 - blend;
    if (share > 0)
      add_gradient(&field, particle->cell[m], share, by);
  }
  const kf_point stretch = kf_xyz(by[0].x, by[1].y, by[2].z);
  const kf_point skew = kf_xyz(by[1].z + by[2].y, by[2].x + by[0].z, by[0].y + by[1].x);
  derivatives result = {kf_xyz(by[1].z - by[2].y, by[2].x - by[0].z, by[0].y - by[1].x),
                        sqrt(2 * kf_dot(stretch, stretch) + kf_dot(skew, skew))};
  const int part = kf_part_of(&leg->mesh[0], particle->cell[0]);
  if (part != 0) {
    const kf_twist *twist = &leg->mesh[0].twists[part];
    const kf_placement placement = kf_placement_at(twist, blend);
    result.vorticity =
        kf_along(kf_turn(&placement, result.vorticity), twist->spin, 2 * kf_twist_rate(leg));
  }
  return result;
}

void kf_sample_particle(const kf_meter *meter, const kf_particle *particle, kf_value *values) {
  const kf_quantities *quantities = meter->quantities;
  if (quantities->local_count == 0 || particle->cell[0] < 0 || particle->fate == KF_SEED_OUTSIDE)
    return;
  if (quantities->list->kind == KF_SAMPLED)
    sample_arrays(meter, particle, values);
  const kf_quantity *end = quantities->list + quantities->local_count;
  const derivatives here =
      end[-1].kind > KF_SPEED ? derivatives_at(meter->leg, particle) : (derivatives){};
  for (const kf_quantity *at = quantities->list; at < end; at++) {
    if (at->kind == KF_SPEED)
      values[at->offset].real = kf_length(kf_widen(particle->velocity));
    else if (at->kind == KF_VORTICITY)
      memcpy(&values[at->offset], &here.vorticity, sizeof here.vorticity);
    else if (at->kind == KF_SHEAR_RATE)
      values[at->offset].real = here.shear_rate;
  }
}
