#ifndef KF_PATHS_FOLLOW_H
#define KF_PATHS_FOLLOW_H

#include "kernels/particle.h"

/* A leg's observer, for a kf_ledger: it books the way that the particle has come since it was last
   shown. */
void kf_follow(void *ledger, kf_particle *particle);

#endif
