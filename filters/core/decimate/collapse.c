/* Carries out a collapse that has passed its trial. */
#include "decimate/patch.h"
#include "decimate/quadric.h"

static void blend_row(const kf_patch *patch, double *rows, int64_t width) {
  const double *from = rows + patch->near.vertex * width, *to = rows + patch->far.vertex * width;
  for (int64_t j = 0; j < width; j++)
    rows[patch->trial_row * width + j] = to[j] + (1 - patch->along) * (from[j] - to[j]);
}

void kf_blend_trial_rows(const kf_patch *patch) {
  const kf_fabric *fabric = patch->fabric;
  blend_row(patch, fabric->guides, fabric->channels);
  for (int i = 0; i < fabric->field_count; i++)
    if (fabric->fields[i].vertex_rows)
      blend_row(patch, fabric->fields[i].vertex_rows, fabric->fields[i].width);
}

static void adopt_row(const kf_patch *patch, double *rows, int64_t width, int32_t vertex) {
  memcpy(rows + vertex * width, rows + patch->trial_row * width, sizeof *rows * (size_t)width);
}

void kf_move_vertex(const kf_patch *patch, int32_t vertex) {
  const kf_fabric *fabric = patch->fabric;
  fabric->vertices[vertex].at = patch->place;
  fabric->vertices[vertex].has_moved = true;
  adopt_row(patch, fabric->guides, fabric->channels, vertex);
  for (int i = 0; i < fabric->field_count; i++)
    if (fabric->fields[i].vertex_rows)
      adopt_row(patch, fabric->fields[i].vertex_rows, fabric->fields[i].width, vertex);
}

/* Returns the last node. */
static int32_t scale_shares(kf_holding *holdings, int32_t node, double factor) {
  for (;; node = holdings[node].next) {
    holdings[node].share *= factor;
    if (holdings[node].next == KF_NONE)
      return node;
  }
}

static void merge_holdings(const kf_patch *patch) {
  kf_holding *holdings = patch->fabric->holdings;
  const int32_t from = patch->near.vertex, to = patch->far.vertex;
  scale_shares(holdings, from, 1 - patch->along);
  holdings[scale_shares(holdings, to, patch->along)].next = from;
  kf_spend_leeway(patch);
  holdings[to].leeway += holdings[from].leeway;
  holdings[to].least_quality = fmaxf(holdings[to].least_quality, holdings[from].least_quality);
}

/* Returns how many cells are gone. */
static int merge_stars(const kf_patch *patch) {
  const kf_fabric *fabric = patch->fabric;
  const int32_t to = patch->far.vertex;
  int32_t cells[2 * KF_MOST_SPOKES];
  int count = 0;
  for (int i = 0; i < patch->near.count; i++) {
    const kf_spoke *spoke = &patch->near.spokes[i];
    const bool stays = !kf_has_slot(spoke, patch->far.slot);
    fabric->cells[spoke->cell].vertices[stays ? spoke->corner : 0] = stays ? to : KF_NONE;
    cells[count] = spoke->cell;
    count += stays;
  }
  const int gone = patch->near.count - count;
  for (int i = 0; i < patch->far.count; i++) {
    cells[count] = patch->far.spokes[i].cell;
    count += !kf_has_slot(&patch->far.spokes[i], patch->near.slot);
  }
  fabric->holdings[to].listed = count;
  for (int32_t node = to, written = 0; written < count; node = fabric->holdings[node].next)
    for (int32_t i = fabric->first_listed[node];
         i < fabric->first_listed[node + 1] && written < count; i++)
      fabric->listed_cells[i] = cells[written++];
  return gone;
}

int kf_collapse(kf_patch *patch, float cost) {
  const kf_fabric *fabric = patch->fabric;
  kf_merge_quadrics(fabric, patch->near.vertex, patch->far.vertex, patch->along);
  if (kf_far_end_moves(patch))
    kf_move_vertex(patch, patch->far.vertex);
  fabric->vertices[patch->near.vertex].is_gone = true;
  merge_holdings(patch);
  kf_settle_samples(patch);
  /* Neighbours that were stuck get another chance. */
  const int changed = kf_far_end_moves(patch) ? patch->slot_count : patch->near_slot_count;
  for (int slot = 1; slot < changed; slot++) {
    kf_holding *holding = &fabric->holdings[patch->vertices[slot]];
    if (holding->cost == INFINITY || slot == patch->far.slot)
      holding->cost = cost;
  }
  return merge_stars(patch);
}
