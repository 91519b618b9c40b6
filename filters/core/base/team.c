#include "base/team.h"

#include "base/memory.h"

#include <stdlib.h>

kf_status kf_start_mail(kf_mail *mail, const kf_team *team, size_t item_size, kf_error *error) {
  if (!mail->outgoing)
    KF_TRY(KF_NEW_ZEROED(mail->outgoing, 2 * (int64_t)team->size, error));
  mail->size = team->size;
  mail->incoming = mail->outgoing + team->size;
  for (kf_list *list = mail->outgoing; list < mail->incoming + team->size; list++)
    KF_TRY(kf_list_assign(list, &(kf_list){.item_size = item_size}, error));
  return KF_OK;
}

kf_status kf_post(kf_mail *mail, int rank, const void *items, int64_t count, kf_error *error) {
  return kf_list_append(&mail->outgoing[rank], items, count, error);
}

kf_status kf_deliver(kf_mail *mail, const kf_team *team, kf_error *error) {
  return team->exchange(team->context, mail->outgoing, mail->incoming, error);
}

kf_status kf_join_mail(kf_mail *mail, kf_error *error) {
  for (int rank = 1; rank < mail->size; rank++)
    KF_TRY(kf_list_append(mail->incoming, mail->incoming[rank].items, mail->incoming[rank].count,
                          error));
  return KF_OK;
}

void kf_free_mail(kf_mail *mail) {
  for (int i = 0; i < 2 * mail->size; i++)
    kf_list_free(&mail->outgoing[i]);
  free(mail->outgoing);
  *mail = (kf_mail){};
}
