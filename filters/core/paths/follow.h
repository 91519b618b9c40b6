#ifndef KF_PATHS_FOLLOW_H
#define KF_PATHS_FOLLOW_H

#include "paths/ledger.h"

/* A leg's observer, for a kf_ledger: it books the way that the particle has come since it was last
   shown. */
void kf_follow(void *ledger, kf_particle *particle);

/* Goes on with a path from the account that another rank kept, in a line of its own. */
void kf_take_over_path(kf_ledger *ledger, int32_t id, const kf_account *given);

#endif
