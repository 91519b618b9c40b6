#include "spline/kinship.h"

#include "base/parts.h"
#include "base/values.h"
#include "kernels/spline.h"
#include "spline/deletion.h"

typedef struct {
  int32_t *earlier, *later;
} index_maps;

typedef struct {
  const kf_skeleton *skeleton;
  int piece, first_channel, end_channel;
} cursor;

static void enter_piece(cursor *at, int piece) {
  const kf_skeleton *skeleton = at->skeleton;
  at->piece = piece;
  at->first_channel = at->end_channel;
  while (at->end_channel < skeleton->channel_count &&
         skeleton->channels[at->end_channel].piece == piece)
    at->end_channel++;
}

/* Adds the inverse, or drops a map that changes nothing. */
static kf_status complete(index_maps *maps, int64_t earlier_count, int64_t later_count,
                          kf_pool *pool, kf_error *error) {
  int64_t same = 0;
  while (same < later_count && maps->earlier[same] == same)
    same++;
  if (same == earlier_count) {
    maps->earlier = nullptr;
    return KF_OK;
  }
  maps->later = kf_pool_allocate(pool, earlier_count, sizeof(int32_t), error);
  if (!maps->later)
    return KF_OUT_OF_MEMORY;
  memset(maps->later, 0xff, sizeof(int32_t) * (size_t)earlier_count);
  for (int32_t i = 0; i < later_count; i++)
    maps->later[maps->earlier[i]] = i;
  return KF_OK;
}

/* The maps are for points and for cells. */
static kf_status match_meshes(const kf_piece *earlier, const kf_piece *later, kf_pool *pool,
                              index_maps maps[2], bool *matches, kf_error *error) {
  *matches = earlier->mesh == later->mesh;
  if (*matches || later->cell_count >= earlier->cell_count ||
      later->point_count > earlier->point_count ||
      earlier->point_count + earlier->cell_count > INT32_MAX)
    return KF_OK;
  maps[0].earlier =
      kf_pool_allocate(pool, later->point_count + later->cell_count, sizeof(int32_t), error);
  if (!maps[0].earlier)
    return KF_OUT_OF_MEMORY;
  maps[1].earlier = maps[0].earlier + later->point_count;
  KF_TRY(kf_match_deletion(earlier, later, maps[0].earlier, maps[1].earlier, matches, error));
  if (!*matches)
    return KF_OK;
  KF_TRY(complete(&maps[0], earlier->point_count, later->point_count, pool, error));
  return complete(&maps[1], earlier->cell_count, later->cell_count, pool, error);
}

static bool is_same_array(const kf_channel *a, const kf_channel *b) {
  return a->site == b->site && a->is_double == b->is_double && a->components == b->components &&
         strcmp(a->name, b->name) == 0;
}

static void match_channels(cursor from, cursor to, const index_maps maps[2], kf_kinship *kinship) {
  for (int b = to.first_channel; b < to.end_channel; b++) {
    const kf_channel *channel = &to.skeleton->channels[b];
    const index_maps map = maps[channel->site == KF_ON_CELLS];
    for (int a = from.first_channel; a < from.end_channel && kinship->earlier[b].channel < 0; a++) {
      if (kinship->later[a].channel < 0 && is_same_array(&from.skeleton->channels[a], channel)) {
        kinship->later[a] = (kf_kin){b, map.later};
        kinship->earlier[b] = (kf_kin){a, map.earlier};
      }
    }
  }
}

static kf_status match_pieces(const kf_skeleton *earlier, const kf_skeleton *later,
                              kf_kinship *kinship, kf_error *error) {
  cursor from = {earlier, 0, 0, 0}, to = {later, 0, 0, 0};
  enter_piece(&from, 0);
  for (enter_piece(&to, 0); to.piece < later->piece_count; enter_piece(&to, to.piece + 1)) {
    const kf_piece *piece = &later->pieces[to.piece];
    while (from.piece < earlier->piece_count && earlier->pieces[from.piece].place < piece->place)
      enter_piece(&from, from.piece + 1);
    index_maps maps[2] = {{}};
    bool matches =
        from.piece < earlier->piece_count && earlier->pieces[from.piece].place == piece->place;
    if (matches)
      KF_TRY(
          match_meshes(&earlier->pieces[from.piece], piece, &kinship->pool, maps, &matches, error));
    if (matches) {
      kinship->pieces[from.piece] = (kf_piece_kin){to.piece, {maps[0].later, maps[1].later}};
      match_channels(from, to, maps, kinship);
    }
    kinship->is_whole &= matches || piece->point_count == 0;
    /* A piece that is gone was deleted, but an array that is gone breaks the series. */
    for (int a = from.first_channel; a < from.end_channel && matches && piece->point_count > 0; a++)
      kinship->is_whole &= kinship->later[a].channel >= 0 ||
                           (earlier->channels[a].site == KF_ON_CELLS && piece->cell_count == 0);
  }
  for (int b = 0; b < later->channel_count; b++)
    kinship->is_whole &= kinship->earlier[b].channel >= 0;
  return KF_OK;
}

kf_status kf_find_kinship(const kf_skeleton *earlier, const kf_skeleton *later, kf_kinship *kinship,
                          kf_error *error) {
  kf_kinship_clear(kinship);
  const int count = earlier->channel_count + later->channel_count;
  KF_TRY(KF_FROM_POOL(&kinship->pool, kinship->pieces, earlier->piece_count, error));
  KF_TRY(KF_FROM_POOL(&kinship->pool, kinship->later, count, error));
  kinship->earlier = kinship->later + earlier->channel_count;
  kinship->is_whole = true;
  const bool is_same = earlier->layout == later->layout;
  for (int c = 0; c < count; c++)
    kinship->later[c] = (kf_kin){is_same ? c % earlier->channel_count : -1, nullptr};
  for (int piece = 0; piece < earlier->piece_count; piece++)
    kinship->pieces[piece] = (kf_piece_kin){is_same ? piece : -1, {nullptr, nullptr}};
  return is_same ? KF_OK : match_pieces(earlier, later, kinship, error);
}

void kf_kinship_clear(kf_kinship *kinship) {
  kf_pool_free(&kinship->pool);
  *kinship = (kf_kinship){};
}

kf_status kf_take_tuples(const kf_channel *channel, const int32_t *tuples, const void *from,
                         void **result, kf_error *error) {
  KF_TRY(kf_renew_values(result, kf_channel_bytes(channel), error));
  const int64_t components = channel->components;
  const bool is_double = channel->is_double;
  void *to = *result;
#pragma omp parallel for if (channel->tuples > KF_WORTH_THREADS)
  for (int64_t tuple = 0; tuple < channel->tuples; tuple++)
    for (int64_t i = 0; i < components; i++)
      kf_set_value(
          to, is_double, tuple * components + i,
          tuples[tuple] < 0 ? NAN : kf_value_in(from, is_double, tuples[tuple] * components + i));
  return KF_OK;
}
