/* Finds a place for an emitter, on a coarse grid of what a domain's cells cover. */
#ifndef KF_TRACE_ROOM_H
#define KF_TRACE_ROOM_H

#include <stdint.h>

enum { KF_ROOM_VOXELS = 64 };

/* All bounds are x min, x max, y min and so on. */
typedef struct {
  double bounds[6], spacing;
  int counts[3];
  uint8_t depths[KF_ROOM_VOXELS][KF_ROOM_VOXELS][KF_ROOM_VOXELS];
} kf_room;

/* The bounds must be finite, and not a point. */
void kf_room_init(kf_room *room, const double bounds[6]);
void kf_room_add(kf_room *room, const double cell_bounds[6]);

/* The centre and radius of a ball that is clear of the walls, as near the middle as may be. */
void kf_find_roomiest(kf_room *room, double ball[4]);

#endif
