#include "scene.h"

#include "harness.h"

#include <stdlib.h>

typedef struct {
  int count, size;
  int corners[6][8]; /* x + 2 y + 4 z within the box; 8 is its centre */
} box_cut;

static const box_cut tetrahedra = {
    6, 4, {{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}}};
static const box_cut voxel = {1, 8, {{0, 1, 2, 3, 4, 5, 6, 7}}};
static const box_cut hexahedron = {1, 8, {{0, 1, 3, 2, 4, 5, 7, 6}}};
static const box_cut wedges = {2, 6, {{0, 1, 3, 4, 5, 7}, {0, 3, 2, 4, 7, 6}}};
static const box_cut pyramids = {6,
                                 5,
                                 {{0, 1, 3, 2, 8},
                                  {4, 5, 7, 6, 8},
                                  {0, 1, 5, 4, 8},
                                  {2, 3, 7, 6, 8},
                                  {0, 2, 6, 4, 8},
                                  {1, 3, 7, 5, 8}}};

static const box_cut *cut_for(kf_cell_type type) {
  switch (type) {
  case KF_VOXEL:
    return &voxel;
  case KF_HEXAHEDRON:
  case KF_POLYHEDRON:
    return &hexahedron;
  case KF_WEDGE:
    return &wedges;
  case KF_PYRAMID:
    return &pyramids;
  default:
    return &tetrahedra;
  }
}

typedef struct {
  const scene_plan *plan;
  int step, first_x, boxes_x;
  int64_t *ids; /* by lattice point, then by box centre */
  kf_point *points, *velocities;
  int64_t *offsets, *connectivity, *faces, *face_offsets;
  uint8_t *types;
  int64_t point_count, cell_count, face_values;
} builder;

static void *allocate(int64_t count, size_t size) {
  void *memory = calloc((size_t)count, size);
  CHECK(memory);
  return memory;
}

/* The same for a lattice point in whichever block it is. */
static double noise(const builder *build, kf_point index, int axis) {
  const int seed = build->plan->is_remeshed ? build->step : 0;
  return sin(1000 * sin(12.9 * index.x + 78.2 * index.y + 37.7 * index.z + 5.3 * axis + seed));
}

static kf_point in_cube(const builder *build, kf_point index, bool may_jitter) {
  double at[3] = {index.x, index.y, index.z};
  for (int axis = 0; axis < 3; axis++) {
    const int boxes = build->plan->boxes[axis];
    if (may_jitter && at[axis] > 0 && at[axis] < boxes)
      at[axis] += 0.12 * noise(build, index, axis);
    at[axis] = 2 * at[axis] / boxes - 1;
  }
  return kf_xyz(at[0], at[1], at[2]);
}

static kf_point index_of_corner(kf_point box, int corner) {
  return kf_plus(box, corner == 8 ? kf_xyz(0.5, 0.5, 0.5)
                                  : kf_xyz(corner & 1, corner >> 1 & 1, corner >> 2));
}

static int64_t add_point(builder *build, kf_point box, int corner) {
  const scene_plan *plan = build->plan;
  const kf_point index = index_of_corner(box, corner);
  const int64_t slot =
      (int64_t)index.x - build->first_x +
      (build->boxes_x + 1) * ((int64_t)index.y + (plan->boxes[1] + 1) * (int64_t)index.z);
  const int64_t id = build->ids[2 * slot + (corner == 8)];
  const kf_point cube = in_cube(build, index, plan->is_jittered || plan->is_remeshed);
  const double time = plan->times[build->step];
  build->points[id] = plan->shape ? plan->shape(cube, time) : cube;
  if (plan->velocity && !plan->has_cell_velocity)
    build->velocities[id] = plan->velocity(build->points[id], time);
  return id;
}

static void add_polyhedron_faces(builder *build, kf_point box) {
  build->face_offsets[build->cell_count] = build->face_values;
  build->faces[build->face_values++] = 6;
  for (int face = 0; face < 6; face++) {
    build->faces[build->face_values++] = 4;
    for (int i = 0; i < 4; i++)
      build->faces[build->face_values++] = add_point(build, box, pyramids.corners[face][i]);
  }
}

static void add_box(builder *build, kf_point box) {
  const scene_plan *plan = build->plan;
  if (plan->keeps && !plan->keeps(in_cube(build, index_of_corner(box, 8), false)))
    return;
  const box_cut *cut = cut_for(plan->cell_type);
  for (int c = 0; c < cut->count; c++, build->cell_count++) {
    kf_point centre = kf_xyz(0, 0, 0);
    for (int i = 0; i < cut->size; i++) {
      const int64_t id = add_point(build, box, cut->corners[c][i]);
      build->connectivity[build->cell_count * cut->size + i] = id;
      centre = kf_along(centre, build->points[id], 1.0 / cut->size);
    }
    build->offsets[build->cell_count + 1] = (build->cell_count + 1) * cut->size;
    build->types[build->cell_count] = (uint8_t)(plan->cell_type ? plan->cell_type : KF_TETRAHEDRON);
    if (plan->has_cell_velocity)
      build->velocities[build->cell_count] = plan->velocity(centre, plan->times[build->step]);
    if (plan->cell_type == KF_POLYHEDRON)
      add_polyhedron_faces(build, box);
  }
}

static void number_points(builder *build, int64_t lattice_points) {
  const bool has_centres = build->plan->cell_type == KF_PYRAMID;
  unsigned short state[3] = {1, (unsigned short)build->plan->numbering,
                             (unsigned short)(build->plan->is_remeshed ? build->step : 0)};
  const int64_t stride = has_centres ? 1 : 2;
  build->point_count = 2 * lattice_points / stride;
  for (int64_t i = 0; i < build->point_count; i++) {
    const int64_t other = (int64_t)(erand48(state) * (double)(i + 1));
    build->ids[stride * i] = build->ids[stride * other];
    build->ids[stride * other] = i;
  }
}

static kf_block make_block(const scene_plan *plan, int step, int first_x, int end_x) {
  const int64_t room = (int64_t)(end_x - first_x + 1) * (plan->boxes[1] + 1) * (plan->boxes[2] + 1);
  builder build = {.plan = plan,
                   .step = step,
                   .first_x = first_x,
                   .boxes_x = end_x - first_x,
                   .ids = allocate(2 * room, sizeof(int64_t)),
                   .points = allocate(2 * room, sizeof(kf_point)),
                   .velocities = allocate(6 * room, sizeof(kf_point)),
                   .offsets = allocate(6 * room, sizeof(int64_t)),
                   .connectivity = allocate(30 * room, sizeof(int64_t)),
                   .faces = allocate(31 * room, sizeof(int64_t)),
                   .face_offsets = allocate(room, sizeof(int64_t)),
                   .types = allocate(6 * room, 1)};
  number_points(&build, room);
  /* Points that no cell uses stay at the first corner. */
  const kf_point corner = build.points[add_point(&build, kf_xyz(first_x, 0, 0), 0)];
  for (int64_t i = 0; i < build.point_count; i++)
    build.points[i] = corner;
  for (int z = 0; z < plan->boxes[2]; z++)
    for (int y = 0; y < plan->boxes[1]; y++)
      for (int x = first_x; x < end_x; x++)
        add_box(&build, kf_xyz(x, y, plan->numbering % 2 ? plan->boxes[2] - 1 - z : z));
  free(build.ids);
  const int64_t cells = build.cell_count;
  return (kf_block){
      .points = {build.points, KF_FLOAT64, 3, build.point_count},
      .offsets = {build.offsets, KF_INT64, 1, cells + 1},
      .connectivity = {build.connectivity, KF_INT64, 1, build.offsets[cells]},
      .cell_types = build.types,
      .cell_count = cells,
      .faces = {build.faces, KF_INT64, 1, build.face_values},
      .face_offsets = {build.face_offsets, KF_INT64, 1, build.face_values ? cells : 0},
      .velocity = {
          {build.velocities, KF_FLOAT64, 3, plan->has_cell_velocity ? cells : build.point_count},
          plan->has_cell_velocity}};
}

scene *make_scene(scene_plan plan) {
  scene *made = allocate(1, sizeof *made);
  plan.block_count += plan.block_count == 0;
  made->plan = plan;
  for (int step = 0; step < plan.step_count || step == 0; step++)
    for (int b = 0; b < plan.block_count; b++)
      made->blocks[step][b] = make_block(&plan, step, plan.boxes[0] * b / plan.block_count,
                                         plan.boxes[0] * (b + 1) / plan.block_count);
  return made;
}

void destroy_scene(scene *made) {
  for (int i = 0; i < MAX_SCENE_STEPS * MAX_SCENE_BLOCKS; i++) {
    const kf_block *block = &made->blocks[i / MAX_SCENE_BLOCKS][i % MAX_SCENE_BLOCKS];
    const void *arrays[] = {block->points.data,          block->offsets.data,
                            block->connectivity.data,    block->cell_types,
                            block->faces.data,           block->face_offsets.data,
                            block->velocity.values.data, block->ghosts};
    for (int a = 0; a < COUNT_OF(arrays); a++)
      free((void *)arrays[a]);
  }
  free(made);
}

kf_input scene_input(const scene *made, int step) {
  return (kf_input){.blocks = made->blocks[step], .block_count = made->plan.block_count};
}

scene_plan with_times(scene_plan plan, int count, double first, double last) {
  CHECK(count <= MAX_SCENE_STEPS);
  plan.step_count = count;
  for (int i = 0; i < count; i++)
    plan.times[i] = first + (last - first) * i / (count - 1);
  return plan;
}

kf_point random_vector(double size) {
  double values[3];
  for (int axis = 0; axis < 3; axis++)
    values[axis] = random_between(-size, size);
  return kf_point_of(values);
}

kf_point helix_velocity(kf_point point, double time) { return kf_xyz(-point.y, point.x, 0.1); }

kf_point helix_after(kf_point start, double duration) {
  return kf_xyz(start.x * cos(duration) - start.y * sin(duration),
                start.x * sin(duration) + start.y * cos(duration), start.z + 0.1 * duration);
}
