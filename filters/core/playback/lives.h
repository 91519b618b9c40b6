/* When the cells of a mesh vanish, and when that lays their neighbours' faces open. */
#ifndef KF_PLAYBACK_LIVES_H
#define KF_PLAYBACK_LIVES_H

#include "base/status.h"

#include <stdint.h>

enum { KF_LIVES_ON = INT32_MAX };

/* What has become of a block's first cells at a later step. */
typedef struct {
  int64_t count;
  bool is_gone;          /* the whole block */
  const int32_t *places; /* -1 for a deleted cell; null if all are where they were */
  const uint8_t *ghosts; /* by those places; may be null */
} kf_cell_fates;

/* `deaths` has each cell's first step of being deleted or hidden, or KF_LIVES_ON. */
bool kf_any_cell_returns(kf_cell_fates fates, const int32_t *deaths);
void kf_note_deaths(kf_cell_fates fates, int step, int32_t *deaths);

typedef struct {
  int64_t cell;
  int32_t life[2]; /* its first step, and the one after its last */
  int64_t first_corner;
  int32_t corner_count, block;
  bool is_of_solid;
} kf_face_life;

/* Of two solids' faces with the same corners, the one whose life ends later begins when the other's
   ends, and that one is left with no life. The faces are of one block. */
kf_status kf_hide_inner_faces(kf_face_life *faces, int64_t count, const int64_t *corners,
                              kf_error *error);

#endif
