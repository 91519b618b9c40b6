#include "base/list.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static kf_status reserve(kf_list *list, int64_t count, kf_error *error) {
  if (count <= list->room)
    return KF_OK;
  const int64_t room = count + list->room / 2;
  void *items = kf_allocate(room, list->item_size, error);
  if (!items)
    return KF_OUT_OF_MEMORY;
  kf_copy(items, list->items, kf_list_bytes(list));
  free(list->items);
  list->items = items;
  list->room = room;
  return KF_OK;
}

kf_status kf_list_resize(kf_list *list, int64_t count, kf_error *error) {
  KF_TRY(reserve(list, count, error));
  if (count > list->count)
    memset(kf_item(list, list->count), 0, (size_t)(count - list->count) * list->item_size);
  list->count = count;
  return KF_OK;
}

kf_status kf_list_append(kf_list *list, const void *items, int64_t count, kf_error *error) {
  KF_TRY(reserve(list, list->count + count, error));
  if (count == 1)
    memcpy(kf_item(list, list->count), items, list->item_size);
  else if (count > 1)
    kf_copy(kf_item(list, list->count), items, (size_t)count * list->item_size);
  list->count += count;
  return KF_OK;
}

kf_status kf_list_assign(kf_list *list, const kf_list *original, kf_error *error) {
  if (list->item_size != original->item_size)
    kf_list_free(list);
  list->item_size = original->item_size;
  list->count = 0;
  return kf_list_append(list, original->items, original->count, error);
}

void kf_list_free(kf_list *list) {
  free(list->items);
  *list = (kf_list){.item_size = list->item_size};
}
