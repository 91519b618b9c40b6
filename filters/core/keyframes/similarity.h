#ifndef KF_KEYFRAMES_SIMILARITY_H
#define KF_KEYFRAMES_SIMILARITY_H

#include "base/team.h"
#include "keyframes/key_set.h"
#include "keyframes/tracks.h"

/* Xu et al. compare the mean and the largest displacement of sample points over time with the
   spline's. This is the lower of the two correlation coefficients. */
kf_status kf_find_similarity(const kf_team *team, const kf_tracks *tracks, const kf_key_set *keys,
                             double *similarity, kf_error *error);

#endif
