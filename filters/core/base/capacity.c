#include "base/capacity.h"

#include <math.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

kf_status kf_check_capacity(double count, double bytes_each, const char *things, const char *advice,
                            kf_error *error) {
  struct sysinfo machine;
  struct rlimit process;
  const double needed = count * bytes_each;
  if (needed < 1e8 || sysinfo(&machine) != 0 || getrlimit(RLIMIT_AS, &process) != 0)
    return KF_OK;
  const double capacity = fmin((double)(machine.totalram + machine.totalswap) * machine.mem_unit,
                               (double)process.rlim_cur);
  return needed <= capacity
             ? KF_OK
             : KF_FAIL(error, KF_OUT_OF_MEMORY,
                       "%.0f %s need about %.1f GB of memory, and there are only %.1f GB. %s",
                       count, things, needed / 1e9, capacity / 1e9, advice);
}
