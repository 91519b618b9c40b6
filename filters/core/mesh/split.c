#include "mesh/split.h"

enum { MAX_CORNERS = 8, MAX_FACES = 6 };

typedef struct {
  int8_t corners, face_count;
  int8_t faces[MAX_FACES][4]; /* a triangle repeats its last corner */
} cell_shape;

static const cell_shape shapes[] = {
    [KF_VOXEL] =
        {8,
         6,
         {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}},
    [KF_HEXAHEDRON] =
        {8,
         6,
         {{0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}},
    [KF_WEDGE] = {6, 5, {{0, 1, 2, 2}, {3, 4, 5, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}},
    [KF_PYRAMID] = {5, 5, {{0, 1, 2, 3}, {0, 1, 4, 4}, {1, 2, 4, 4}, {2, 3, 4, 4}, {3, 0, 4, 4}}},
};

KF_INLINE void order(int32_t *low, int32_t *high) {
  const int32_t a = *low, b = *high;
  *low = a < b ? a : b;
  *high = a < b ? b : a;
}

/* `apex` is the lowest node. Collapsed cells repeat nodes, and such tetrahedra are left out. */
KF_INLINE void add_tet(kf_splitter *splitter, int64_t cell, int32_t apex, int32_t a, int32_t b,
                       int32_t c) {
  order(&a, &b);
  order(&b, &c);
  order(&a, &b);
  if ((apex == a) | (a == b) | (b == c))
    return;
  const int32_t place = splitter->places[apex];
  splitter->places[apex] = (int32_t)((uint32_t)place + 1); /* an excess shows in tet_count */
  splitter->tet_count++;
  if (splitter->tets) {
    splitter->tets[place] = (kf_tet){{apex, a, b, c}, {0}};
    splitter->source_cells[place] = splitter->first_cell + (int32_t)cell;
  }
}

KF_INLINE int lowest_of(const int32_t *nodes, int count) {
  int lowest = 0;
  for (int i = 1; i < count; i++)
    lowest = nodes[i] < nodes[lowest] ? i : lowest;
  return lowest;
}

KF_INLINE void add_face(kf_splitter *splitter, int64_t cell, int32_t apex, const int32_t *nodes,
                        int count) {
  const int hub = lowest_of(nodes, count);
  if (nodes[hub] == apex)
    return;
  for (int i = 1; i + 1 < count; i++)
    add_tet(splitter, cell, apex, nodes[hub], nodes[(hub + i) % count],
            nodes[(hub + i + 1) % count]);
}

KF_INLINE bool read_nodes(const kf_splitter *splitter, kf_array ids, int64_t first, int count,
                          int32_t *nodes) {
  for (int i = 0; i < count; i++) {
    const int64_t id = kf_integer_at(ids, first + i);
    if ((uint64_t)id >= (uint64_t)splitter->block->points.tuples)
      return false;
    nodes[i] = splitter->ranks[id];
  }
  return true;
}

KF_INLINE kf_cell_fault read_corners(const kf_splitter *splitter, int64_t cell, int count,
                                     int32_t *nodes) {
  const kf_block *block = splitter->block;
  const int64_t first = kf_integer_at(block->offsets, cell);
  const int64_t end = kf_integer_at(block->offsets, cell + 1);
  if (first < 0 || end > block->connectivity.tuples || end < first || end - first != count)
    return KF_CELL_HAS_WRONG_SIZE;
  return read_nodes(splitter, block->connectivity, first, count, nodes) ? KF_CELL_IS_GOOD
                                                                        : KF_CELL_HAS_WRONG_ID;
}

KF_INLINE kf_cell_fault split_tetrahedron(kf_splitter *splitter, int64_t cell) {
  int32_t nodes[4];
  const kf_cell_fault fault = read_corners(splitter, cell, 4, nodes);
  if (fault)
    return fault;
  order(&nodes[0], &nodes[1]);
  order(&nodes[2], &nodes[3]);
  order(&nodes[0], &nodes[2]);
  add_tet(splitter, cell, nodes[0], nodes[1], nodes[2], nodes[3]);
  return KF_CELL_IS_GOOD;
}

static kf_cell_fault split_shape(kf_splitter *splitter, int64_t cell, const cell_shape *shape) {
  int32_t nodes[MAX_CORNERS] = {0};
  const kf_cell_fault fault = read_corners(splitter, cell, shape->corners, nodes);
  if (fault)
    return fault;
  const int32_t apex = nodes[lowest_of(nodes, shape->corners)];
  for (int f = 0; f < shape->face_count; f++) {
    const int8_t *face = shape->faces[f];
    const int32_t quad[4] = {nodes[face[0]], nodes[face[1]], nodes[face[2]], nodes[face[3]]};
    add_face(splitter, cell, apex, quad, 4);
  }
  return KF_CELL_IS_GOOD;
}

/* Finds the lowest node if `*apex` is INT32_MAX, and otherwise adds the faces. */
static kf_cell_fault visit_faces(kf_splitter *splitter, int64_t cell, int32_t *apex) {
  const kf_array faces = splitter->block->faces, offsets = splitter->block->face_offsets;
  const bool is_adding = *apex != INT32_MAX;
  int64_t at = cell < offsets.tuples ? kf_integer_at(offsets, cell) : -1;
  if (at < 0 || at >= faces.tuples)
    return KF_CELL_HAS_WRONG_SIZE;
  for (int64_t left = kf_integer_at(faces, at++); left > 0; left--) {
    const int64_t count = at < faces.tuples ? kf_integer_at(faces, at++) : 0;
    int32_t nodes[KF_MAX_FACE_POINTS];
    if (count < 1 || count > KF_MAX_FACE_POINTS || at + count > faces.tuples)
      return KF_CELL_HAS_WRONG_SIZE;
    if (!read_nodes(splitter, faces, at, (int)count, nodes))
      return KF_CELL_HAS_WRONG_ID;
    if (is_adding)
      add_face(splitter, cell, *apex, nodes, (int)count);
    else
      order(apex, &nodes[lowest_of(nodes, (int)count)]);
    at += count;
  }
  return KF_CELL_IS_GOOD;
}

static kf_cell_fault split_polyhedron(kf_splitter *splitter, int64_t cell) {
  int32_t apex = INT32_MAX;
  const kf_cell_fault fault = visit_faces(splitter, cell, &apex);
  return fault ? fault : visit_faces(splitter, cell, &apex);
}

static bool has_no_volume(int type) {
  return type < KF_TETRAHEDRON || (type >= 21 && type <= 23) || type == 28 || type == 30 ||
         (type >= 34 && type <= 36) || (type >= 68 && type <= 70) || (type >= 75 && type <= 77);
}

static kf_cell_fault split_other(kf_splitter *splitter, int64_t cell, int type) {
  if (type >= KF_VOXEL && type <= KF_PYRAMID)
    return split_shape(splitter, cell, &shapes[type]);
  if (type == KF_POLYHEDRON)
    return split_polyhedron(splitter, cell);
  return has_no_volume(type) ? KF_CELL_IS_GOOD : KF_CELL_HAS_UNKNOWN_TYPE;
}

kf_cell_fault kf_split_cells(kf_splitter *splitter, int64_t begin, int64_t end,
                             int64_t *faulty_cell) {
  for (int64_t cell = begin; cell < end; cell++) {
    const int type = splitter->block->cell_types[cell];
    const kf_cell_fault fault = type == KF_TETRAHEDRON ? split_tetrahedron(splitter, cell)
                                                       : split_other(splitter, cell, type);
    if (fault) {
      *faulty_cell = cell;
      return fault;
    }
  }
  return KF_CELL_IS_GOOD;
}
