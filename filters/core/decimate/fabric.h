/* The mesh while it is being decimated. Vertices keep the numbers of the split mesh's nodes. */
#ifndef KF_DECIMATE_FABRIC_H
#define KF_DECIMATE_FABRIC_H

#include "decimate/decimate.h"
#include "mesh/mesh.h"

enum { KF_NONE = -1 };

typedef struct {
  alignas(16) int32_t vertices[4]; /* in positive order; the first is KF_NONE once it is gone */
} kf_cell;

typedef struct {
  kf_point at;
  int32_t chunk;
  uint8_t lock; /* a kf_obstacle */
  bool is_on_border, has_moved, is_gone;
} kf_vertex;

/* A vertex heads a chain of the input nodes that it has absorbed. Each of them brings its stretch
   of `listed_cells`, so there is always room for the merged list. */
typedef struct {
  int32_t listed; /* cells, of which some may be gone */
  int32_t next;
  double share;        /* of this node in its head's place and values */
  int32_t host;        /* the input tetrahedron that gives a polished vertex its values instead */
  float leeway;        /* six times the volume that the border around may still sweep */
  float least_quality; /* squared */
  float cost;          /* of its cheapest collapse when it was last visited */
  uint8_t obstacle, deferrals;
} kf_holding;

/* One field at all steps. */
typedef struct {
  int components, steps_seen;
  int width;                /* of a row: all components and steps, or a sketch of them */
  double *rows;             /* by node */
  double *vertex_rows;      /* by vertex; null unless the error is bounded */
  double *lowest, *highest; /* by component */
  double rounding;          /* of the largest value, in the array's type */
  kf_field_scale scale;
} kf_guiding_field;

typedef struct {
  kf_decimate_options options;
  kf_mesh *mesh;
  int32_t vertex_count, cell_count;
  int thread_count;
  int64_t input_cell_count;
  double to_world; /* a power of two, so that places go there and back exactly */
  double diagonal; /* about 1 */
  double feature_cosine;
  bool locks_boundary, has_reached_target;

  kf_cell *cells;
  int32_t *regions; /* by cell: connected cells of one material have the same */
  kf_vertex *vertices;
  kf_holding *holdings;
  int32_t *first_listed, *listed_cells;
  char *quadrics;

  /* Each node is a sample. Once its vertex has moved, it is listed in the cell that holds it. */
  kf_point *places;
  float *weights, *sample_errors; /* the latter squared and weighted, in the guides */
  int32_t *first_sample, *next_sample;

  kf_guiding_field *fields;
  int field_count, field_room;
  double field_bytes;
  /* The quadrics see all fields as a few channels without units. */
  int channels;
  double *sample_guides, *guides;

  uint64_t *materials; /* by input cell; null if there are no labels */
  kf_pool pool;
} kf_fabric;

/* Tables by vertex end with a row for each thread's trial, a few cache lines apart. */
static inline int32_t kf_trial_row(const kf_fabric *fabric, int thread) {
  return fabric->vertex_count + 16 * (thread + 1);
}

static inline bool kf_is_live(const kf_cell *cell) { return cell->vertices[0] != KF_NONE; }

static inline bool kf_is_used(const kf_fabric *fabric, int32_t node) {
  return fabric->first_listed[node + 1] > fabric->first_listed[node];
}

static inline int32_t kf_point_of_node(const kf_fabric *fabric, int32_t node) {
  return fabric->mesh->view.nodes[node].source;
}

static inline void kf_lock(kf_fabric *fabric, int32_t node, kf_obstacle reason) {
  if (fabric->vertices[node].lock != KF_IS_OF_INTEREST)
    fabric->vertices[node].lock = (uint8_t)reason;
}

/* One to one, and each bit depends on all. */
static inline uint64_t kf_scramble(uint64_t bits) {
  for (int round = 0; round < 2; round++)
    bits = ((bits ^ bits >> 31) + 1) * 0x9e3779b97f4a7c15U;
  return bits ^ bits >> 29;
}

/* Six times the volume. */
static inline double kf_volume_of(const kf_point corners[4]) {
  return kf_dot(kf_minus(corners[1], corners[0]),
                kf_cross(kf_minus(corners[2], corners[0]), kf_minus(corners[3], corners[0])));
}

/* The square of a cell's quality, with the sign of its volume. The quality is the volume over that
   of a regular cell with the same sum of squared edges. */
static inline double kf_squared_quality(double volume, double squared_edges) {
  const double cube = squared_edges * squared_edges * squared_edges;
  return cube > 0 ? 432 * volume * fabs(volume) / cube : 0;
}

static inline void kf_corners_of(const kf_fabric *fabric, int32_t cell, kf_point corners[4]) {
  for (int i = 0; i < 4; i++)
    corners[i] = fabric->vertices[fabric->cells[cell].vertices[i]].at;
}

/* Outside the cell they extrapolate. A flat cell gives all the weight to its first corner. */
static inline void kf_barycentric(const kf_point corners[4], kf_point point, double weights[4]) {
  const kf_point a = kf_minus(corners[1], corners[0]), b = kf_minus(corners[2], corners[0]),
                 c = kf_minus(corners[3], corners[0]), offset = kf_minus(point, corners[0]);
  const double volume = kf_dot(a, kf_cross(b, c)), inverse = volume != 0 ? 1 / volume : 0;
  weights[1] = kf_dot(offset, kf_cross(b, c)) * inverse;
  weights[2] = kf_dot(offset, kf_cross(c, a)) * inverse;
  weights[3] = kf_dot(offset, kf_cross(a, b)) * inverse;
  weights[0] = 1 - weights[1] - weights[2] - weights[3];
}

/* Walks from one of the input's tetrahedra towards a place, as far as its region allows. */
int32_t kf_input_tet_at(const kf_fabric *fabric, int32_t tet, kf_point place);
void kf_weigh_in_input(const kf_fabric *fabric, int32_t tet, kf_point place, double weights[4]);

/* The stages, in order. Their arrays go into the pool. */
kf_status kf_start_fabric(kf_fabric *fabric, const kf_input *input, kf_error *error);
kf_status kf_lock_seams(kf_fabric *fabric, const kf_input *input, kf_error *error);
/* These two run for each step. */
kf_status kf_take_marks(kf_fabric *fabric, const kf_decimation_step *step, kf_error *error);
kf_status kf_take_fields(kf_fabric *fabric, const kf_decimation_step *step, kf_error *error);
kf_status kf_build_guides(kf_fabric *fabric, kf_error *error);
kf_status kf_find_regions(kf_fabric *fabric, kf_error *error);
kf_status kf_build_quadrics(kf_fabric *fabric, kf_error *error);
kf_status kf_collapse_edges(kf_fabric *fabric, kf_progress progress, kf_error *error);
kf_status kf_extract_coarse(const kf_fabric *fabric, kf_coarse *coarse, kf_error *error);

#endif
