/* A place on a path, with all that is measured there. */
#ifndef KF_PATHS_VERTEX_H
#define KF_PATHS_VERTEX_H

#include "kernels/particle.h"
#include "paths/quantities.h"

/* Its row of values follows it in memory. */
typedef struct {
  kf_point position;
  double time;
  float velocity[3];
  int32_t starts_line; /* at the seed, or after a periodic boundary */
} kf_path_vertex;

typedef struct {
  kf_path_vertex vertex;
  kf_value values[KF_MAX_VALUES];
} kf_vertex_room;

static inline kf_path_vertex kf_vertex_of(const kf_particle *particle) {
  const float *velocity = particle->velocity;
  return (kf_path_vertex){
      particle->position, particle->time, {velocity[0], velocity[1], velocity[2]}, false};
}

static inline kf_value *kf_values_of(const kf_path_vertex *vertex) {
  return (kf_value *)(vertex + 1);
}

static inline size_t kf_vertex_size(const kf_quantities *quantities) {
  return sizeof(kf_path_vertex) + sizeof(kf_value) * (size_t)quantities->width;
}

static inline void kf_copy_vertex(kf_path_vertex *to, const kf_path_vertex *from, size_t size) {
  *to = *from;
  if (size > sizeof *from)
    memcpy(to + 1, from + 1, size - sizeof *from);
}

void kf_blend_vertices(const kf_quantities *quantities, const kf_path_vertex *from,
                       const kf_path_vertex *to, double share, kf_path_vertex *result);

#endif
