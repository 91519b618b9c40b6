#include "playback/lives.h"

#include "base/hash.h"
#include "base/memory.h"
#include "mesh/input.h"

#include <stdlib.h>

enum { OF_ANOTHER_PIECE = 1 }; /* such a ghost cell still covers its neighbours' faces */

static bool is_there(kf_cell_fates fates, int64_t cell) {
  const int64_t place = fates.is_gone ? -1 : fates.places ? fates.places[cell] : cell;
  return place >= 0 &&
         !(fates.ghosts && fates.ghosts[place] & KF_SKIPPED_GHOSTS & ~OF_ANOTHER_PIECE);
}

bool kf_any_cell_returns(kf_cell_fates fates, const int32_t *deaths) {
  for (int64_t cell = 0; cell < fates.count; cell++)
    if (deaths[cell] != KF_LIVES_ON && is_there(fates, cell))
      return true;
  return false;
}

void kf_note_deaths(kf_cell_fates fates, int step, int32_t *deaths) {
  for (int64_t cell = 0; cell < fates.count; cell++)
    if (deaths[cell] == KF_LIVES_ON && !is_there(fates, cell))
      deaths[cell] = step;
}

typedef struct {
  uint64_t corners; /* a hash that ignores their order */
  kf_face_life *face;
} named_face;

static int by_corners_and_death(const void *first, const void *second) {
  const named_face *a = first, *b = second;
  if (a->corners != b->corners)
    return a->corners < b->corners ? -1 : 1;
  return (a->face->life[1] > b->face->life[1]) - (a->face->life[1] < b->face->life[1]);
}

kf_status kf_hide_inner_faces(kf_face_life *faces, int64_t count, const int64_t *corners,
                              kf_error *error) {
  named_face *named;
  KF_TRY(KF_NEW(named, count, error));
  size_t solids = 0;
  for (kf_face_life *face = faces; face < faces + count; face++) {
    uint64_t hash = 0;
    for (int i = 0; i < face->corner_count; i++)
      hash += kf_hash(1, &corners[face->first_corner + i], sizeof *corners);
    if (face->is_of_solid)
      named[solids++] = (named_face){hash, face};
  }
  qsort(named, solids, sizeof *named, by_corners_and_death);
  for (size_t i = 1; i < solids; i++)
    if (named[i].corners == named[i - 1].corners)
      named[i].face->life[0] = named[i - 1].face->life[0] = named[i - 1].face->life[1];
  free(named);
  return KF_OK;
}
