/* One thread's view of the cells around an edge, and of what collapsing it would do. Vertices have
   small numbers here, called slots. */
#ifndef KF_DECIMATE_PATCH_H
#define KF_DECIMATE_PATCH_H

#include "decimate/fabric.h"

/* A vertex with more cells or neighbours is left alone until others have thinned them out. */
enum { KF_MOST_SPOKES = 160, KF_SLOTS = 128 };

/* A cell seen from one of its vertices. The rim is the face opposite, in positive order. */
typedef struct {
  int32_t cell;
  uint8_t corner, rim[3];
} kf_spoke;

/* The border's faces at a vertex, each given by its two other vertices. */
typedef struct {
  int count;
  uint8_t ends[3 * KF_MOST_SPOKES][2];
  kf_point normals[3 * KF_MOST_SPOKES]; /* as long as twice the area */
  bool may_move_to[KF_SLOTS];           /* without leaving the border, or a sharp edge of it */
} kf_fan;

typedef struct {
  int32_t vertex;
  int slot, count;
  kf_spoke spokes[KF_MOST_SPOKES];
  kf_fan fan;
} kf_star;

/* With its apex at p, a spoke's volume is offset - normal.p, and the sum of its squared edges is
   squares - 2 sum.p + 3 p.p. */
typedef struct {
  kf_point normal, sum;
  double offset, squares;
} kf_base;

typedef struct {
  int count;
  double worst; /* squared quality */
} kf_slivers;

typedef struct {
  double least; /* the squared quality of a cell that is no sliver */
  kf_slivers before, after;
} kf_shapes;

typedef struct {
  int32_t sample, cell;
  float error;
} kf_placed_sample;

typedef struct {
  kf_fabric *fabric;
  int32_t chunk, trial_row;
  uint16_t *slots; /* by vertex; right only for those gathered */
  int slot_count, near_slot_count;
  int32_t vertices[KF_SLOTS + 3 * KF_MOST_SPOKES];
  kf_point offsets[KF_SLOTS]; /* from the near vertex */
  kf_star near, far;          /* the near vertex goes, and the far one takes the new place */
  double pooled_leeway;
  bool knows_bases;
  kf_base bases[KF_MOST_SPOKES];
  double qualities[KF_MOST_SPOKES]; /* squared */
  uint8_t edge_owners[KF_SLOTS][KF_SLOTS];

  /* The collapse on trial. */
  double along;         /* 1 leaves the far vertex where it is */
  kf_point place, apex; /* the same point, in the fabric and as an offset */
  double leeway;        /* that would be left */
  kf_shapes shapes;
  int kept_count;
  kf_spoke kept[2 * KF_MOST_SPOKES]; /* the cells that would change */
  kf_placed_sample *placed;
  int placed_count, placed_room;
  double added_error; /* squared and summed over the samples */
  kf_status status;
  kf_error error;
} kf_patch;

static inline bool kf_has_slot(const kf_spoke *spoke, int slot) {
  return (spoke->rim[0] == slot) | (spoke->rim[1] == slot) | (spoke->rim[2] == slot);
}

static inline bool kf_far_end_moves(const kf_patch *patch) { return patch->along < 1; }

/* These fail if the star is too large. */
bool kf_gather_near(kf_patch *patch, int32_t vertex);
bool kf_gather_far(kf_patch *patch, int slot);
/* Whether all that has been gathered belongs to this thread's chunk. */
bool kf_is_at_home(const kf_patch *patch);

void kf_find_fan(kf_patch *patch, kf_star *star);
/* Six times the volume that the fan sweeps on the way to the apex. */
double kf_swept_volume(const kf_patch *patch, const kf_star *star);

/* One vertex's leeway is seldom enough on a curved border, so it may use its neighbours' too. */
double kf_pool_leeway(const kf_patch *patch);
void kf_spend_leeway(const kf_patch *patch);

bool kf_keeps_topology(const kf_patch *patch);

/* These list the cells that stay and change, and fail if one would flip or be nearly flat. `slot`
   is the far end, or KF_NONE. */
bool kf_weigh_near_cells(kf_patch *patch, int slot, double least_quality);
bool kf_weigh_far_cells(kf_patch *patch);

/* After the near cells were refused: the step to the apex, bent away from the worst of them. */
kf_point kf_step_past_sliver(const kf_patch *patch);

/* There may be no more slivers than before, and none worse. */
static inline bool kf_adds_slivers(const kf_patch *patch) {
  return patch->shapes.after.count > patch->shapes.before.count ||
         patch->shapes.after.worst < patch->shapes.before.worst;
}

/* Finds the cells that would hold the samples. Fails if an error would pass its bound. */
bool kf_place_samples(kf_patch *patch);
void kf_settle_samples(const kf_patch *patch);

/* Gives the trial rows the values at that point of the edge. */
void kf_blend_trial_rows(const kf_patch *patch);
/* Gives a vertex the trial's place and rows. */
void kf_move_vertex(const kf_patch *patch, int32_t vertex);
/* Returns how many cells are gone. */
int kf_collapse(kf_patch *patch, float cost);

enum { KF_DEFERRED = -1 };

/* Collapses the vertex's cheapest edge that may go, if that costs no more than `threshold`, and
   otherwise notes its cost. Returns how many cells are gone, or KF_DEFERRED. */
int kf_visit(kf_patch *patch, int32_t vertex, float threshold);
/* Moves an inner vertex to where the samples around it are met better. Returns 0 or KF_DEFERRED. */
int kf_polish(kf_patch *patch, int32_t vertex);
/* Only notes the cost, without testing any edge. */
void kf_appraise(kf_patch *patch, int32_t vertex);

#endif
