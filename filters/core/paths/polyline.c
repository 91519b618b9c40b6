#include "paths/polyline.h"

#include <omp.h>

enum { LARGEST_SLAB = (8 << 20) - 4096 };

static kf_vertex_block *cut_block(kf_block_store *store, size_t bytes) {
  if (!store->next || (size_t)(store->end - store->next) < bytes) {
    const size_t slab = bytes + (store->bytes < LARGEST_SLAB / 8 ? 4 * store->bytes : LARGEST_SLAB);
    kf_error ignored;
    char *memory = kf_pool_allocate(&store->slabs, 1, slab, &ignored);
    if (!memory)
      return nullptr;
    store->next = memory;
    store->end = memory + slab;
    store->bytes += slab;
  }
  store->next += bytes;
  return (kf_vertex_block *)(store->next - bytes);
}

/* Threads share a store only on machines with more of them than there are stores. */
static kf_vertex_block *new_block(kf_block_store stores[KF_BLOCK_STORES], size_t size) {
  kf_block_store *store = &stores[omp_get_thread_num() % KF_BLOCK_STORES];
  while (__atomic_exchange_n(&store->is_busy, 1, __ATOMIC_ACQUIRE))
    continue;
  kf_vertex_block *block = cut_block(store, sizeof *block + KF_VERTICES_PER_BLOCK * size);
  __atomic_store_n(&store->is_busy, 0, __ATOMIC_RELEASE);
  return block;
}

static kf_vertex_block *append_block(kf_polyline *line, kf_block_store stores[KF_BLOCK_STORES],
                                     size_t size, double horizon) {
  kf_vertex_block *block = line->oldest, *second = block ? block->later : nullptr;
  if (second && horizon > -INFINITY &&
      kf_vertex_in(second, size, second->first_rank)->time < horizon)
    line->oldest = second;
  else if (!(block = new_block(stores, size)))
    return nullptr;
  *block = (kf_vertex_block){line->last_written, nullptr, 0};
  *(line->last_written ? &line->last_written->later : &line->oldest) = block;
  return block;
}

kf_path_vertex *kf_room_in_line(kf_polyline *line, kf_block_store stores[KF_BLOCK_STORES],
                                size_t size, int32_t rank, double horizon) {
  while (line->last_written && line->last_written->first_rank > rank)
    line->last_written = line->last_written->earlier;
  kf_vertex_block *block = line->last_written;
  if (!block || rank == block->first_rank + KF_VERTICES_PER_BLOCK) {
    block = block && block->later ? block->later : append_block(line, stores, size, horizon);
    if (!block)
      return nullptr;
    block->first_rank = rank;
    line->last_written = block;
  }
  return kf_vertex_in(block, size, rank);
}

void kf_resume_line(kf_polyline *line, size_t size, int32_t count, const kf_path_vertex *last) {
  kf_vertex_block *oldest = line->oldest;
  if (!oldest || oldest->first_rank < count)
    return;
  line->last_written = oldest;
  oldest->first_rank = count > 0 ? count - 1 : 0;
  if (count > 0)
    kf_copy_vertex(kf_vertex_in(oldest, size, count - 1), last, size);
}

void kf_clear_stores(kf_block_store stores[KF_BLOCK_STORES]) {
  for (int i = 0; i < KF_BLOCK_STORES; i++) {
    kf_pool_free(&stores[i].slabs);
    stores[i] = (kf_block_store){};
  }
}
