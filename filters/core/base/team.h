/* The processes that share one job. The caller supplies the transport. Every member makes the same
   calls in the same order. One that fails makes no more, and the transport then fails the others'.
 */
#ifndef KF_BASE_TEAM_H
#define KF_BASE_TEAM_H

#include "base/list.h"

typedef enum { KF_LARGEST, KF_SUM } kf_combination;

typedef struct {
  int rank, size;
  void *context;
  /* Gives every member the same results, in place. */
  kf_status (*combine)(void *context, kf_combination, double *values, int64_t count, kf_error *);
  /* Both are by rank, the member's own included. It resizes the second, whose items' size is set.
   */
  kf_status (*exchange)(void *context, const kf_list *outgoing, kf_list *incoming, kf_error *);
} kf_team;

/* A zeroed team stands for a single process. */
static inline kf_status kf_combine(const kf_team *team, kf_combination how, double *values,
                                   int64_t count, kf_error *error) {
  return team->size > 1 ? team->combine(team->context, how, values, count, error) : KF_OK;
}

/* A list for each rank to send, and one for each to receive. Starts zeroed. */
typedef struct {
  kf_list *outgoing, *incoming;
  int size;
} kf_mail;

/* Empties it, and keeps its memory. */
kf_status kf_start_mail(kf_mail *mail, const kf_team *team, size_t item_size, kf_error *error);
kf_status kf_post(kf_mail *mail, int rank, const void *items, int64_t count, kf_error *error);
kf_status kf_deliver(kf_mail *mail, const kf_team *team, kf_error *error);
/* Appends all that came in to the first list. */
kf_status kf_join_mail(kf_mail *mail, kf_error *error);
void kf_free_mail(kf_mail *mail);

#endif
