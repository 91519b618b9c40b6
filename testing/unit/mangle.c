#include "mangle.h"

#include "harness.h"
#include "mesh/bounds.h"

#include <float.h>
#include <stdlib.h>

enum { LARGEST_CELL = 27 };

typedef struct {
  uint8_t type, size;
} cell_kind;

static const cell_kind SOLID_KINDS[] = {{10, 4},  {10, 4},  {10, 4},  {11, 8},  {12, 8},  {13, 6},
                                        {14, 5},  {15, 10}, {16, 12}, {24, 10}, {25, 20}, {26, 15},
                                        {27, 13}, {29, 27}, {31, 12}, {37, 19}, {3, 2},   {5, 3}};
static const cell_kind FLAT_KINDS[] = {{5, 3},  {5, 3},   {6, 7},  {7, 9},  {8, 4},
                                       {9, 4},  {22, 6},  {23, 8}, {28, 9}, {30, 6},
                                       {34, 7}, {36, 10}, {36, 3}, {1, 1}};

double odd_real() {
  const double odd[] = {NAN, INFINITY, DBL_MAX, FLT_MAX, 1e19, 1e9, 0, 1e-30, 1e-42, DBL_TRUE_MIN};
  const double size = ANY_OF(odd);
  return by_chance(0.5) ? size : -size;
}

static kf_point *points_of(const kf_block *block) { return (kf_point *)block->points.data; }
static int any_tuple(kf_array array) { return random_below((int)array.tuples); }
static kf_point *any_vector(kf_array array) { return (kf_point *)array.data + any_tuple(array); }

static void *resized(const void *memory, size_t bytes) {
  void *result = realloc((void *)memory, bytes + (bytes == 0));
  CHECK(result);
  return result;
}

static void *resize(kf_array *array, int64_t tuples) {
  array->tuples = tuples;
  array->data = resized(array->data, kf_array_bytes(*array));
  return (void *)array->data;
}

/* Cells of any kind, on points that are chosen at random. */
static void stir(kf_block *block, const cell_kind *kinds, int kind_count) {
  int64_t *offsets = (int64_t *)block->offsets.data;
  int64_t *ids = resize(&block->connectivity, LARGEST_CELL * block->cell_count);
  offsets[0] = 0;
  const int common = random_below(kind_count);
  for (int64_t cell = 0; cell < block->cell_count; cell++) {
    const cell_kind kind = kinds[by_chance(0.7) ? common : random_below(kind_count)];
    ((uint8_t *)block->cell_types)[cell] = kind.type;
    offsets[cell + 1] = offsets[cell] + kind.size;
    for (int64_t i = offsets[cell]; i < offsets[cell + 1]; i++)
      ids[i] = any_tuple(block->points);
  }
  block->connectivity.tuples = offsets[block->cell_count];
}

static void stir_solids(kf_block *block) { stir(block, SOLID_KINDS, COUNT_OF(SOLID_KINDS)); }

static void stir_in_a_plane(kf_block *block) {
  stir(block, FLAT_KINDS, COUNT_OF(FLAT_KINDS));
  for (kf_point *at = points_of(block); at < points_of(block) + block->points.tuples; at++)
    *at = kf_xyz(at->x + 0.3 * at->z, at->y, 0);
}

/* Collapses, inverts, or joins cells to far ones, so that more than two share a face. */
static void rewire(kf_block *block) {
  const kf_array array = block->faces.tuples > 0 ? block->faces : block->connectivity;
  int64_t *ids = (int64_t *)array.data;
  for (int changes = 1 + random_below(6); changes > 0 && array.tuples > 1; changes--) {
    const int at = random_below((int)array.tuples - 1), kind = random_below(3);
    if (block->faces.tuples > 0 && (at % 31 == 0 || at % 31 % 5 <= 1))
      continue; /* a count, or an id before one */
    const int64_t id = ids[at];
    ids[at] = kind == 0 ? any_tuple(block->points) : ids[at + 1];
    ids[at + 1] = kind == 1 ? id : ids[at + 1];
  }
}

static void repeat_cells(kf_block *block) {
  const int64_t size = block->connectivity.tuples / block->cell_count;
  int64_t *ids = (int64_t *)block->connectivity.data;
  const int original = random_below((int)block->cell_count);
  for (int copies = 1 + random_below(4); copies > 0; copies--)
    memmove(ids + size * random_below((int)block->cell_count), ids + size * original,
            sizeof *ids * (size_t)size);
}

/* Onto another, very near it, or far away. */
static void move_points(kf_block *block) {
  const double gaps[] = {0, 1e-16, 1e-9, 1e-6, 1, 1e3, 1e9};
  for (int changes = 1 + random_below(4); changes > 0; changes--) {
    const kf_point other = *any_vector(block->points), gap = random_vector(ANY_OF(gaps));
    *any_vector(block->points) = kf_plus(other, gap);
  }
}

static void squash(kf_block *block) {
  const double factors[] = {0, 1e-12, 1e-9, 1e-7, 1e-4, -1}, factor = ANY_OF(factors);
  for (int64_t i = 0; i < block->points.tuples; i++)
    points_of(block)[i].z *= factor;
}

static void rescale(kf_block *block) {
  const double factors[] = {1, 1, 1e-300, 1e-20, 1e-19, 1e19, 4e19, 1e300};
  const double shifts[] = {0, 0, 1e7, 1e15, 1e17}, factor = ANY_OF(factors), shift = ANY_OF(shifts);
  for (int64_t i = 0; i < 3 * block->points.tuples; i++)
    ((double *)block->points.data)[i] = (kf_real_at(block->points, i) + shift) * factor;
  for (int64_t i = 0; i < 3 * block->velocity.values.tuples; i++)
    ((double *)block->velocity.values.data)[i] *= factor;
}

static void spoil_point(kf_block *block) {
  const double value = odd_real();
  any_vector(block->points)->y = value;
}

static void spoil_velocities(kf_block *block) {
  const double value = odd_real(), share = random_between(0, 1), kind = random_below(3);
  kf_point *velocities = (kf_point *)block->velocity.values.data;
  for (kf_point *at = velocities; at < velocities + block->velocity.values.tuples; at++)
    if (by_chance(kind == 0 ? 1 : share * share))
      *at = kind == 1 ? random_vector(3) : kf_times(*at, value);
}

static void spoil_index(kf_block *block) {
  const kf_array arrays[] = {block->offsets, block->connectivity, block->faces, block->faces,
                             block->face_offsets};
  const kf_array array = ANY_OF(arrays);
  const int64_t odd[] = {
      -1, 0, 1, 2, 1024, 1025, INT32_MAX, INT64_MAX, INT64_MIN, array.tuples, block->points.tuples};
  const int64_t value = ANY_OF(odd);
  if (array.tuples > 0)
    ((int64_t *)array.data)[any_tuple(array)] = value;
}

static void spoil_type(kf_block *block) {
  const uint8_t type = (uint8_t)random_below(by_chance(0.8) ? 44 : 256);
  ((uint8_t *)block->cell_types)[random_below((int)block->cell_count)] = type;
}

static void add_ghosts(kf_block *block) {
  uint8_t *ghosts = resized(block->ghosts, (size_t)block->cell_count);
  for (int64_t cell = 0; cell < block->cell_count; cell++)
    ghosts[cell] = by_chance(0.3) ? (uint8_t)(1 << random_below(8)) : 0;
  block->ghosts = ghosts;
}

static void narrow(kf_array *array) {
  const kf_array wide = *array;
  array->type = kf_holds_integers(wide) ? KF_INT32 : KF_FLOAT32;
  void *values = resized(nullptr, kf_array_bytes(*array));
  for (int64_t i = 0; i < wide.tuples * wide.components; i++)
    if (kf_holds_integers(wide))
      ((int32_t *)values)[i] = (int32_t)kf_integer_at(wide, i);
    else
      ((float *)values)[i] = (float)kf_real_at(wide, i);
  free((void *)wide.data);
  array->data = values;
}

/* Last, since the other flaws expect whole arrays of the widest types. */
static void cut_to_size(kf_block *block) {
  kf_array *arrays[] = {&block->points, &block->offsets,      &block->connectivity,
                        &block->faces,  &block->face_offsets, &block->velocity.values};
  for (int a = 0; a < COUNT_OF(arrays); a++) {
    resize(arrays[a], by_chance(0.005) ? any_tuple(*arrays[a]) : arrays[a]->tuples);
    if (by_chance(0.3))
      narrow(arrays[a]);
  }
  block->cell_types = resized(block->cell_types, (size_t)block->cell_count);
}

static void mangle(kf_block *block) {
  void (*const flaws[])(kf_block *) = {stir_solids,      stir_in_a_plane,  rewire,      rewire,
                                       repeat_cells,     move_points,      move_points, squash,
                                       rescale,          spoil_point,      spoil_index, spoil_type,
                                       spoil_velocities, spoil_velocities, add_ghosts};
  for (int count = random_below(4); count > 0; count--)
    ANY_OF(flaws)(block);
}

static kf_point tumbling(kf_point point, double time) {
  return kf_along(helix_after(point, 1.3 * time), kf_xyz(point.y * point.z, 0, 0), 0.3 * time);
}

static kf_point swirl(kf_point p, double time) {
  return kf_xyz(0.5 - p.y, p.x + 0.3 * time, sin(3 * p.x));
}

scene *make_mangled_scene() {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_VOXEL,   KF_HEXAHEDRON,
                                KF_WEDGE,       KF_PYRAMID, KF_POLYHEDRON};
  scene_plan plan = {.cell_type = ANY_OF(types), .velocity = swirl};
  for (int axis = 0; axis < 3; axis++)
    plan.boxes[axis] = 1 + random_below(3);
  plan.shape = by_chance(0.3) ? tumbling : nullptr;
  plan.is_remeshed = by_chance(0.2);
  plan.is_jittered = by_chance(0.5);
  plan.has_cell_velocity = by_chance(0.3);
  plan.block_count = by_chance(0.3) ? plan.boxes[0] : 1;
  scene *made = make_scene(with_times(plan, 2 + random_below(2), 0, 1));
  const uint64_t seed = (uint64_t)random_below(INT32_MAX);
  const int odd_step = random_below(10);
  const bool blocks_differ = by_chance(0.5);
  for (int step = 0; step < made->plan.step_count; step++) {
    for (int b = 0; b < plan.block_count; b++) {
      /* The same seed gives the same flaws, so that most meshes keep their cells. */
      seed_random(seed + (uint64_t)(b * blocks_differ));
      mangle(&made->blocks[step][b]);
      if (step == odd_step)
        mangle(&made->blocks[step][b]);
      cut_to_size(&made->blocks[step][b]);
    }
  }
  return made;
}

kf_point place_in(const scene *made) {
  const kf_array points = made->blocks[0][random_below(made->plan.block_count)].points;
  if (points.tuples == 0 || by_chance(0.03))
    return kf_xyz(odd_real(), 0, 0);
  kf_point place = kf_vector_at(points, any_tuple(points));
  for (int others = random_below(4); others > 0; others--)
    place = kf_between(place, kf_vector_at(points, any_tuple(points)), 0.5);
  return place;
}
