/* An array that grows, and is copied whole. A list starts zeroed but for its item size. */
#ifndef KF_BASE_LIST_H
#define KF_BASE_LIST_H

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
  size_t item_size;
  void *items;
  int64_t count, room;
} kf_list;

#define KF_LIST_OF(type) ((kf_list){.item_size = sizeof(type)})

/* New items are zeroed. A failure changes nothing. */
kf_status kf_list_resize(kf_list *list, int64_t count, kf_error *error);
kf_status kf_list_append(kf_list *list, const void *items, int64_t count, kf_error *error);
kf_status kf_list_assign(kf_list *list, const kf_list *original, kf_error *error);
void kf_list_free(kf_list *list); /* leaves it empty and usable */

static inline void *kf_item(const kf_list *list, int64_t index) {
  return (char *)list->items + (size_t)index * list->item_size;
}

static inline size_t kf_list_bytes(const kf_list *list) {
  return (size_t)list->count * list->item_size;
}

#endif
