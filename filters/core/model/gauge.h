/* Follows each array's largest change, which the bound is a share of, and the steps of an act at
   which it is at its extremes. The change so far is never more than the whole series', so a bound
   from it is safe, and one pass is enough. */
#ifndef KF_MODEL_GAUGE_H
#define KF_MODEL_GAUGE_H

#include "keyframes/catalogue.h"

/* Starts zeroed, but for the first two members. */
typedef struct {
  double tolerance;
  const kf_team *team;
  kf_catalogue catalogue;
  kf_skeleton *first; /* of the series */
  /* For the present act. */
  double *shares;       /* by channel: how much of a change from the base surely counts */
  bool *moves;          /* by channel */
  int64_t *first_marks; /* by array */
  struct kf_mark *marks;
  int64_t mark_count;
  bool is_first_act;
  /* Set by the caller. A probe of a later act may lie beyond a break, from which its change would
     count. So it only guides the bound while this is set. */
  bool is_probing;
} kf_gauge;

/* At the start of each act. */
kf_status kf_gauge_enter(kf_gauge *gauge, kf_skeleton *base, kf_error *error);

/* Of some of a channel's tuples, with ranges as in kf_model_loops. */
void kf_gauge_step(kf_gauge *gauge, int channel, int step, double change, double ranges[][2]);

/* Takes in the changes that the other members of the team have seen. */
kf_status kf_gauge_share(kf_gauge *gauge, kf_error *error);

/* What a step must go beyond to count: a change, or a range of squared lengths. */
typedef struct {
  double change, lengths[2];
} kf_to_beat;

kf_to_beat kf_gauged_records(const kf_gauge *gauge, int channel);

/* 0 if the values must be exact. */
double kf_gauged_bound(const kf_gauge *gauge, int channel);

/* Lists the act's first step and its steps with an extreme, in order. The caller frees the list. */
kf_status kf_list_landmarks(const kf_gauge *gauge, int step_count, int **steps, int *count,
                            kf_error *error);

void kf_gauge_clear(kf_gauge *gauge);

#endif
