#include "pieces/dealer.h"

#include "base/hash.h"
#include "base/memory.h"
#include "mesh/bounds.h"
#include "mesh/cells.h"
#include "mesh/fingerprint.h"
#include "mesh/mesh.h"
#include "mesh/solid.h"
#include "pieces/choice.h"
#include "pieces/drift.h"

#include <stdlib.h>

enum { SAMPLES_PER_RANK = 1024 };

struct kf_dealer {
  kf_territory territory;
  kf_extent *homes;
  kf_twist periods[KF_MAX_PERIODS];
  int period_count;
  kf_list drifts;

  kf_fingerprint fingerprint; /* of this rank's last piece */
  kf_drift chosen_for;
  uint64_t choice_count;
  kf_list selections; /* by block, and within it by rank */
  kf_mail cells, points, values;
  double points_sent; /* their hash over all ranks */

  kf_bounds bounds;
  kf_list blocks, sampled;
  kf_input dealt;
};

/* What all ranks together have. */
typedef struct {
  int dimension, donor; /* the lowest rank with cells of that dimension */
  bool has_cell_velocity;
  double cell_count;
  kf_drift mesh;
} overview;

kf_status kf_dealer_create(kf_team team, kf_sharing sharing, const kf_boundary_options *boundaries,
                           kf_dealer **dealer, kf_error *error) {
  KF_TRY(KF_NEW(*dealer, 1, error));
  **dealer = (kf_dealer){.territory = {team, sharing, nullptr},
                         .drifts = KF_LIST_OF(kf_drift),
                         .selections = KF_LIST_OF(kf_selection),
                         .blocks = KF_LIST_OF(kf_block),
                         .sampled = KF_LIST_OF(kf_attribute)};
  (*dealer)->period_count = kf_list_periods(boundaries, (*dealer)->periods);
  return KF_OK;
}

static void drop_selections(kf_dealer *dealer) {
  for (int64_t i = 0; i < dealer->selections.count; i++) {
    kf_selection *selection = kf_item(&dealer->selections, i);
    kf_list_free(&selection->cells);
    kf_list_free(&selection->points);
  }
  kf_list_free(&dealer->selections);
}

void kf_dealer_destroy(kf_dealer *dealer) {
  if (!dealer)
    return;
  drop_selections(dealer);
  kf_forget_drifts(&dealer->drifts);
  kf_free_mail(&dealer->cells);
  kf_free_mail(&dealer->points);
  kf_free_mail(&dealer->values);
  kf_list_free(&dealer->blocks);
  kf_list_free(&dealer->sampled);
  free(dealer->homes);
  free(dealer);
}

const kf_territory *kf_territory_of(const kf_dealer *dealer) { return &dealer->territory; }

/* Short enough that the sum over all ranks is exact. */
static double share_of_hash(uint64_t hash, int rank) {
  return (double)(kf_hash(hash, &rank, sizeof rank) >> 28);
}

static kf_status take_overview(kf_dealer *dealer, const kf_input *own, overview *all,
                               kf_error *error) {
  const kf_team *team = &dealer->territory.team;
  const kf_extent nothing = kf_empty_extent();
  kf_bounds bounds = {nothing.low, nothing.high, true};
  int dimension = 0;
  double cells = 0;
  for (const kf_block *block = own->blocks; block < own->blocks + own->block_count; block++) {
    KF_TRY(kf_check_block(block, own->blocks, error));
    if (block->cell_count > KF_MAX_TETS || block->points.tuples > KF_MAX_POINTS)
      return KF_FAIL(error, KF_BAD_INPUT,
                     "A piece has over %d cells or points, which is the limit.", KF_MAX_TETS);
    dimension = (int)kf_larger(dimension, kf_dimension_of_block(block));
    cells += (double)block->cell_count;
  }
  if (cells > 0)
    KF_TRY(kf_find_bounds(own, &bounds, error));
  dealer->fingerprint = kf_fingerprint_of(own, &dealer->fingerprint);
  double most[] = {-bounds.low.x,
                   -bounds.low.y,
                   -bounds.low.z,
                   bounds.high.x,
                   bounds.high.y,
                   bounds.high.z,
                   !bounds.is_single_precision,
                   (dimension + 1) * team->size - 1 - team->rank,
                   own->block_count > 0 && own->blocks->velocity.on_cells};
  double sums[] = {cells, share_of_hash(dealer->fingerprint.cells, team->rank),
                   share_of_hash(dealer->fingerprint.points, team->rank)};
  KF_TRY(kf_combine(team, KF_LARGEST, most, sizeof most / sizeof *most, error));
  KF_TRY(kf_combine(team, KF_SUM, sums, sizeof sums / sizeof *sums, error));
  dealer->bounds =
      (kf_bounds){kf_times(kf_point_of(most), -1), kf_point_of(most + 3), most[6] == 0};
  *all = (overview){(int)most[7] / team->size,
                    team->size - 1 - (int)most[7] % team->size,
                    most[8] > 0,
                    sums[0],
                    {sums[1], sums[2], nullptr, 0}};
  return all->dimension >= 2
             ? KF_OK
             : KF_FAIL(error, KF_BAD_INPUT, "The input has no cells with a volume or an area.");
}

static kf_status choose_homes(kf_dealer *dealer, const kf_input *own, const overview *all,
                              kf_error *error) {
  const kf_team *team = &dealer->territory.team;
  kf_mail *mail = &dealer->values;
  const double stride = fmax(all->cell_count / (SAMPLES_PER_RANK * team->size), 1);
  KF_TRY(kf_start_mail(mail, team, sizeof(kf_point), error));
  for (const kf_block *block = own->blocks; block < own->blocks + own->block_count; block++) {
    /* The golden ratio keeps the samples from lining up with the rows of a grid. */
    for (int64_t i = 0; (double)(i + 1) * stride <= (double)block->cell_count; i++) {
      const int64_t cell =
          (int64_t)(((double)i + fmod((double)i * 0.6180339887498949, 1)) * stride);
      if (kf_dimension_of_type(kf_type_of_cell(block, cell)) != all->dimension)
        continue;
      kf_extent extent;
      KF_TRY(kf_extent_of_cell(block, block->points, cell, &extent, error));
      const kf_point centre = kf_between(extent.low, extent.high, 0.5);
      for (int rank = 0; rank < team->size; rank++)
        KF_TRY(kf_post(mail, rank, &centre, 1, error));
    }
  }
  KF_TRY(kf_deliver(mail, team, error));
  KF_TRY(kf_join_mail(mail, error));
  KF_TRY(KF_NEW(dealer->homes, team->size, error));
  kf_divide_space(mail->incoming->items, mail->incoming->count, dealer->homes, team->size);
  dealer->territory.homes = dealer->homes;
  if (dealer->territory.sharing == KF_BY_SPACE && (all->dimension == 2 || all->has_cell_velocity))
    dealer->territory.sharing = KF_BY_PARTICLES;
  return KF_OK;
}

static kf_status post_cells(kf_dealer *dealer, kf_choice *choice, const kf_block *block,
                            kf_array points, kf_selection *selections, kf_error *error) {
  const int size = dealer->territory.team.size;
  for (int rank = 0; rank < size; rank++)
    selections[rank] = (kf_selection){KF_LIST_OF(int32_t), KF_LIST_OF(int32_t)};
  KF_TRY(kf_choose_cells(choice, block, points, selections, error));
  int32_t *places;
  kf_status status = KF_NEW_ZEROED(places, points.tuples, error);
  for (int rank = 0; rank < size && status == KF_OK; rank++)
    if (selections[rank].cells.count > 0)
      status =
          kf_pack_cells(block, &selections[rank], places, &dealer->cells.outgoing[rank], error);
  free(places);
  return status;
}

static kf_status send_cells(kf_dealer *dealer, const kf_input *own, const overview *all,
                            const kf_drift *drift, kf_error *error) {
  const kf_team *team = &dealer->territory.team;
  kf_choice choice = {&dealer->territory, dealer->periods, dealer->period_count,
                      all->dimension,     drift->margin,   all->donor == team->rank};
  drop_selections(dealer);
  KF_TRY(kf_list_resize(&dealer->selections, (int64_t)own->block_count * team->size, error));
  KF_TRY(kf_start_mail(&dealer->cells, team, 1, error));
  int64_t first_point = 0;
  for (int b = 0; b < own->block_count; first_point += own->blocks[b++].points.tuples) {
    const kf_array points = own->blocks[b].points;
    KF_TRY(post_cells(dealer, &choice, &own->blocks[b],
                      drift->reference
                          ? (kf_array){drift->reference + first_point, KF_FLOAT64, 3, points.tuples}
                          : points,
                      kf_item(&dealer->selections, (int64_t)b * team->size), error));
  }
  KF_TRY(kf_deliver(&dealer->cells, team, error));
  for (int rank = 0; rank < team->size; rank++)
    kf_list_free(&dealer->cells.outgoing[rank]);
  dealer->chosen_for = *drift;
  dealer->choice_count++;
  return KF_OK;
}

/* Sends the points or the arrays, by which of the two mails it is given. */
static kf_status send_values(kf_dealer *dealer, const kf_input *own, kf_mail *mail,
                             kf_error *error) {
  const kf_team *team = &dealer->territory.team;
  KF_TRY(kf_start_mail(mail, team, 1, error));
  for (int64_t i = 0; i < dealer->selections.count; i++) {
    const kf_selection *selection = kf_item(&dealer->selections, i);
    const kf_block *block = &own->blocks[i / team->size];
    kf_list *bytes = &mail->outgoing[i % team->size];
    if (selection->cells.count > 0)
      KF_TRY(mail == &dealer->points
                 ? kf_pack_points(block, selection, bytes, error)
                 : kf_pack_values(block, own->sampled_count, selection, bytes, error));
  }
  return kf_deliver(mail, team, error);
}

static kf_status unpack(kf_dealer *dealer, int sampled_count, bool welds, kf_error *error) {
  dealer->blocks.count = 0;
  for (int rank = 0; rank < dealer->territory.team.size; rank++) {
    const kf_list *parcels = &dealer->cells.incoming[rank];
    const char *cells = parcels->items, *points = dealer->points.incoming[rank].items,
               *values = dealer->values.incoming[rank].items;
    while (parcels->count > 0 && cells < (const char *)kf_item(parcels, parcels->count)) {
      const int64_t first = dealer->blocks.count * sampled_count;
      KF_TRY(kf_list_resize(&dealer->sampled, first + sampled_count + 1, error));
      kf_block block = kf_unpack_block(&cells, &points, &values, kf_item(&dealer->sampled, first),
                                       sampled_count);
      block.piece = welds ? rank + 1 : 0;
      block.cells_stamp = dealer->choice_count;
      KF_TRY(kf_list_append(&dealer->blocks, &block, 1, error));
    }
  }
  kf_block *blocks = dealer->blocks.items;
  for (int64_t b = 0; b < dealer->blocks.count; b++)
    blocks[b].sampled = kf_item(&dealer->sampled, b * sampled_count);
  dealer->dealt = (kf_input){blocks, (int)dealer->blocks.count, sampled_count, &dealer->bounds};
  return KF_OK;
}

kf_status kf_deal(kf_dealer *dealer, const kf_input *own, const kf_input **dealt, kf_error *error) {
  *dealt = nullptr;
  overview all;
  KF_TRY(take_overview(dealer, own, &all, error));
  if (!dealer->homes)
    KF_TRY(choose_homes(dealer, own, &all, error));
  const kf_drift *drift;
  bool has_widened;
  all.mesh.margin = dealer->territory.sharing == KF_BY_SPACE ? 0 : INFINITY;
  KF_TRY(kf_follow_drift(&dealer->drifts, &dealer->territory.team, own, all.mesh, &drift,
                         &has_widened, error));
  if (has_widened)
    return KF_OK;
  const kf_drift *known = &dealer->chosen_for;
  const bool has_new_cells = dealer->choice_count == 0 || known->cells != drift->cells ||
                             known->reference != drift->reference || known->margin != drift->margin;
  if (has_new_cells)
    KF_TRY(send_cells(dealer, own, &all, drift, error));
  if (has_new_cells || dealer->points_sent != all.mesh.points)
    KF_TRY(send_values(dealer, own, &dealer->points, error));
  dealer->points_sent = all.mesh.points;
  KF_TRY(send_values(dealer, own, &dealer->values, error));
  /* The two sides of a sliding interface may meet at one step. */
  KF_TRY(unpack(dealer, own->sampled_count, !drift->reference && !all.has_cell_velocity, error));
  *dealt = &dealer->dealt;
  return KF_OK;
}
