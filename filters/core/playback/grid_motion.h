/* An image or a rectilinear grid has no coordinates to blend. Its points are linear in a few small
   arrays, so their control points follow from those of the arrays. */
#ifndef KF_PLAYBACK_GRID_MOTION_H
#define KF_PLAYBACK_GRID_MOTION_H

#include "spline/controls.h"

typedef enum { KF_GRID_X, KF_GRID_Y, KF_GRID_Z, KF_GRID_ORIGIN, KF_GRID_SPACING } kf_grid_measure;

typedef struct {
  kf_grid_measure measure;
  int extent[6];
  double direction[9]; /* of an image, by rows */
} kf_grid_layout;

/* Adds to the points' controls what the array's change from `first` to `now` makes of them. Both
   are the controls of all its tuples. */
void kf_move_with_grid(const kf_grid_layout *grid, const float *first, const float *now,
                       const kf_control_request *points);

#endif
