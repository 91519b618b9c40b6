/* The grid of an FTLE field. */
#ifndef KF_ANALYSIS_GRID_H
#define KF_ANALYSIS_GRID_H

#include "trace/step.h"

enum { KF_MAX_FTLE_POINTS = 1 << 27 };

typedef struct {
  int dimensions[3]; /* 1 along an axis gives a plane */
  double origin[3], spacing[3];
  int flat_axis; /* across which the mesh is one cell thick, or -1 */
} kf_grid;

/* The axis across which the mesh is one cell thick, or -1. */
int kf_flat_axis(const kf_step *step);

/* Spreads a grid over the bounds: the lowest and highest x, then y, then z. A dimension of 0 is
   chosen, and is 1 across a mesh that is one cell thick. */
kf_status kf_plan_grid(const int dimensions[3], const double bounds[6], int flat_axis,
                       kf_grid *grid, kf_error *error);

#endif
