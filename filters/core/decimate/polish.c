/* After the collapses, moves inner vertices to where the cells meet the samples better.

   Moving a vertex by x and raising its value by s changes the field at a sample by w (s - g'x),
   where w is the vertex's weight there and g the cell's gradient. That gives a small least-squares
   problem. Its answer is tried, and kept only if the true error falls. */
#include "decimate/patch.h"
#include "decimate/quadric.h"

/* As shares of the problem's trace. The model is blind to a sample at the vertex
   itself, where the gradient jumps. */
static constexpr double DAMPING = 0.05;
static constexpr double DAMPING_AT_A_SAMPLE = 0.3;
/* Squared, in the guides. Anything less is rounding. */
static constexpr double NEGLIGIBLE_ERROR = 1e-20;
enum { MOST_TRIES = 5, MOST_MEASURED = 2 };

/* Sums over the samples, relative to the vertex. */
typedef struct {
  kf_point rows[3], pull;               /* of w^2 g g', and of w r g, where r is the residual */
  double mass, own_mass;                /* of w^2, and that of a sample at the vertex itself */
  double error;                         /* of r^2 */
  kf_point gradients[KF_MOST_CHANNELS]; /* of w^2 g */
  double residuals[KF_MOST_CHANNELS];   /* of w r */
} fit_sums;

static void add_outer(kf_point rows[3], kf_point vector, double factor) {
  rows[0] = kf_along(rows[0], vector, factor * vector.x);
  rows[1] = kf_along(rows[1], vector, factor * vector.y);
  rows[2] = kf_along(rows[2], vector, factor * vector.z);
}

static void add_cell(const kf_patch *patch, const kf_spoke *spoke, fit_sums *sums) {
  const kf_fabric *fabric = patch->fabric;
  const double *own = kf_guide_of(fabric, patch->near.vertex);
  const kf_point a = patch->offsets[spoke->rim[0]], b = patch->offsets[spoke->rim[1]],
                 c = patch->offsets[spoke->rim[2]];
  const kf_point normals[3] = {kf_cross(b, c), kf_cross(c, a), kf_cross(a, b)};
  const double inverse = 1 / kf_dot(a, normals[0]);
  const kf_point fall = kf_times(kf_plus(kf_plus(normals[0], normals[1]), normals[2]), inverse);
  for (int j = 0; j < fabric->channels; j++) {
    kf_point gradient = kf_xyz(0, 0, 0);
    for (int i = 0; i < 3; i++)
      gradient =
          kf_along(gradient, normals[i],
                   (kf_guide_of(fabric, patch->vertices[spoke->rim[i]])[j] - own[j]) * inverse);
    double mass = 0, pull = 0;
    for (int64_t sample = fabric->first_sample[spoke->cell]; sample != KF_NONE;
         sample = fabric->next_sample[sample]) {
      const kf_point offset =
          kf_minus(fabric->places[sample], fabric->vertices[patch->near.vertex].at);
      const double weight = (1 - kf_dot(fall, offset)) * fabric->weights[sample];
      const double residual = (own[j] - fabric->sample_guides[sample * fabric->channels + j] +
                               kf_dot(gradient, offset)) *
                              fabric->weights[sample];
      mass += weight * weight;
      pull += weight * residual;
      sums->error += residual * residual;
    }
    add_outer(sums->rows, gradient, mass);
    sums->pull = kf_along(sums->pull, gradient, pull);
    sums->gradients[j] = kf_along(sums->gradients[j], gradient, mass);
    sums->residuals[j] += pull;
    sums->mass += j == 0 ? mass : 0;
  }
}

/* With the best values for each place put in, only the spread of the gradients is left. */
static kf_point best_step(const fit_sums *sums, int channels) {
  kf_point rows[3] = {sums->rows[0], sums->rows[1], sums->rows[2]}, pull = sums->pull;
  for (int j = 0; j < channels; j++) {
    add_outer(rows, sums->gradients[j], -1 / sums->mass);
    pull = kf_along(pull, sums->gradients[j], -sums->residuals[j] / sums->mass);
  }
  const double spread = rows[0].x + rows[1].y + rows[2].z;
  /* With all samples in one cell it is rounding, and no place is better than another. */
  if (!(spread > 1e-10 * (sums->rows[0].x + sums->rows[1].y + sums->rows[2].z)))
    return kf_xyz(0, 0, 0);
  const double damping = (DAMPING + DAMPING_AT_A_SAMPLE * sums->own_mass / sums->mass) * spread;
  rows[0].x += damping;
  rows[1].y += damping;
  rows[2].z += damping;
  const kf_point across = kf_cross(rows[1], rows[2]);
  return kf_times(kf_xyz(kf_dot(across, pull), kf_dot(kf_cross(rows[2], rows[0]), pull),
                         kf_dot(kf_cross(rows[0], rows[1]), pull)),
                  1 / kf_dot(rows[0], across));
}

/* Bounds are checked with the input's values at the new place, which is where the fit starts. */
static void fill_trial_rows(const kf_patch *patch, const fit_sums *sums, int32_t host,
                            const double weights[4]) {
  const kf_fabric *fabric = patch->fabric;
  for (int j = 0; j < fabric->channels; j++)
    kf_guide_of(fabric, patch->trial_row)[j] =
        kf_guide_of(fabric, patch->near.vertex)[j] +
        kf_dot(sums->gradients[j], patch->apex) / sums->mass -
        sums->residuals[j] / (sums->mass + sums->own_mass);
  const int32_t *nodes = fabric->mesh->view.tets[host].nodes;
  for (const kf_guiding_field *field = fabric->fields; field < fabric->fields + fabric->field_count;
       field++) {
    const int64_t width = field->vertex_rows ? field->width : 0;
    for (int64_t j = 0; j < width; j++) {
      double value = 0;
      for (int i = 0; i < 4; i++)
        value += weights[i] * field->rows[nodes[i] * width + j];
      field->vertex_rows[patch->trial_row * width + j] = value;
    }
  }
}

static bool keeps_shapes(kf_patch *patch, kf_point step) {
  const kf_point at = patch->fabric->vertices[patch->near.vertex].at;
  patch->place = kf_plus(at, step);
  patch->apex = kf_minus(patch->place, at);
  return kf_weigh_near_cells(patch, KF_NONE,
                             patch->fabric->holdings[patch->near.vertex].least_quality) &&
         !kf_adds_slivers(patch);
}

static bool move_if_better(kf_patch *patch, const fit_sums *sums) {
  const kf_fabric *fabric = patch->fabric;
  kf_holding *holding = &fabric->holdings[patch->near.vertex];
  const int32_t host = kf_input_tet_at(
      fabric, holding->host == KF_NONE ? patch->near.spokes[0].cell : holding->host, patch->place);
  double weights[4];
  kf_weigh_in_input(fabric, host, patch->place, weights);
  if (!(weights[0] > 0 && weights[1] > 0 && weights[2] > 0 && weights[3] > 0))
    return false;
  fill_trial_rows(patch, sums, host, weights);
  if (!kf_place_samples(patch) || !(patch->added_error < 0))
    return false;
  holding->host = host;
  kf_move_vertex(patch, patch->near.vertex);
  kf_settle_samples(patch);
  return true;
}

int kf_polish(kf_patch *patch, int32_t vertex) {
  const kf_fabric *fabric = patch->fabric;
  const kf_vertex *own = &fabric->vertices[vertex];
  if (own->lock || own->is_on_border || !kf_gather_near(patch, vertex))
    return 0;
  if (!kf_is_at_home(patch))
    return KF_DEFERRED;
  fit_sums sums = {};
  for (int i = 0; i < patch->near.count; i++)
    if (fabric->first_sample[patch->near.spokes[i].cell] != KF_NONE)
      add_cell(patch, &patch->near.spokes[i], &sums);
  if (!(sums.mass > 0) || sums.error < NEGLIGIBLE_ERROR)
    return 0;
  sums.own_mass = own->has_moved ? 0 : (double)fabric->weights[vertex] * fabric->weights[vertex];
  patch->along = 1; /* no other vertex moves */
  kf_point step = best_step(&sums, fabric->channels);
  for (int tries = 0, measured = 0;
       kf_square(step) > 0 && tries < MOST_TRIES && measured < MOST_MEASURED; tries++) {
    if (keeps_shapes(patch, step)) {
      if (move_if_better(patch, &sums))
        break;
      measured++;
      step = kf_times(step, 0.4);
    } else {
      step = kf_times(kf_step_past_sliver(patch), 0.8);
    }
  }
  return 0;
}
