/* The vertices that are kept of one particle's path, in a chain of small blocks. The line's owner
   knows how many there are. */
#ifndef KF_PATHS_POLYLINE_H
#define KF_PATHS_POLYLINE_H

#include "base/pool.h"
#include "paths/vertex.h"

enum { KF_VERTICES_PER_BLOCK = 6, KF_BLOCK_STORES = 64 };

/* Its vertices follow it in memory. */
typedef struct kf_vertex_block {
  struct kf_vertex_block *earlier, *later;
  int64_t first_rank;
} kf_vertex_block;

/* Starts zeroed. */
typedef struct {
  kf_vertex_block *oldest, *last_written;
} kf_polyline;

/* Cuts blocks from large slabs, which are much cheaper to touch first. Starts zeroed. */
typedef struct {
  alignas(64) kf_pool slabs;
  char *next, *end;
  size_t bytes;
  int is_busy;
} kf_block_store;

static inline kf_path_vertex *kf_vertex_in(const kf_vertex_block *block, size_t size,
                                           int64_t rank) {
  return (kf_path_vertex *)((char *)(block + 1) + size * (size_t)(rank - block->first_rank));
}

/* Where to write vertex `rank`, after all before it; null if there is no memory. Vertices that no
   segment after `horizon` uses may go. Any thread may call this. */
kf_path_vertex *kf_room_in_line(kf_polyline *line, kf_block_store stores[KF_BLOCK_STORES],
                                size_t size, int32_t rank, double horizon);

/* For a line that is back to `count` vertices, of which it may have lost all but the `last`. */
void kf_resume_line(kf_polyline *line, size_t size, int32_t count, const kf_path_vertex *last);

void kf_clear_stores(kf_block_store stores[KF_BLOCK_STORES]);

#endif
