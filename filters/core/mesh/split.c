#include "mesh/split.h"

#include "mesh/cells.h"
#include "mesh/shapes.h"

KF_INLINE int32_t lower(int32_t a, int32_t b) { return a < b ? a : b; }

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
  if (__builtin_expect((apex == a) | (a == b) | (b == c), 0))
    return;
  const int32_t place = splitter->places[apex];
  splitter->places[apex] = (int32_t)((uint32_t)place + 1); /* an excess shows in tet_count */
  splitter->tet_count++;
  if (splitter->tets) {
    splitter->tets[place] = (kf_tet){{apex, a, b, c}, {}};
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
  for (int i = hub + 1; i + 1 < hub + count; i++)
    add_tet(splitter, cell, apex, nodes[hub], nodes[i < count ? i : i - count],
            nodes[i + 1 < count ? i + 1 : i + 1 - count]);
}

KF_INLINE kf_cell_fault read_nodes(const kf_splitter *splitter, int64_t cell, int count,
                                   bool may_have_more, int32_t *nodes) {
  const int64_t size = kf_size_of_cell(splitter->block, cell);
  int64_t ids[KF_MAX_SHAPE_POINTS] = {};
  if (size < count || (size > count && !may_have_more))
    return KF_CELL_HAS_WRONG_SIZE;
  if (!kf_read_cell(splitter->block, cell, count, ids))
    return KF_CELL_HAS_WRONG_ID;
  KF_UNROLL
  for (int i = 0; i < count; i++)
    nodes[i] = splitter->ranks[ids[i]];
  return KF_CELL_IS_GOOD;
}

KF_INLINE kf_cell_fault split_tetrahedron(kf_splitter *splitter, int64_t cell) {
  int32_t nodes[4];
  const kf_cell_fault fault = read_nodes(splitter, cell, 4, false, nodes);
  if (fault)
    return fault;
  order(&nodes[0], &nodes[1]);
  order(&nodes[2], &nodes[3]);
  order(&nodes[0], &nodes[2]);
  add_tet(splitter, cell, nodes[0], nodes[1], nodes[2], nodes[3]);
  return KF_CELL_IS_GOOD;
}

/* As split_linear, for faces of three or four corners, with hardly a branch on the nodes. */
KF_INLINE kf_cell_fault split_common(kf_splitter *splitter, int64_t cell,
                                     const kf_cell_shape *shape) {
  int32_t nodes[8], triangles[3][2 * KF_MAX_SHAPE_FACES];
  const kf_cell_fault fault = read_nodes(splitter, cell, shape->corners, false, nodes);
  if (fault)
    return fault;
  int32_t apex = nodes[0];
  KF_UNROLL
  for (int i = 1; i < shape->corners; i++)
    apex = lower(nodes[i], apex);
  int count = 0;
  KF_UNROLL
  for (int f = 0; f < shape->face_count; f++) {
    const int8_t *face = shape->faces[f];
    const bool is_quad = face[3] >= 0;
    const int32_t a = nodes[face[0]], b = nodes[face[1]], c = nodes[face[2]];
    const int32_t d = nodes[face[2 + is_quad]];
    const int32_t turns = -(is_quad & (lower(b, d) < lower(a, c)));
    triangles[0][count] = a;
    triangles[1][count] = b;
    triangles[2][count] = c ^ ((c ^ d) & turns);
    triangles[0][count + 1] = c;
    triangles[1][count + 1] = d;
    triangles[2][count + 1] = a ^ ((a ^ b) & turns);
    count += (lower(lower(a, b), lower(c, d)) != apex) << is_quad;
  }
  for (int i = 0; i < count; i++)
    add_tet(splitter, cell, apex, triangles[0][i], triangles[1][i], triangles[2][i]);
  return KF_CELL_IS_GOOD;
}

static void split_linear(kf_splitter *splitter, int64_t cell, const kf_cell_shape *shape,
                         const int32_t *nodes) {
  const int32_t apex = nodes[lowest_of(nodes, shape->corners)];
  for (int f = 0; f < shape->face_count; f++) {
    int32_t face[KF_MAX_SHAPE_FACE_SIZE] = {};
    int count = 0;
    for (; shape->faces[f][count] >= 0; count++)
      face[count] = nodes[shape->faces[f][count]];
    add_face(splitter, cell, apex, face, count);
  }
}

static int32_t middle_between(const kf_cell_shape *shape, const int32_t *middles, int a, int b) {
  int edge = 0;
  while (shape->edges[edge][0] + shape->edges[edge][1] != a + b ||
         (shape->edges[edge][0] != a && shape->edges[edge][0] != b))
    edge++;
  return middles[edge];
}

/* Cuts off each corner at the middle nodes around it. What is left is a polyhedron on those. */
static void split_quadratic(kf_splitter *splitter, int64_t cell, const kf_cell_shape *shape,
                            const int32_t *nodes) {
  const int32_t *middles = nodes + shape->corners;
  const int32_t apex = middles[lowest_of(middles, shape->edge_count)];
  for (int corner = 0; corner < shape->corners; corner++) {
    int32_t cap[5] = {nodes[corner]}; /* the corner, then the cut in order */
    int count = 0;
    for (int edge = 0; edge < shape->edge_count; edge++)
      if (shape->edges[edge][0] == corner || shape->edges[edge][1] == corner)
        cap[++count] = middles[edge];
    const int32_t *cut = cap + 1, lowest = cap[lowest_of(cap, count + 1)];
    add_face(splitter, cell, apex, cut, count);
    add_face(splitter, cell, lowest, cut, count);
    for (int i = 0; i < count; i++)
      add_face(splitter, cell, lowest, (int32_t[]){cap[0], cut[i], cut[(i + 1) % count]}, 3);
  }
  for (int f = 0; f < shape->face_count; f++) {
    const int8_t *corners = shape->faces[f];
    const int count = corners[3] < 0 ? 3 : 4;
    int32_t face[4];
    for (int i = 0; i < count; i++)
      face[i] = middle_between(shape, middles, corners[i], corners[(i + 1) % count]);
    add_face(splitter, cell, apex, face, count);
  }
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
    for (int i = 0; i < count; i++) {
      const int64_t id = kf_integer_at(faces, at++);
      if ((uint64_t)id >= (uint64_t)splitter->block->points.tuples)
        return KF_CELL_HAS_WRONG_ID;
      nodes[i] = splitter->ranks[id];
    }
    if (is_adding)
      add_face(splitter, cell, *apex, nodes, (int)count);
    else
      order(apex, &nodes[lowest_of(nodes, (int)count)]);
  }
  return KF_CELL_IS_GOOD;
}

[[gnu::noinline]] static kf_cell_fault split_any(kf_splitter *splitter, int64_t cell, int type) {
  if (type == KF_POLYHEDRON) {
    int32_t apex = INT32_MAX;
    const kf_cell_fault fault = visit_faces(splitter, cell, &apex);
    return fault ? fault : visit_faces(splitter, cell, &apex);
  }
  const kf_cell_layout layout = kf_layout_of_type(type);
  if (!layout.shape)
    return kf_dimension_of_type(type) < 3 ? KF_CELL_IS_GOOD : KF_CELL_HAS_UNKNOWN_TYPE;
  int32_t nodes[KF_MAX_SHAPE_POINTS] = {};
  const kf_cell_fault fault = read_nodes(
      splitter, cell, layout.shape->corners + layout.middle_nodes, layout.may_have_more, nodes);
  if (!fault)
    (layout.middle_nodes ? split_quadratic : split_linear)(splitter, cell, layout.shape, nodes);
  return fault;
}

KF_INLINE bool split_if_common(kf_splitter *splitter, int64_t cell) {
  const int type = kf_type_of_cell(splitter->block, cell);
  if (type == KF_TETRAHEDRON)
    return !split_tetrahedron(splitter, cell);
  if (type == KF_HEXAHEDRON)
    return !split_common(splitter, cell, &kf_hexahedron);
  if (type == KF_WEDGE)
    return !split_common(splitter, cell, &kf_wedge);
  return type == KF_PYRAMID && !split_common(splitter, cell, &kf_pyramid);
}

/* Takes the common types from `cell` on, and returns the first cell that is something else or is at
   fault. With constant index types and copies that no store can alias, the loop is very short. */
KF_INLINE int64_t split_run(kf_splitter *shared, kf_type index_type, int64_t cell, int64_t end) {
  kf_splitter splitter = *shared;
  kf_block block = *shared->block;
  block.offsets.type = block.connectivity.type = index_type;
  block.dimensions[0] = 0;
  splitter.block = &block;
  while (cell < end && split_if_common(&splitter, cell))
    cell++;
  shared->tet_count = splitter.tet_count;
  return cell;
}

kf_cell_fault kf_split_cells(kf_splitter *splitter, int64_t begin, int64_t end,
                             int64_t *faulty_cell) {
  const kf_block *block = splitter->block;
  for (int64_t cell = begin; cell < end; cell++) {
    if (!kf_is_grid(block) && block->offsets.type == block->connectivity.type) {
      cell = block->offsets.type == KF_INT32 ? split_run(splitter, KF_INT32, cell, end)
                                             : split_run(splitter, KF_INT64, cell, end);
      if (cell == end)
        break;
    }
    const kf_cell_fault fault = split_any(splitter, cell, kf_type_of_cell(block, cell));
    if (fault) {
      *faulty_cell = cell;
      return fault;
    }
  }
  return KF_CELL_IS_GOOD;
}
