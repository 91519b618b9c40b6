#include "paths/vertex.h"

void kf_blend_vertices(const kf_quantities *quantities, const kf_path_vertex *from,
                       const kf_path_vertex *to, double share, kf_path_vertex *result) {
  result->position = kf_between(from->position, to->position, share);
  result->time = from->time + (to->time - from->time) * share;
  for (int axis = 0; axis < 3; axis++)
    result->velocity[axis] =
        from->velocity[axis] + (to->velocity[axis] - from->velocity[axis]) * (float)share;
  result->starts_line = false;
  kf_blend_values(quantities, kf_values_of(from), kf_values_of(to), share, kf_values_of(result));
}
