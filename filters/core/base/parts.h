/* Cuts work into consecutive parts, for passes that count first and write second. */
#ifndef KF_BASE_PARTS_H
#define KF_BASE_PARTS_H

#include <omp.h>
#include <stdint.h>

enum {
  KF_MAX_PARTS = 16,      /* each part may own a histogram, so their number bounds memory */
  KF_WORTH_THREADS = 8192 /* fewer light items than this are quicker on one thread */
};

typedef struct {
  int64_t begin, end;
} kf_range;

static inline int kf_part_count(int64_t items) {
  if (items < KF_WORTH_THREADS)
    return 1;
  const int threads = omp_get_max_threads();
  return threads < KF_MAX_PARTS ? threads : KF_MAX_PARTS;
}

static inline kf_range kf_part(int64_t items, int parts, int part) {
  const kf_range range = {items * part / parts, items * (part + 1) / parts};
  return range;
}

#endif
