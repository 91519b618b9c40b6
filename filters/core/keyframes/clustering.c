#include "keyframes/clustering.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
  const kf_sketch *frames;
  int count;
  int *starts; /* by cluster, and one past the last frame */
  double *centres;
  bool *has_moved; /* the centre, in the last round */
} clustering;

static const float *frame_at(const clustering *work, int step) {
  return work->frames->vectors + (int64_t)step * work->frames->length;
}

static double *centre_of(const clustering *work, int cluster) {
  return work->centres + (int64_t)cluster * work->frames->length;
}

static double squared_distance(const clustering *work, int step, int cluster) {
  const float *frame = frame_at(work, step);
  const double *centre = centre_of(work, cluster);
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < work->frames->length; i++)
    sum += (frame[i] - centre[i]) * (frame[i] - centre[i]);
  return sum;
}

static void average(const clustering *work, int cluster, int begin, int end) {
  double *centre =
      memset(centre_of(work, cluster), 0, sizeof(double) * (size_t)work->frames->length);
  const double share = 1.0 / (end - begin);
  for (int step = begin; step < end; step++)
    for (int i = 0; i < work->frames->length; i++)
      centre[i] += share * frame_at(work, step)[i];
}

/* Frames go to the nearer of two adjacent centres. Clusters must stay contiguous, so where that
   would mix them, the boundary is the one with the least summed distance. Each keeps two frames. */
static int best_start(const clustering *work, int cluster) {
  int best = work->starts[cluster];
  double most_gain = 0;
  for (int direction = -1; direction < 2; direction += 2) {
    double gain = 0, scale = 0;
    for (int start = work->starts[cluster] + direction;
         start >= work->starts[cluster - 1] + 2 && start <= work->starts[cluster + 1] - 2;
         start += direction) {
      const int step = direction > 0 ? start - 1 : start;
      const double to_later = squared_distance(work, step, cluster);
      gain += direction * (to_later - squared_distance(work, step, cluster - 1));
      scale += to_later;
      if (gain > most_gain + 1e-9 * scale) {
        most_gain = gain;
        best = start;
      }
    }
  }
  return best;
}

/* Every change lowers the summed distance, so this ends. */
static bool reassign(const clustering *work) {
  bool *is_stale = work->has_moved + work->count, has_changed = false;
  memset(is_stale, 0, (size_t)work->count);
  for (int parity = 1; parity <= 2; parity++) {
#pragma omp parallel for schedule(dynamic) reduction(| : has_changed)
    for (int cluster = parity; cluster < work->count; cluster += 2) {
      if (!work->has_moved[cluster - 1] && !work->has_moved[cluster])
        continue;
      const int start = best_start(work, cluster);
      if (start != work->starts[cluster])
        has_changed = is_stale[cluster - 1] = is_stale[cluster] = true;
      work->starts[cluster] = start;
    }
  }
  memcpy(work->has_moved, is_stale, (size_t)work->count);
  return has_changed;
}

static void find_centres(const clustering *work) {
#pragma omp parallel for schedule(dynamic)
  for (int cluster = 0; cluster < work->count; cluster++)
    if (work->has_moved[cluster])
      average(work, cluster, work->starts[cluster], work->starts[cluster + 1]);
}

/* The cluster's first frame is a key already, and so is the last frame of all. */
static int central_frame(const clustering *work, int cluster, int last_step) {
  int best = work->starts[cluster];
  double least = INFINITY;
  for (int step = best + 1; step < work->starts[cluster + 1] && step < last_step; step++) {
    const double distance = squared_distance(work, step, cluster);
    best = distance < least ? step : best;
    least = kf_smaller(distance, least);
  }
  return best;
}

static kf_status refine(clustering *work, kf_progress progress, kf_key_set *keys, kf_error *error) {
  KF_TRY(KF_NEW(work->starts, work->count + 1, error));
  KF_TRY(KF_NEW(work->has_moved, 2 * (int64_t)work->count, error));
  KF_TRY(KF_NEW(work->centres, (int64_t)work->count * work->frames->length, error));
  for (int cluster = 0; cluster <= work->count; cluster++)
    work->starts[cluster] = (int)((int64_t)keys->step_count * cluster / work->count);
  for (int cluster = 0; cluster < work->count; cluster++) {
    const int middle = (work->starts[cluster] + work->starts[cluster + 1]) / 2;
    average(work, cluster, middle, middle + 1);
  }
  memset(work->has_moved, true, (size_t)work->count);
  reassign(work);
  memset(work->has_moved, true, (size_t)work->count);
  int round = 0;
  do {
    KF_TRY(kf_report(progress, 1 - 1 / (1 + 0.1 * round++), error));
    find_centres(work);
  } while (reassign(work));
  for (int cluster = 0; cluster < work->count; cluster++) {
    kf_insert_key(keys, work->starts[cluster]);
    kf_insert_key(keys, central_frame(work, cluster, keys->step_count - 1));
  }
  return KF_OK;
}

kf_status kf_cluster_frames(const kf_sketch *frames, int clusters, kf_progress progress,
                            kf_key_set *keys, kf_error *error) {
  clustering work = {.frames = frames, .count = clusters};
  const kf_status status = clusters > 0 ? refine(&work, progress, keys, error) : KF_OK;
  free(work.starts);
  free(work.centres);
  free(work.has_moved);
  return status;
}
