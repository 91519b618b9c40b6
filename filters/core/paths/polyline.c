#include "paths/polyline.h"

#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_ROOM = 8 };

void kf_blend_vertices(const kf_quantities *quantities, const kf_vertex *from, const kf_vertex *to,
                       double share, kf_vertex *result) {
  result->position = kf_between(from->position, to->position, share);
  result->time = from->time + (to->time - from->time) * share;
  for (int axis = 0; axis < 3; axis++)
    result->velocity[axis] =
        from->velocity[axis] + (to->velocity[axis] - from->velocity[axis]) * (float)share;
  result->starts_line = false;
  kf_blend_values(quantities, kf_values_of(from), kf_values_of(to), share, kf_values_of(result));
}

bool kf_grow_polyline(kf_polyline *line, size_t size, int32_t rank, double horizon) {
  int32_t first = line->first;
  while (first + 1 < rank && kf_vertex_at(line, size, first + 1)->time < horizon)
    first++;
  if (rank - first > INT32_MAX / 4 || rank == INT32_MAX - 1)
    return false;
  const int32_t room = 2 * (rank - first) + FIRST_ROOM;
  kf_error ignored;
  char *vertices = kf_allocate(room, size, &ignored);
  if (!vertices)
    return false;
  if (rank > first)
    memcpy(vertices, kf_vertex_at(line, size, first), size * (size_t)(rank - first));
  free(line->vertices);
  *line = (kf_polyline){vertices, first, room};
  return true;
}
