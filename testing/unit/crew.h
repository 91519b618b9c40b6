/* A team of threads, with the transport that MPI gives a team of processes. */
#ifndef KF_TESTING_CREW_H
#define KF_TESTING_CREW_H

#include "base/team.h"

enum { MOST_MEMBERS = 4 };

typedef kf_status member_work(kf_team team, void *context, kf_error *error);

/* Gives the status of the lowest member that failed on its own, and its message in `last_error`. */
kf_status work_together(int size, member_work *work, void *context);

#endif
