#include "mesh/extrude.h"

#include "mesh/bounds.h"
#include "mesh/cells.h"
#include "mesh/split.h"

#include <float.h>

typedef struct {
  kf_point origin, normal;
  double half_thickness;
  kf_point axes[2]; /* what the components of a two-component vector mean */
} slab;

/* Collects a block's triangles as wedges. With no arrays it only counts them. */
typedef struct {
  const kf_block *block;
  int64_t count;
  int64_t *connectivity, *parents;
  kf_point normal; /* summed, weighted by area */
} wedge_list;

static void add_wedge(wedge_list *list, int64_t cell, int64_t a, int64_t b, int64_t c) {
  const int64_t above = list->block->points.tuples;
  const int64_t ids[6] = {a, b, c, a + above, b + above, c + above};
  if (list->connectivity) {
    memcpy(list->connectivity + 6 * list->count, ids, sizeof ids);
    list->parents[list->count] = cell;
  }
  list->count++;
}

/* Chosen by position, so that the numbering does not matter: the corner that turns the wrong way
   if there is one, and otherwise the first along a skew direction. */
static int hub_of(const kf_point *corners, int count, kf_point normal) {
  const kf_point skew = kf_xyz(0.8147, 0.5469, 0.1927);
  int hub = 0;
  double least = INFINITY;
  for (int i = 0, before = count - 1; i < count; before = i++) {
    const kf_point turn = kf_cross(kf_minus(corners[i], corners[before]),
                                   kf_minus(corners[i + 1 < count ? i + 1 : 0], corners[i]));
    const bool is_reflex = kf_dot(turn, normal) < -1e-6 * kf_dot(normal, normal);
    const double rank = is_reflex ? -INFINITY : kf_dot(corners[i], skew);
    hub = rank < least ? i : hub;
    least = kf_smaller(rank, least);
  }
  return hub;
}

static void add_polygon(wedge_list *list, int64_t cell, const int64_t *ids, int count) {
  const kf_array points = list->block->points;
  const kf_point origin = kf_vector_at(points, ids[0]);
  kf_point corners[KF_MAX_FACE_POINTS], normal = corners[0] = kf_xyz(0, 0, 0);
  for (int i = 1; i < count; i++) {
    corners[i] = kf_minus(kf_vector_at(points, ids[i]), origin);
    normal = kf_plus(normal, kf_cross(corners[i - 1], corners[i]));
  }
  list->normal = kf_along(list->normal, normal, kf_dot(list->normal, normal) < 0 ? -1 : 1);
  const int hub = list->connectivity && count > 3 ? hub_of(corners, count, normal) : 0;
  for (int i = hub + 1; i + 1 < hub + count; i++)
    add_wedge(list, cell, ids[hub], ids[i < count ? i : i - count],
              ids[i + 1 < count ? i + 1 : i + 1 - count]);
}

static int quadratic_corners(int type, int size) {
  if (type == 22 || type == 34)
    return 3;
  return type == 23 || type == 28 ? 4 : type == 36 ? size / 2 : 0;
}

static kf_status add_cell(wedge_list *list, int64_t cell, int type, kf_error *error) {
  const int64_t size = kf_size_of_cell(list->block, cell);
  int64_t ids[KF_MAX_FACE_POINTS];
  const int corners = quadratic_corners(type, (int)(size % KF_MAX_FACE_POINTS));
  const int least = corners ? 2 * corners : type == KF_PIXEL || type == 30 ? 4 : 3;
  if (type > KF_POLYHEDRON)
    return KF_FAIL(error, KF_BAD_INPUT, KF_UNKNOWN_TYPE_MESSAGE, (long long)cell, type);
  if (size < least || size >= KF_MAX_FACE_POINTS)
    return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_SIZE_MESSAGE, (long long)cell, type);
  if (!kf_read_cell(list->block, cell, (int)size, ids))
    return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_ID_MESSAGE, (long long)cell,
                   (long long)list->block->points.tuples - 1);
  if (corners) {
    for (int i = 0; i < corners; i++)
      add_polygon(list, cell,
                  (int64_t[]){ids[i], ids[corners + i], ids[corners + (i + corners - 1) % corners]},
                  3);
    add_polygon(list, cell, ids + corners, corners);
  } else if (type == KF_TRIANGLE_STRIP) {
    for (int i = 0; i + 2 < size; i++)
      add_polygon(list, cell, ids + i, 3);
  } else if (type == KF_PIXEL) {
    add_polygon(list, cell, (int64_t[]){ids[0], ids[1], ids[3], ids[2]}, 4);
  } else {
    add_polygon(list, cell, ids, type == 30 ? 4 : (int)size);
  }
  return KF_OK;
}

static kf_status list_wedges(wedge_list *list, kf_error *error) {
  for (int64_t cell = 0; cell < list->block->cell_count; cell++) {
    const int type = kf_type_of_cell(list->block, cell);
    if (kf_dimension_of_type(type) == 2)
      KF_TRY(add_cell(list, cell, type, error));
  }
  return KF_OK;
}

/* The two coordinate axes that lie best in the plane, in their order, laid into it. */
static void choose_axes(slab *plane) {
  const kf_point n = plane->normal;
  const bool faces_x = fabs(n.x) > fmax(fabs(n.y), fabs(n.z)),
             faces_z = fabs(n.z) >= fmax(fabs(n.x), fabs(n.y));
  const kf_point first = faces_x ? kf_xyz(0, 1, 0) : kf_xyz(1, 0, 0);
  const kf_point second = faces_z ? kf_xyz(0, 1, 0) : kf_xyz(0, 0, 1);
  plane->axes[0] = kf_unit(kf_along(first, n, -kf_dot(first, n)));
  plane->axes[1] = kf_cross(n, plane->axes[0]);
  plane->axes[1] = kf_times(plane->axes[1], kf_dot(plane->axes[1], second) < 0 ? -1 : 1);
}

static kf_status fit_slab(const kf_input *input, int64_t *wedge_counts, slab *plane,
                          kf_error *error) {
  kf_bounds bounds;
  KF_TRY(kf_find_bounds(input, &bounds, error));
  wedge_list list = {};
  for (int b = 0; b < input->block_count; b++) {
    list.block = &input->blocks[b];
    wedge_counts[b] = -list.count;
    KF_TRY(list_wedges(&list, error));
    wedge_counts[b] += list.count;
  }
  const double area = kf_length(list.normal);
  if (!(area > 0))
    return KF_FAIL(error, KF_BAD_INPUT, "The input has no cells with a volume or an area.");
  const double sign = kf_dot(list.normal, kf_xyz(0.1927, 0.5469, 0.8147)) < 0 ? -1 : 1;
  plane->normal = kf_times(list.normal, sign / area);
  plane->origin = kf_vector_at(input->blocks->points, 0);
  const double diagonal = kf_distance(bounds.low, bounds.high);
  const double rounding = 4 * FLT_EPSILON * fmax(kf_length(bounds.low), kf_length(bounds.high));
  const double allowed = 1e-4 * diagonal + (bounds.is_single_precision ? rounding : 0);
  for (int b = 0; b < input->block_count; b++)
    for (int64_t i = 0; i < input->blocks[b].points.tuples; i++)
      if (fabs(kf_dot(kf_minus(kf_vector_at(input->blocks[b].points, i), plane->origin),
                      plane->normal)) > allowed)
        return KF_FAIL(error, KF_BAD_INPUT,
                       "The input is a surface that is not flat. It needs solid cells, or cells in "
                       "one plane.");
  /* A power of two, so that it stays the same while a mesh moves. */
  plane->half_thickness =
      exp2(ceil(log2(fmax(0.1 * sqrt(area / (double)list.count), 2 * allowed))));
  choose_axes(plane);
  return KF_OK;
}

/* Gives both layers of points, or all wedges of a cell, the original's values. */
static kf_status spread(kf_pool *pool, const wedge_list *list, kf_attribute *attribute,
                        kf_error *error) {
  kf_array *array = &attribute->values;
  const int64_t points = list->block->points.tuples;
  if (!array->data || array->tuples < (attribute->on_cells ? list->block->cell_count : points)) {
    array->data = nullptr;
    return KF_OK;
  }
  const size_t size = kf_array_bytes(*array) / (size_t)array->tuples;
  array->tuples = attribute->on_cells ? list->count : 2 * points;
  char *values = kf_pool_allocate(pool, array->tuples, size, error);
  for (int64_t i = 0; values && i < array->tuples; i++) {
    const int64_t source = attribute->on_cells ? list->parents[i] : i < points ? i : i - points;
    memcpy(values + (size_t)i * size, (const char *)array->data + (size_t)source * size, size);
  }
  array->data = values;
  return values ? KF_OK : KF_OUT_OF_MEMORY;
}

static void lay_in_plane(const slab *plane, kf_array *velocity, kf_point *vectors) {
  for (int64_t i = 0; i < velocity->tuples; i++) {
    const kf_point v = kf_vector_at(*velocity, i);
    vectors[i] = velocity->components == 2
                     ? kf_along(kf_times(plane->axes[0], v.x), plane->axes[1], v.y)
                     : kf_along(v, plane->normal, -kf_dot(v, plane->normal));
  }
  *velocity = (kf_array){vectors, KF_FLOAT64, 3, velocity->tuples};
}

static kf_status extrude_block(kf_pool *pool, const slab *plane, int64_t wedges, int sampled_count,
                               kf_block *block, kf_error *error) {
  const kf_block flat = *block;
  const int64_t count = flat.points.tuples;
  int64_t *ids = kf_pool_allocate(pool, 8 * wedges + 1, sizeof *ids, error);
  uint8_t *types = kf_pool_allocate(pool, wedges, 1, error);
  kf_point *points =
      kf_pool_allocate(pool, 2 * count + flat.velocity.values.tuples, sizeof *points, error);
  kf_attribute *sampled = kf_pool_allocate(pool, sampled_count, sizeof *sampled, error);
  if (!ids || !types || !points || !sampled)
    return KF_OUT_OF_MEMORY;
  wedge_list list = {.block = &flat, .connectivity = ids, .parents = ids + 6 * wedges};
  KF_TRY(list_wedges(&list, error));
  for (int64_t i = 0; i <= wedges; i++)
    ids[7 * wedges + i] = 6 * i;
  for (int64_t i = 0; i < 2 * count; i++) {
    const kf_point point = kf_vector_at(flat.points, i < count ? i : i - count);
    const double height = kf_dot(kf_minus(point, plane->origin), plane->normal);
    points[i] =
        kf_along(point, plane->normal, (i < count ? -1 : 1) * plane->half_thickness - height);
  }
  *block = (kf_block){.points = {points, KF_FLOAT64, 3, 2 * count},
                      .offsets = {ids + 7 * wedges, KF_INT64, 1, wedges + 1},
                      .connectivity = {ids, KF_INT64, 1, 6 * wedges},
                      .cell_types = memset(types, KF_WEDGE, (size_t)wedges),
                      .cell_count = wedges,
                      .velocity = flat.velocity,
                      .sampled = sampled};
  lay_in_plane(plane, &block->velocity.values, points + 2 * count);
  for (int i = 0; i < sampled_count; i++) {
    sampled[i] = flat.sampled[i];
    KF_TRY(spread(pool, &list, &sampled[i], error));
  }
  return spread(pool, &list, &block->velocity, error);
}

kf_status kf_extrude(kf_block *blocks, int block_count, int sampled_count, kf_pool *pool,
                     kf_error *error) {
  int64_t *wedge_counts = kf_pool_allocate(pool, block_count, sizeof(int64_t), error);
  if (!wedge_counts)
    return KF_OUT_OF_MEMORY;
  slab plane;
  KF_TRY(fit_slab(&(kf_input){blocks, block_count, sampled_count, nullptr}, wedge_counts, &plane,
                  error));
  for (int b = 0; b < block_count; b++)
    KF_TRY(extrude_block(pool, &plane, wedge_counts[b], sampled_count, &blocks[b], error));
  return KF_OK;
}
