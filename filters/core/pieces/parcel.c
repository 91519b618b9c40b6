/* Every array is a kf_attribute without its pointer, and then its values, padded to eight bytes. */
#include "pieces/parcel.h"

#include "base/parts.h"
#include "mesh/cells.h"
#include "mesh/split.h"

static size_t padded(size_t bytes) { return (bytes + 7) / 8 * 8; }

/* Gives where in `bytes` the values go. */
static kf_status add_array(kf_list *bytes, kf_attribute shape, int64_t *at, kf_error *error) {
  shape.values.data = nullptr;
  KF_TRY(kf_list_append(bytes, &shape, sizeof shape, error));
  *at = bytes->count;
  return kf_list_resize(bytes, *at + (int64_t)padded(kf_array_bytes(shape.values)), error);
}

static kf_status add_integers(kf_list *bytes, int64_t count, int64_t *at, kf_error *error) {
  if (count > INT32_MAX)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "A piece of the mesh is too large to send to another rank.");
  return add_array(bytes, (kf_attribute){{nullptr, KF_INT32, 1, count}, false}, at, error);
}

static kf_attribute next_array(const char **cursor) {
  kf_attribute array;
  memcpy(&array, *cursor, sizeof array);
  array.values.data = array.values.tuples > 0 ? *cursor + sizeof array : nullptr;
  *cursor += sizeof array + padded(kf_array_bytes(array.values));
  return array;
}

static kf_status renumber(kf_selection *selection, int32_t *places, int64_t point, int32_t *result,
                          kf_error *error) {
  if (places[point] == 0) {
    KF_TRY(kf_list_append(&selection->points, &(int32_t){(int32_t)point}, 1, error));
    places[point] = (int32_t)selection->points.count;
  }
  *result = places[point] - 1;
  return KF_OK;
}

/* The length of a polyhedron's faces, or -1 if they are corrupt. With `places`, copies them too. */
static int64_t copy_faces(const kf_block *block, int64_t cell, const int32_t *places,
                          int32_t *copy) {
  const kf_array faces = block->faces;
  const int64_t first =
      cell < block->face_offsets.tuples ? kf_integer_at(block->face_offsets, cell) : -1;
  int64_t at = first;
  for (int64_t left = 1, on_face = 0; left > 0 || on_face > 0; at++) {
    const int64_t value = at >= 0 && at < faces.tuples ? kf_integer_at(faces, at) : -1;
    const bool is_point = on_face > 0;
    if (value < 0 || value >= (is_point ? block->points.tuples : faces.tuples))
      return -1;
    if (places)
      copy[at - first] = is_point ? places[value] - 1 : (int32_t)value;
    left = at == first ? value : left - !is_point;
    on_face = at == first ? 0 : is_point ? on_face - 1 : value;
  }
  return at - first;
}

enum { TYPES, OFFSETS, CONNECTIVITY, FACES, FACE_OFFSETS, CELL_ARRAYS };

static kf_status lay_out_cells(const kf_block *block, const kf_list *cells, kf_list *bytes,
                               int64_t at[CELL_ARRAYS], kf_error *error) {
  int64_t counts[CELL_ARRAYS] = {[TYPES] = (cells->count + 3) / 4, [OFFSETS] = cells->count + 1};
  for (int64_t i = 0; i < cells->count; i++) {
    const int32_t cell = ((const int32_t *)cells->items)[i];
    const int64_t faces = kf_type_of_cell(block, cell) == KF_POLYHEDRON
                              ? copy_faces(block, cell, nullptr, nullptr)
                              : 0;
    if (faces < 0)
      return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_SIZE_MESSAGE, (long long)cell, KF_POLYHEDRON);
    counts[CONNECTIVITY] += kf_size_of_cell(block, cell);
    counts[FACES] += faces;
  }
  counts[FACE_OFFSETS] = counts[FACES] > 0 ? cells->count : 0;
  for (int array = 0; array < CELL_ARRAYS; array++)
    KF_TRY(add_integers(bytes, counts[array], &at[array], error));
  return KF_OK;
}

kf_status kf_pack_cells(const kf_block *block, kf_selection *selection, int32_t *places,
                        kf_list *bytes, kf_error *error) {
  int64_t at[CELL_ARRAYS];
  KF_TRY(lay_out_cells(block, &selection->cells, bytes, at, error));
  uint8_t *types = kf_item(bytes, at[TYPES]);
  int32_t *offsets = kf_item(bytes, at[OFFSETS]), *ids = kf_item(bytes, at[CONNECTIVITY]),
          face_count = 0;
  for (int64_t i = 0; i < selection->cells.count; i++) {
    const int32_t cell = ((const int32_t *)selection->cells.items)[i];
    const kf_cell_points points = kf_points_of_cell(block, cell);
    types[i] = (uint8_t)kf_type_of_cell(block, cell);
    offsets[i + 1] = offsets[i] + (int32_t)points.count;
    for (int64_t p = 0; p < points.count; p++)
      KF_TRY(renumber(selection, places, kf_point_of_cell(block, &points, p), &ids[offsets[i] + p],
                      error));
    if (types[i] != KF_POLYHEDRON)
      continue;
    ((int32_t *)kf_item(bytes, at[FACE_OFFSETS]))[i] = face_count;
    face_count +=
        (int32_t)copy_faces(block, cell, places, (int32_t *)kf_item(bytes, at[FACES]) + face_count);
  }
  for (int64_t i = 0; i < selection->points.count; i++)
    places[((const int32_t *)selection->points.items)[i]] = 0;
  return KF_OK;
}

/* A copy of a constant size is inlined, and nearly all tuples are vectors. */
KF_INLINE void copy_tuple(char *to, const char *from, size_t size) {
  if (size == 3 * sizeof(float))
    memcpy(to, from, 3 * sizeof(float));
  else if (size == 3 * sizeof(double))
    memcpy(to, from, 3 * sizeof(double));
  else
    memcpy(to, from, size);
}

/* An array that is too short is sent as absent. */
static kf_status pack_array(const kf_block *block, kf_attribute array,
                            const kf_selection *selection, kf_list *bytes, kf_error *error) {
  const kf_list *chosen = array.on_cells ? &selection->cells : &selection->points;
  const char *values = array.values.data;
  const bool is_whole =
      values && array.values.tuples >= (array.on_cells ? block->cell_count : block->points.tuples);
  array.values.tuples = 1;
  const size_t size = kf_array_bytes(array.values);
  array.values.tuples = is_whole ? chosen->count : 0;
  int64_t at;
  KF_TRY(add_array(bytes, array, &at, error));
  char *const packed = kf_item(bytes, at);
  const int32_t *const tuples = chosen->items;
#pragma omp parallel for if (array.values.tuples > KF_WORTH_THREADS)
  for (int64_t i = 0; i < array.values.tuples; i++)
    copy_tuple(packed + size * (size_t)i, values + size * (size_t)tuples[i], size);
  return KF_OK;
}

kf_status kf_pack_points(const kf_block *block, const kf_selection *selection, kf_list *bytes,
                         kf_error *error) {
  return pack_array(block, (kf_attribute){block->points, false}, selection, bytes, error);
}

kf_status kf_pack_values(const kf_block *block, int sampled_count, const kf_selection *selection,
                         kf_list *bytes, kf_error *error) {
  KF_TRY(pack_array(block, block->velocity, selection, bytes, error));
  for (int i = 0; i < sampled_count; i++)
    KF_TRY(pack_array(block, block->sampled[i], selection, bytes, error));
  return KF_OK;
}

kf_block kf_unpack_block(const char **cells, const char **points, const char **values,
                         kf_attribute *sampled, int sampled_count) {
  kf_block block = {.cell_types = next_array(cells).values.data, .sampled = sampled};
  block.offsets = next_array(cells).values;
  block.connectivity = next_array(cells).values;
  block.faces = next_array(cells).values;
  block.face_offsets = next_array(cells).values;
  block.cell_count = block.offsets.tuples - 1;
  block.points = next_array(points).values;
  block.velocity = next_array(values);
  for (int i = 0; i < sampled_count; i++)
    sampled[i] = next_array(values);
  return block;
}
