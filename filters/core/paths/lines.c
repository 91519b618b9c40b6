#include "paths/lines.h"

#include "base/memory.h"
#include "base/parts.h"

typedef struct {
  const kf_ledger *ledger;
  const kf_table_plan *plan;
  double horizon;  /* where tails begin */
  kf_frame *frame; /* null while counting */
  int64_t row, cell;
} pen;

KF_INLINE void put(pen *at, const kf_path_vertex *vertex, bool starts_line, int32_t id,
                   kf_origin origin) {
  if (at->frame && starts_line)
    at->frame->cells.offsets[at->cell] = (int32_t)at->row;
  if (at->frame)
    kf_write_row(at->plan, vertex, kf_values_of(vertex), id, origin, &at->frame->alive, at->row);
  at->cell += starts_line;
  at->row++;
}

/* The kept vertices, and then the latest, which is the particle or its end. */
static void draw_path(pen *at, int32_t id) {
  const kf_ledger *ledger = at->ledger;
  const kf_account *account = kf_item(&ledger->open_book->accounts, id);
  const kf_polyline *line = kf_item(&ledger->lines, id);
  const kf_origin origin = kf_origin_of(at->plan->leg, id);
  const int32_t count = account->vertex_count;
  if (!at->frame && at->horizon == -INFINITY && at->plan->leg->period_count == 0 &&
      !at->plan->leg->has_home) {
    at->row += count + (count > 0);
    at->cell += count > 0;
    return;
  }
  const kf_path_vertex *before = nullptr;
  bool has_begun = false;
  const kf_vertex_block *block = count > 0 ? line->oldest : nullptr;
  for (int64_t rank = block ? block->first_rank : 1; rank <= count && block; rank++) {
    if (rank < count && rank == block->first_rank + KF_VERTICES_PER_BLOCK)
      block = block->later;
    const kf_path_vertex *vertex =
        rank < count ? kf_vertex_in(block, ledger->vertex_size, rank) : kf_latest_of(account);
    if (vertex->time > at->horizon) {
      if (!has_begun && before && !vertex->starts_line) {
        kf_vertex_room tip;
        kf_blend_vertices(ledger->meter.quantities, before, vertex,
                          (at->horizon - before->time) / (vertex->time - before->time),
                          &tip.vertex);
        put(at, &tip.vertex, true, id, origin);
      }
      put(at, vertex, vertex->starts_line, id, origin);
      has_begun = true;
    }
    before = vertex;
  }
}

static void prefetch_line(const kf_ledger *ledger, int64_t id) {
  const kf_polyline *line = kf_item(&ledger->lines, id);
  for (size_t at = 0; line->oldest && at < KF_VERTICES_PER_BLOCK * ledger->vertex_size; at += 64) {
    __builtin_prefetch((const char *)line->oldest + at);
    __builtin_prefetch((const char *)line->last_written + at);
  }
}

static void draw_parts(pen *pens, int parts) {
#pragma omp parallel for if (parts > 1)
  for (int part = 0; part < parts; part++) {
    pen own = pens[part];
    const kf_range ids = kf_part(own.ledger->open_book->accounts.count, parts, part);
    for (int64_t id = ids.begin; id < ids.end; id++) {
      if (own.frame && id + 2 < ids.end)
        prefetch_line(own.ledger, id + 2);
      draw_path(&own, (int32_t)id);
    }
    pens[part] = own;
  }
}

kf_status kf_draw_paths(const kf_ledger *ledger, const kf_table_plan *plan, double time,
                        kf_frame *frame, kf_error *error) {
  const int parts = kf_part_count(16 * ledger->open_book->accounts.count);
  pen pens[KF_MAX_PARTS];
  for (int part = 0; part < parts; part++)
    pens[part] = (pen){.ledger = ledger, .plan = plan, .horizon = time - ledger->tail_duration};
  draw_parts(pens, parts);
  int64_t rows = 0, cells = 0;
  for (pen *at = pens; at < pens + parts; at++) {
    rows += at->row;
    cells += at->cell;
    *at = (pen){ledger, plan, at->horizon, frame, rows - at->row, cells - at->cell};
  }
  if (rows > INT32_MAX)
    return KF_FAIL(error, KF_BAD_INPUT, "The lines have %lld vertices; the limit is %d.",
                   (long long)rows, INT32_MAX);
  KF_TRY(kf_allocate_table(plan, rows, KF_WITH_TIMES, &frame->alive, error));
  KF_TRY(KF_NEW(frame->cells.offsets, cells + 1, error));
  frame->cells.count = cells;
  frame->cells.offsets[cells] = (int32_t)rows;
  draw_parts(pens, parts);
  return KF_OK;
}
