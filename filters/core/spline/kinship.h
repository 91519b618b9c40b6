/* Which channels of a step go on in a later one, and where their tuples are then. */
#ifndef KF_SPLINE_KINSHIP_H
#define KF_SPLINE_KINSHIP_H

#include "base/pool.h"
#include "spline/snapshot.h"

/* A channel's counterpart in the other step. */
typedef struct {
  int channel;           /* -1 if there is none */
  const int32_t *tuples; /* by own tuple, -1 for a deleted one; null if they are the same */
} kf_kin;

typedef struct {
  int piece;
  const int32_t *tuples[2]; /* for points and for cells */
} kf_piece_kin;

typedef struct {
  kf_piece_kin *pieces;    /* by the pieces of the earlier step */
  kf_kin *later, *earlier; /* by the channels of the earlier step, and of the later */
  bool is_whole;           /* the later step has nothing new, and lacks only what was deleted */
  kf_pool pool;
} kf_kinship;

/* The kinship starts zeroed or as an earlier one, and must be cleared even after a failure. */
kf_status kf_find_kinship(const kf_skeleton *earlier, const kf_skeleton *later, kf_kinship *kinship,
                          kf_error *error);
void kf_kinship_clear(kf_kinship *kinship);

/* Renews `*result` as the channel's values, taken from a counterpart's. Deleted tuples are NaN. */
kf_status kf_take_tuples(const kf_channel *channel, const int32_t *tuples, const void *from,
                         void **result, kf_error *error);

#endif
