#include "decimate/quadric.h"

#include "base/parts.h"

/* A border has a hard limit too, so this only orders the collapses. The paper's 1e10 would let the
   rounding of coordinates outweigh the fields. */
static constexpr double BORDER_PENALTY = 100;
/* Where the fields are linear, short edges go first. */
static constexpr double LENGTH_PENALTY = 1e-4;
/* Among cells flatter than this on average, slivers are judged relative to that average. */
static constexpr double STRETCHED_QUALITY = 0.3;

static void add_square(kf_quadric *quadric, kf_point normal, double weight) {
  const kf_point n = normal;
  quadric->diagonal = kf_along(quadric->diagonal, kf_xyz(n.x * n.x, n.y * n.y, n.z * n.z), weight);
  quadric->across = kf_along(quadric->across, kf_xyz(n.y * n.z, n.z * n.x, n.x * n.y), weight);
}

static inline kf_point times_matrix(const kf_quadric *quadric, kf_point v) {
  const kf_point d = quadric->diagonal, a = quadric->across;
  return kf_xyz(d.x * v.x + a.z * v.y + a.y * v.z, a.z * v.x + d.y * v.y + a.x * v.z,
                a.y * v.x + a.x * v.y + d.z * v.z);
}

static void scale(kf_quadric *quadric, int channels, double factor) {
  quadric->diagonal = kf_times(quadric->diagonal, factor);
  quadric->across = kf_times(quadric->across, factor);
  quadric->w *= factor;
  for (int j = 0; j < channels; j++)
    quadric->channels[j].g = kf_times(quadric->channels[j].g, factor);
}

/* A cell counts by its squared volume, so the wild gradients of slivers do no harm. Returns its
   quality. */
static double add_cell(const kf_fabric *fabric, int32_t vertex, int32_t cell, kf_quadric *quadric) {
  const int32_t *nodes = fabric->cells[cell].vertices;
  kf_point corners[4];
  kf_corners_of(fabric, cell, corners);
  const kf_point a = kf_minus(corners[1], corners[0]), b = kf_minus(corners[2], corners[0]),
                 c = kf_minus(corners[3], corners[0]);
  const kf_point normals[3] = {kf_cross(b, c), kf_cross(c, a), kf_cross(a, b)};
  const double volume = kf_dot(a, normals[0]);
  for (int j = 0; j < fabric->channels; j++) {
    const double base = kf_guide_of(fabric, nodes[0])[j];
    kf_point gradient = kf_xyz(0, 0, 0); /* times the volume */
    for (int i = 0; i < 3; i++)
      gradient = kf_along(gradient, normals[i], kf_guide_of(fabric, nodes[i + 1])[j] - base);
    add_square(quadric, gradient, 1);
    quadric->channels[j].g = kf_along(quadric->channels[j].g, gradient, volume);
  }
  quadric->w += volume * volume;
  const double squares =
      4 * (kf_square(a) + kf_square(b) + kf_square(c)) - kf_square(kf_plus(kf_plus(a, b), c));
  return sqrt(fabs(kf_squared_quality(volume, squares)));
}

static void add_border(const kf_fabric *fabric, int32_t vertex, double weight,
                       kf_quadric *quadric) {
  kf_quadric planes = {};
  for (int32_t i = fabric->first_listed[vertex]; i < fabric->first_listed[vertex + 1]; i++) {
    const int32_t cell = fabric->listed_cells[i];
    const kf_tet *tet = &fabric->mesh->view.tets[cell];
    for (int corner = 0; corner < 4; corner++) {
      const int32_t link = tet->links[corner];
      if (tet->nodes[corner] == vertex ||
          (link >= 0 && fabric->regions[link] == fabric->regions[cell]))
        continue;
      const kf_point anchor = fabric->places[tet->nodes[corner ^ 1]];
      const kf_point normal = kf_cross(kf_minus(fabric->places[tet->nodes[corner ^ 2]], anchor),
                                       kf_minus(fabric->places[tet->nodes[corner ^ 3]], anchor));
      add_square(&planes, normal, 1);
      planes.w += kf_square(normal);
    }
  }
  const double factor =
      planes.w > 0 ? weight * BORDER_PENALTY / (planes.w * fabric->diagonal * fabric->diagonal) : 0;
  quadric->diagonal = kf_along(quadric->diagonal, planes.diagonal, factor);
  quadric->across = kf_along(quadric->across, planes.across, factor);
}

/* Each input point weighs the same, so a mesh stays finest where its maker refined it. */
static void build_quadric(kf_fabric *fabric, int32_t vertex) {
  kf_quadric *quadric = kf_quadric_of(fabric, vertex);
  memset(quadric, 0, kf_quadric_size(fabric->channels));
  kf_holding *holding = &fabric->holdings[vertex];
  double quality = 0;
  for (int32_t i = fabric->first_listed[vertex]; i < fabric->first_listed[vertex + 1]; i++)
    quality += add_cell(fabric, vertex, fabric->listed_cells[i], quadric) / holding->listed;
  const double weight = (double)fabric->weights[vertex] * fabric->weights[vertex];
  scale(quadric, fabric->channels, quadric->w > 0 ? weight / quadric->w : 0);
  if (fabric->vertices[vertex].is_on_border)
    add_border(fabric, vertex, weight, quadric);
  const double least =
      fabric->options.minimum_quality * kf_clamp(quality / STRETCHED_QUALITY, 1e-9, 1);
  holding->least_quality = (float)(least * least);
}

kf_status kf_build_quadrics(kf_fabric *fabric, kf_error *error) {
  fabric->quadrics = kf_pool_allocate(&fabric->pool, fabric->vertex_count,
                                      kf_quadric_size(fabric->channels), error);
  if (!fabric->quadrics)
    return KF_OUT_OF_MEMORY;
#pragma omp parallel for schedule(dynamic, 1024) if (fabric->vertex_count > KF_WORTH_THREADS / 8)
  for (int32_t vertex = 0; vertex < fabric->vertex_count; vertex++)
    build_quadric(fabric, vertex);
  return KF_OK;
}

/* Along the line through the vertex with the given steps in place and in values. */
static inline kf_edge_cost along_line(const kf_quadric *quadric, kf_point edge, const double *rises,
                                      int channels) {
  kf_edge_cost cost = {kf_dot(edge, times_matrix(quadric, edge)), kf_dot(quadric->b, edge),
                       quadric->k};
  for (int j = 0; j < channels; j++) {
    cost.square += rises[j] * (quadric->w * rises[j] - 2 * kf_dot(quadric->channels[j].g, edge));
    cost.slope -= rises[j] * quadric->channels[j].d;
  }
  return cost;
}

static inline kf_point measure_edge(const kf_fabric *fabric, int32_t from, int32_t to,
                                    double *rises) {
  for (int j = 0; j < fabric->channels; j++)
    rises[j] = kf_guide_of(fabric, to)[j] - kf_guide_of(fabric, from)[j];
  return kf_minus(fabric->vertices[to].at, fabric->vertices[from].at);
}

kf_edge_cost kf_cost_of_edge(const kf_fabric *fabric, int32_t from, int32_t to) {
  double rises[KF_MOST_CHANNELS];
  const kf_point edge = measure_edge(fabric, from, to, rises);
  const kf_quadric *first = kf_quadric_of(fabric, from), *second = kf_quadric_of(fabric, to);
  kf_edge_cost near = along_line(first, edge, rises, fabric->channels);
  kf_edge_cost far = along_line(second, edge, rises, fabric->channels);
  const double length = kf_square(edge) / (fabric->diagonal * fabric->diagonal);
  near.square += LENGTH_PENALTY * length * length * first->w;
  far.square += LENGTH_PENALTY * length * length * second->w;
  return (kf_edge_cost){near.square + far.square, near.slope + far.slope - far.square,
                        near.constant + kf_cost_at(far, -1)};
}

static void shift(kf_quadric *quadric, kf_point edge, const double *rises, int channels,
                  double along) {
  quadric->k = kf_cost_at(along_line(quadric, edge, rises, channels), along);
  quadric->b = kf_along(quadric->b, times_matrix(quadric, edge), along);
  for (int j = 0; j < channels; j++) {
    kf_channel_terms *terms = &quadric->channels[j];
    quadric->b = kf_along(quadric->b, terms->g, -along * rises[j]);
    terms->d += along * (kf_dot(terms->g, edge) - quadric->w * rises[j]);
  }
}

void kf_merge_quadrics(const kf_fabric *fabric, int32_t from, int32_t to, double along) {
  double rises[KF_MOST_CHANNELS];
  const kf_point edge = measure_edge(fabric, from, to, rises);
  kf_quadric *part = kf_quadric_of(fabric, from), *sum = kf_quadric_of(fabric, to);
  shift(part, edge, rises, fabric->channels, along);
  shift(sum, edge, rises, fabric->channels, along - 1);
  sum->diagonal = kf_plus(sum->diagonal, part->diagonal);
  sum->across = kf_plus(sum->across, part->across);
  sum->b = kf_plus(sum->b, part->b);
  sum->k += part->k;
  sum->w += part->w;
  for (int j = 0; j < fabric->channels; j++) {
    sum->channels[j].g = kf_plus(sum->channels[j].g, part->channels[j].g);
    sum->channels[j].d += part->channels[j].d;
  }
}
