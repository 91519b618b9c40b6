/* Walks a batch of particles hop by hop. After each hop those still walking are packed together,
   so that the vectors stay full and no branch depends on a particle. */
#ifndef KF_DEVICE_CPU_QUEUE_H
#define KF_DEVICE_CPU_QUEUE_H

#include "kernels/walk.h"

enum { KF_BATCH = 256, KF_QUEUE_ROOM = KF_BATCH + KF_LANES };

typedef struct {
  alignas(64) int32_t from[3][KF_QUEUE_ROOM];
  int32_t to[3][KF_QUEUE_ROOM], cell[KF_QUEUE_ROOM], slot[KF_QUEUE_ROOM];
  float blend[KF_QUEUE_ROOM];
  /* What the walks found, by slot in the batch. Unused lanes write past the batch. */
  int32_t found[KF_QUEUE_ROOM];
  float span[KF_QUEUE_ROOM];
  int count;
} kf_walk_queue;

KF_INLINE kf_ints kf_load(const void *values) {
  kf_ints lanes;
  memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

KF_INLINE void kf_store(void *values, kf_ints lanes) { memcpy(values, &lanes, sizeof lanes); }

KF_INLINE kf_ints kf_slots_from(int first) {
  static const int32_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return kf_load(counting) + first;
}

KF_INLINE kf_places kf_load_places(int32_t values[3][KF_QUEUE_ROOM], int at) {
  const kf_places places = {kf_load(values[0] + at), kf_load(values[1] + at),
                            kf_load(values[2] + at)};
  return places;
}

KF_INLINE void kf_push_places(int32_t values[3][KF_QUEUE_ROOM], int at, kf_mask mask,
                              kf_places places) {
  kf_store(values[0] + at, kf_pack(mask, places.x));
  kf_store(values[1] + at, kf_pack(mask, places.y));
  kf_store(values[2] + at, kf_pack(mask, places.z));
}

/* Appends the lanes of the mask at `at`, and returns the new end. */
KF_INLINE int kf_push(kf_walk_queue *queue, kf_walk_mode mode, bool deforms, int at, kf_mask mask,
                      const kf_walker *walker, kf_ints slots) {
  if (mode != KF_LOCATE)
    kf_push_places(queue->from, at, mask, walker->from);
  if (deforms)
    kf_store(queue->blend + at, kf_pack(mask, kf_bits_of(walker->blend)));
  kf_push_places(queue->to, at, mask, walker->to);
  kf_store(queue->cell + at, kf_pack(mask, walker->cell));
  kf_store(queue->slot + at, kf_pack(mask, slots));
  return at + kf_count_set(mask);
}

KF_INLINE void kf_record(kf_walk_queue *queue, kf_walk_mode mode, int at, kf_ints cells,
                         kf_floats spans) {
  KF_FORCE_TO_MEMORY(cells);
  if (mode == KF_FOLLOW_AND_MEASURE)
    KF_FORCE_TO_MEMORY(spans);
#pragma GCC unroll 16
  for (int lane = 0; lane < KF_LANES; lane++) {
    const uint32_t slot = (uint32_t)queue->slot[at + lane];
    queue->found[slot] = KF_LANE(cells, lane);
    if (mode == KF_FOLLOW_AND_MEASURE)
      queue->span[slot] =
          KF_LANE(spans, lane) > queue->span[slot] ? KF_LANE(spans, lane) : queue->span[slot];
  }
}

/* Hops until the queue is empty or has used up `hops`. */
KF_INLINE void kf_drain(const kf_mesh_view *mesh, kf_walk_mode mode, bool deforms, int hops,
                        kf_walk_queue *queue) {
  for (int count = queue->count; count > 0 && hops > 0; hops--) {
    kf_store(queue->cell + count, kf_all_ints(queue->cell[0]));
    kf_store(queue->slot + count, kf_slots_from(KF_BATCH));
    int kept = 0;
    for (int at = 0; at < count; at += KF_LANES) {
      kf_walker walker = {kf_load_places(queue->from, at), kf_load_places(queue->to, at),
                          kf_load(queue->cell + at), kf_all(0),
                          kf_bits_as_floats(kf_load(queue->blend + at))};
      const kf_ints slots = kf_load(queue->slot + at);
      kf_spot spot;
      const kf_mask goes_on =
          kf_hop(mesh, mode, deforms, &walker, &spot) & kf_is_index(KF_BATCH - 1 - slots);
      kf_record(queue, mode, at, spot.cell, walker.span);
      kept = kf_push(queue, mode, deforms, kept, goes_on, &walker, slots);
    }
    count = kept;
  }
  queue->count = 0;
}

#endif
