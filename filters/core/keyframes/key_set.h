/* Ascending steps, which always include both ends of each run between breaks. */
#ifndef KF_KEYFRAMES_KEY_SET_H
#define KF_KEYFRAMES_KEY_SET_H

#include "spline/weights.h"

typedef struct {
  const double *times;
  const int *bases; /* as in kf_scan */
  int step_count;
  kf_knots knots;
  int *steps; /* with room for all */
  int count;
} kf_key_set;

static inline bool kf_must_be_key(const kf_key_set *keys, int step) {
  return keys->bases[step] == step || step + 1 == keys->step_count ||
         keys->bases[step + 1] == step + 1;
}

static inline void kf_keep_only_needed_keys(kf_key_set *keys) {
  keys->count = 0;
  for (int step = 0; step < keys->step_count; step++)
    if (kf_must_be_key(keys, step))
      keys->steps[keys->count++] = step;
}

/* Returns its number. A step that is a key already stays one. */
static inline int kf_insert_key(kf_key_set *keys, int step) {
  int key = keys->count;
  while (key > 0 && keys->steps[key - 1] > step)
    key--;
  if (key > 0 && keys->steps[key - 1] == step)
    return key - 1;
  memmove(&keys->steps[key + 1], &keys->steps[key], sizeof(int) * (size_t)(keys->count++ - key));
  keys->steps[key] = step;
  return key;
}

static inline void kf_remove_key(kf_key_set *keys, int key) {
  memmove(&keys->steps[key], &keys->steps[key + 1], sizeof(int) * (size_t)(--keys->count - key));
}

/* As much of a key's run as the segment after it depends on. */
static inline kf_key_run kf_run_around(const kf_key_set *keys, int key) {
  kf_key_run run = {keys->times, keys->steps, key, key, keys->knots};
  const int base = keys->bases[keys->steps[key]];
  while (run.first > key - KF_REACH && keys->steps[run.first] > base)
    run.first--;
  while (run.last <= key + KF_REACH && run.last + 1 < keys->count &&
         keys->bases[keys->steps[run.last + 1]] == base)
    run.last++;
  return run;
}

#endif
