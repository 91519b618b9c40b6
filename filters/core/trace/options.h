#ifndef KF_TRACE_OPTIONS_H
#define KF_TRACE_OPTIONS_H

#include "kernels/leg.h"
#include "trace/emitter.h"

#include <stdint.h>

typedef enum {
  KF_PARTICLES,
  KF_PATHLINES,
  KF_STREAKLINES,
  KF_TIMELINES,
  KF_STREAMLINES, /* of the field frozen at the start time */
  KF_STREAK_SURFACE
} kf_trace_type;

typedef enum { KF_EULER, KF_RK3, KF_RK4, KF_DOPRI5 } kf_integrator;

typedef enum { KF_AUTOMATIC_BOUNDARIES, KF_ALL_WALLS, KF_ALL_OPENINGS } kf_boundary_kind;

enum { KF_MAX_BOXES = 32 };

typedef struct {
  double bounds[KF_MAX_BOXES][6]; /* the lowest and highest x, then y, then z */
  int count;
} kf_box_list;

typedef struct {
  kf_boundary_kind kind;
  kf_box_list walls, openings;      /* these override the kind, and walls override openings */
  double translations[3][3];        /* between periodic boundaries; zero vectors are unused */
  double angle, axis[3], centre[3]; /* between periodic boundaries, in degrees; 0 is unused */
} kf_boundary_options;

/* What to find out along the paths. The flow's sampled arrays are: those that are only sampled;
   those that are integrated too; and, if visits are counted, integers from 0 that label the cells.
 */
typedef struct {
  bool speed, vorticity, shear, path_length, residence_time, counts_visits;
  kf_emitter region; /* of the residence time: a sphere, a box, or none for the whole domain */
  int sampled_count, integrated_count;
} kf_measure_options;

/* Times are in the data's unit. A 0 turns an interval, a period or a limit off. */
typedef struct {
  kf_trace_type type;
  kf_integrator integrator;
  bool adaptive, backward, use_start_time;
  int period_count;
  double step_size; /* of fixed steps */
  double tolerance; /* of one adaptive step, as a share of the domain's diagonal */
  double start_time;
  double release_interval;
  double period;
  double steady_duration; /* how long the timeline of steady data is */
  double maximum_age;
  int64_t maximum_particles;
  kf_boundary_options boundaries;

  double
      line_tolerance;   /* how far lines may stray from the true ones, as a share of the diagonal */
  double spacing;       /* the same share: neighbours further apart get a particle between them */
  double tail_duration; /* of pathlines */
  double maximum_length; /* of streamlines; 0 is two diagonals */
  kf_measure_options measures;
} kf_trace_options;

static inline bool kf_draws_paths(kf_trace_type type) {
  return type == KF_PATHLINES || type == KF_STREAMLINES;
}

static inline bool kf_joins_particles(kf_trace_type type) {
  return type == KF_STREAKLINES || type == KF_TIMELINES || type == KF_STREAK_SURFACE;
}

/* Returns their number. */
int kf_list_periods(const kf_boundary_options *options, kf_twist periods[KF_MAX_PERIODS]);

/* Joining or counting particles takes all of them in one place. */
static inline bool kf_needs_one_rank(const kf_trace_options *options) {
  return kf_joins_particles(options->type) ||
         (options->maximum_particles > 0 && options->release_interval > 0);
}

kf_trace_options kf_default_trace_options();
kf_status kf_check_trace_options(const kf_trace_options *options, kf_error *error);

#endif
