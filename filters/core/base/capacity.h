#ifndef KF_BASE_CAPACITY_H
#define KF_BASE_CAPACITY_H

#include "base/status.h"

/* Linux grants more memory than it has, and kills the process that uses it. So work that cannot fit
   is refused before it starts. `things` is plural, and `advice` a sentence. */
kf_status kf_check_capacity(double count, double bytes_each, const char *things, const char *advice,
                            kf_error *error);

#endif
