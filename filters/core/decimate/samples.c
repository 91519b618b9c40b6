/* Follows the input's points through the collapses, and measures the fields' errors at them. */
#include "base/memory.h"
#include "decimate/patch.h"
#include "decimate/quadric.h"

enum { LANES = 4, MOST_GROUPS = 2 * KF_MOST_SPOKES / LANES };
typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_masks __attribute__((vector_size(LANES * sizeof(int32_t))));

/* For each of a few cells: the gradients of the rim's three barycentric coordinates. */
typedef struct {
  lanes of[3][3];
} gradients;

typedef struct {
  int group_count;
  gradients groups[MOST_GROUPS];
} finder;

static inline lanes choose(lane_masks mask, lanes a, lanes b) {
  return (lanes)((mask & (lane_masks)a) | (~mask & (lane_masks)b));
}

static inline lanes lesser(lanes a, lanes b) { return choose(a < b, a, b); }

static inline void transpose(lanes a, lanes b, lanes c, lanes d, lanes axes[3]) {
  KF_UNROLL
  for (int axis = 0; axis < 3; axis++)
    axes[axis] = (lanes){a[axis], b[axis], c[axis], d[axis]};
}

static void start_finder(const kf_patch *patch, double unit, finder *search) {
  lanes offsets[KF_SLOTS];
  for (int slot = 0; slot < patch->slot_count; slot++) {
    const kf_point offset = kf_times(kf_minus(patch->offsets[slot], patch->apex), unit);
    offsets[slot] = (lanes){(float)offset.x, (float)offset.y, (float)offset.z};
  }
  search->group_count = (patch->kept_count + LANES - 1) / LANES;
  for (int group = 0; group < search->group_count; group++) {
    const kf_spoke *spokes[LANES];
    for (int lane = 0, index = group * LANES; lane < LANES; lane++, index++)
      spokes[lane] = &patch->kept[index < patch->kept_count ? index : 0];
    lanes rim[3][3];
    KF_UNROLL
    for (int i = 0; i < 3; i++)
      transpose(offsets[spokes[0]->rim[i]], offsets[spokes[1]->rim[i]], offsets[spokes[2]->rim[i]],
                offsets[spokes[3]->rim[i]], rim[i]);
    lanes(*of)[3] = search->groups[group].of;
    KF_UNROLL
    for (int i = 0; i < 9; i++) {
      const lanes *a = rim[(i / 3 + 1) % 3], *b = rim[(i / 3 + 2) % 3];
      of[i / 3][i % 3] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
    const lanes inverse = 1 / (rim[0][0] * of[0][0] + rim[0][1] * of[0][1] + rim[0][2] * of[0][2]);
    KF_UNROLL
    for (int i = 0; i < 9; i++)
      of[i / 3][i % 3] *= inverse;
  }
}

/* The cell whose least barycentric coordinate is greatest. That serves points too that a curved
   boundary has left just outside. */
static int find_cell(const finder *search, int cell_count, kf_point offset) {
  const float x = (float)offset.x, y = (float)offset.y, z = (float)offset.z;
  lanes best = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
  lane_masks best_group = {};
  for (int group = 0; group < search->group_count; group++) {
    const lanes(*of)[3] = search->groups[group].of;
    const lanes a = of[0][0] * x + of[0][1] * y + of[0][2] * z;
    const lanes b = of[1][0] * x + of[1][1] * y + of[1][2] * z;
    const lanes c = of[2][0] * x + of[2][1] * y + of[2][2] * z;
    const lanes least = lesser(lesser(a, b), lesser(c, 1 - a - b - c));
    const lane_masks is_better = least > best;
    best = choose(is_better, least, best);
    best_group = (is_better & group) | (~is_better & best_group);
  }
  int lane = 0;
  for (int other = 1; other < LANES; other++)
    lane = best[other] > best[lane] ? other : lane;
  const int index = best_group[lane] * LANES + lane;
  return index < cell_count ? index : 0;
}

/* The rows of the corners of the cell that holds a sample. */
typedef struct {
  int64_t vertices[4];
  double weights[4];
} mixture;

static mixture mixture_at(const kf_patch *patch, const kf_spoke *spoke, kf_point offset) {
  mixture mix = {.vertices = {patch->trial_row}};
  kf_point corners[4] = {patch->apex};
  for (int i = 0; i < 3; i++) {
    mix.vertices[i + 1] = patch->vertices[spoke->rim[i]];
    corners[i + 1] = patch->offsets[spoke->rim[i]];
  }
  kf_barycentric(corners, offset, mix.weights);
  return mix;
}

static inline double squared_error(const mixture *mix, const double *rows, const double *exact,
                                   int64_t width, int count) {
  double sum = 0;
  for (int j = 0; j < count; j++) {
    double difference = 0;
    KF_UNROLL
    for (int i = 0; i < 4; i++)
      difference += mix->weights[i] * (rows[mix->vertices[i] * width + j] - exact[j]);
    sum += difference * difference;
  }
  return sum;
}

static bool is_within_bounds(const kf_fabric *fabric, const mixture *mix, int64_t sample) {
  for (const kf_guiding_field *field = fabric->fields; field < fabric->fields + fabric->field_count;
       field++) {
    if (!field->vertex_rows)
      continue;
    /* The output's values are rounded, and that must not break the bound. */
    const double allowed = field->scale.allowed_error / kf_larger(fabric->weights[sample], 1) -
                           field->rounding * sqrt(field->components);
    for (int first = 0; first < field->width; first += field->components)
      if (!(squared_error(mix, field->vertex_rows + first,
                          field->rows + sample * field->width + first, field->width,
                          field->components) <= allowed * fabs(allowed)))
        return false;
  }
  return true;
}

static void add_sample(kf_patch *patch, int32_t sample) {
  if (patch->placed_count == patch->placed_room &&
      KF_GROW(patch->placed, patch->placed_count, patch->placed_room, &patch->error) != KF_OK)
    patch->status = KF_OUT_OF_MEMORY;
  else
    patch->placed[patch->placed_count++].sample = sample;
}

static void add_samples_of(kf_patch *patch, const kf_star *star, int unless_slot) {
  const kf_fabric *fabric = patch->fabric;
  if (!fabric->vertices[star->vertex].has_moved)
    add_sample(patch, star->vertex);
  int32_t firsts[KF_MOST_SPOKES];
  int count = 0;
  for (int i = 0; i < star->count; i++) {
    firsts[count] = fabric->first_sample[star->spokes[i].cell];
    count += (firsts[count] != KF_NONE) & !kf_has_slot(&star->spokes[i], unless_slot);
  }
  for (int i = 0; i < count; i++)
    for (int32_t sample = firsts[i]; sample != KF_NONE; sample = fabric->next_sample[sample])
      add_sample(patch, sample);
}

bool kf_place_samples(kf_patch *patch) {
  const bool is_bounded = patch->fabric->options.maximum_error > 0;
  const kf_fabric *fabric = patch->fabric;
  patch->placed_count = 0;
  patch->added_error = 0;
  add_samples_of(patch, &patch->near, KF_NONE);
  if (kf_far_end_moves(patch))
    add_samples_of(patch, &patch->far, patch->near.slot);
  const double unit = 1 / kf_length(patch->offsets[1]);
  finder search;
  start_finder(patch, unit, &search);
  const kf_point origin = fabric->vertices[patch->near.vertex].at;
  for (int i = 0; i < patch->placed_count; i++) {
    kf_placed_sample *placed = &patch->placed[i];
    const int64_t sample = placed->sample;
    const kf_point offset = kf_minus(fabric->places[sample], origin);
    const kf_spoke *home = &patch->kept[find_cell(&search, patch->kept_count,
                                                  kf_times(kf_minus(offset, patch->apex), unit))];
    placed->cell = home->cell;
    const mixture mix = mixture_at(patch, home, offset);
    if (is_bounded && !is_within_bounds(fabric, &mix, sample))
      return false;
    placed->error = (float)squared_error(&mix, fabric->guides,
                                         fabric->sample_guides + sample * fabric->channels,
                                         fabric->channels, fabric->channels) *
                    fabric->weights[sample] * fabric->weights[sample];
    patch->added_error += placed->error - fabric->sample_errors[sample];
  }
  return patch->status == KF_OK;
}

void kf_settle_samples(const kf_patch *patch) {
  const kf_fabric *fabric = patch->fabric;
  for (int i = 0; i < patch->kept_count; i++)
    fabric->first_sample[patch->kept[i].cell] = KF_NONE;
  for (int i = 0; i < patch->placed_count; i++) {
    const kf_placed_sample placed = patch->placed[i];
    fabric->next_sample[placed.sample] = fabric->first_sample[placed.cell];
    fabric->first_sample[placed.cell] = placed.sample;
    fabric->sample_errors[placed.sample] = placed.error;
  }
}
