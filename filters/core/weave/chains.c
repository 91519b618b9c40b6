/* Streaklines and timelines: each particle names the next. */
#include "base/memory.h"
#include "base/parts.h"
#include "weave/pattern.h"

enum { RUN = 512, PREFETCH_DISTANCE = 16 };

static kf_status join_to_earlier(kf_web *web, kf_row row, bool is_final, kf_error *error) {
  kf_link *links = web->links.items;
  for (int32_t rank = 0; rank < row.count && row.earlier != KF_NO_LINK; rank++)
    links[row.first + rank].next = row.earlier + rank;
  return KF_OK;
}

static kf_status join_along_curve(kf_web *web, kf_row row, bool is_final, kf_error *error) {
  kf_link *links = web->links.items;
  for (int32_t rank = 0; rank < row.count; rank++)
    if (!row.stations[rank].ends_curve)
      links[row.first + rank].next = row.first + rank + 1;
  return KF_OK;
}

/* The slots that whole edges lead to, by slot. With `links` to change, torn edges stay torn. */
static kf_status follow_links(const kf_crowd *crowd, kf_link *links, bool is_final,
                              int32_t **result, kf_error *error) {
  int32_t *after;
  KF_TRY(KF_FROM_POOL(crowd->scratch, after, crowd->count, error));
  /* Each link takes three loads from anywhere in memory, so they are made a stage at a time. */
#pragma omp parallel for schedule(dynamic) if (crowd->count > RUN)
  for (int32_t first = 0; first < crowd->count; first += RUN) {
    const int32_t end = crowd->count - first < RUN ? crowd->count : first + RUN;
    for (int32_t slot = first; slot < end; slot++)
      after[slot] = links[crowd->slots[slot].id].next;
    for (int32_t slot = first; slot < end; slot++)
      if (after[slot] != KF_NO_LINK && crowd->slot_of[after[slot]] < crowd->count)
        __builtin_prefetch(&crowd->slots[crowd->slot_of[after[slot]]]);
    for (int32_t slot = first; slot < end; slot++) {
      const int32_t next = kf_slot_of(crowd, after[slot]);
      const kf_edge_state state =
          kf_judge_edge(crowd, kf_has_ended(&crowd->slots[slot]) ? KF_NO_SLOT : slot, next);
      after[slot] = state == KF_WHOLE ? next : KF_NO_SLOT;
      if (state == KF_TORN && is_final)
        links[crowd->slots[slot].id].next = KF_NO_LINK;
    }
  }
  *result = after;
  return KF_OK;
}

static kf_status mend(kf_web *web, const kf_crowd *crowd, kf_row newest, kf_split **splits,
                      int32_t *count, kf_error *error) {
  int32_t *after, *before;
  KF_TRY(follow_links(crowd, web->links.items, true, &after, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, before, crowd->count, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, *splits, crowd->count, error));
  memset(before, 0xff, sizeof *before * (size_t)crowd->count);
  for (int32_t slot = 0; slot < crowd->count; slot++)
    if (after[slot] != KF_NO_SLOT)
      before[after[slot]] = slot;
  *count = 0;
#pragma omp parallel for if (crowd->count > KF_WORTH_THREADS / 4)
  for (int32_t slot = 0; slot < crowd->count; slot++) {
    const int32_t ahead = slot + PREFETCH_DISTANCE;
    if (ahead < crowd->count && after[ahead] != KF_NO_SLOT && before[ahead] != KF_NO_SLOT) {
      __builtin_prefetch(&crowd->slots[before[ahead]]);
      __builtin_prefetch(&crowd->slots[after[ahead]]);
      if (after[after[ahead]] != KF_NO_SLOT)
        __builtin_prefetch(&crowd->slots[after[after[ahead]]]);
    }
    if (after[slot] == KF_NO_SLOT)
      continue;
    const int32_t around[4] = {before[slot], slot, after[slot], after[after[slot]]};
    kf_split split = kf_plan_split(crowd, slot, after[slot], kf_bulge_of_curve(crowd, around),
                                   4 * crowd->tolerance);
    split.edge = crowd->slots[slot].id;
    kf_offer_split(&split, *splits, count);
  }
  return KF_OK;
}

static kf_status split(kf_web *web, const kf_crowd *crowd, const kf_split *splits, int32_t count,
                       int32_t first, kf_error *error) {
  kf_link *links = web->links.items;
  for (int32_t s = 0; s < count; s++) {
    links[first + s].next = links[splits[s].edge].next;
    links[splits[s].edge].next = first + s;
  }
  return KF_OK;
}

static kf_status draw(const kf_web *web, const kf_crowd *crowd, const int32_t *row_of,
                      kf_frame *frame, kf_error *error) {
  const int32_t rows = (int32_t)frame->alive.count;
  int32_t *after, *next_row;
  bool *is_followed;
  KF_TRY(follow_links(crowd, web->links.items, false, &after, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, next_row, rows, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, is_followed, rows, error));
  memset(is_followed, 0, (size_t)rows);
#pragma omp parallel for if (crowd->count > KF_WORTH_THREADS)
  for (int32_t slot = 0; slot < crowd->count; slot++) {
    if (kf_has_ended(&crowd->slots[slot]))
      continue;
    next_row[row_of[slot]] = after[slot] == KF_NO_SLOT ? KF_NO_LINK : row_of[after[slot]];
    if (after[slot] != KF_NO_SLOT)
      is_followed[row_of[after[slot]]] = true;
  }
  kf_cell_table *cells = &frame->cells;
  KF_TRY(KF_NEW(cells->offsets, rows / 2 + 1, error));
  KF_TRY(KF_NEW(cells->rows, rows, error));
  int32_t used = 0;
  for (int32_t head = 0; head < rows; head++) {
    if (is_followed[head] || next_row[head] == KF_NO_LINK)
      continue;
    cells->offsets[cells->count++] = used;
    for (int32_t row = head; row != KF_NO_LINK; row = next_row[row])
      cells->rows[used++] = row;
  }
  cells->offsets[cells->count] = used;
  return KF_OK;
}

const kf_pattern kf_streaklines = {join_to_earlier, mend, split, draw};
const kf_pattern kf_timelines = {join_along_curve, mend, split, draw};
