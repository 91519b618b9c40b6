/* Chooses keys for the sampled tracks. The search works on only the few that have been found worst,
   the witnesses, and all are checked after each round for new ones. The members of a team each
   check their own tracks, share the witnesses, and make the same moves. */
#ifndef KF_KEYFRAMES_SEARCH_H
#define KF_KEYFRAMES_SEARCH_H

#include "base/progress.h"
#include "keyframes/catalogue.h"
#include "keyframes/key_set.h"

/* As few keys as it finds within `limit`; or if `count` is not 0, at most that many with the least
   error. The keys start as the needed ones. */
typedef struct {
  double limit;
  int count;
} kf_key_goal;

kf_status kf_search_keys(const kf_team *team, const kf_catalogue *catalogue, kf_key_goal goal,
                         kf_progress progress, kf_key_set *keys, double *error_reached,
                         kf_error *error);

#endif
