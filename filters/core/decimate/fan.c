/* Works out the border at a vertex from its star, and where along it the vertex may move. */
#include "decimate/patch.h"

static int after(int i) { return i == 2 ? 0 : i + 1; }

/* The spoke whose rim runs from one slot to the other. The table is never cleared. */
static int owner_of(const kf_patch *patch, const kf_star *star, int from, int to) {
  const int owner = patch->edge_owners[from][to];
  for (int i = 0; i < 3 && owner < star->count; i++)
    if (star->spokes[owner].rim[i] == from && star->spokes[owner].rim[after(i)] == to)
      return owner;
  return KF_NONE;
}

/* Returns whether the star is a ball or half of one, with its cells oriented alike. */
static bool list_faces(kf_patch *patch, kf_star *star) {
  bool is_used[KF_SLOTS] = {}, is_regular = true;
  int vertices = 0, open_edges = 0;
  for (int s = 0; s < star->count; s++) {
    for (int i = 0; i < 3; i++) {
      const uint8_t *rim = star->spokes[s].rim;
      patch->edge_owners[rim[i]][rim[after(i)]] = (uint8_t)s;
      vertices += !is_used[rim[i]];
      is_used[rim[i]] = true;
    }
  }
  kf_fan *fan = &star->fan;
  const int32_t *regions = patch->fabric->regions;
  for (int i = 0; i < 3 * star->count; i++) {
    const kf_spoke *spoke = &star->spokes[i / 3];
    const uint8_t from = spoke->rim[i % 3], to = spoke->rim[after(i % 3)];
    const int other = owner_of(patch, star, to, from);
    is_regular &= patch->edge_owners[from][to] == i / 3;
    open_edges += other == KF_NONE;
    if (other != KF_NONE && regions[star->spokes[other].cell] >= regions[spoke->cell])
      continue;
    const kf_point centre = patch->offsets[star->slot];
    fan->ends[fan->count][0] = from;
    fan->ends[fan->count][1] = to;
    fan->normals[fan->count++] =
        kf_cross(kf_minus(patch->offsets[from], centre), kf_minus(patch->offsets[to], centre));
  }
  const int euler = vertices - (3 * star->count + open_edges) / 2 + star->count;
  return is_regular && euler == (open_edges > 0 ? 1 : 2);
}

static bool is_smooth(const kf_patch *patch, kf_point a, kf_point b) {
  return kf_dot(a, b) > patch->fabric->feature_cosine * sqrt(kf_square(a) * kf_square(b));
}

void kf_find_fan(kf_patch *patch, kf_star *star) {
  kf_fan *fan = &star->fan;
  memset(fan->may_move_to, 0, sizeof fan->may_move_to);
  if (!list_faces(patch, star))
    return;
  int meeting[KF_SLOTS] = {}, first_face[KF_SLOTS];
  for (int i = 0; i < 2 * fan->count; i++) {
    const int face = i / 2, slot = fan->ends[face][i % 2];
    if (meeting[slot]++ == 0)
      first_face[slot] = face;
    fan->may_move_to[slot] =
        meeting[slot] == 2 && is_smooth(patch, fan->normals[first_face[slot]], fan->normals[face]);
  }
  int creases[KF_SLOTS], crease_count = 0;
  for (int slot = 0; slot < patch->slot_count; slot++)
    if (meeting[slot] > 0 && !fan->may_move_to[slot])
      creases[crease_count++] = slot;
  if (crease_count == 0)
    return;
  memset(fan->may_move_to, 0, sizeof fan->may_move_to);
  const kf_point centre = patch->offsets[star->slot];
  if (crease_count == 2 && is_smooth(patch, kf_minus(centre, patch->offsets[creases[0]]),
                                     kf_minus(patch->offsets[creases[1]], centre)))
    fan->may_move_to[creases[0]] = fan->may_move_to[creases[1]] = true;
}

double kf_swept_volume(const kf_patch *patch, const kf_star *star) {
  const kf_point step = kf_minus(patch->apex, patch->offsets[star->slot]);
  double volume = 0;
  for (int i = 0; i < star->fan.count; i++)
    volume += fabs(kf_dot(star->fan.normals[i], step));
  return volume;
}

double kf_pool_leeway(const kf_patch *patch) {
  double sum = 0;
  for (int slot = 0; slot < patch->near_slot_count; slot++)
    if (slot == patch->near.slot || patch->near.fan.may_move_to[slot])
      sum += patch->fabric->holdings[patch->vertices[slot]].leeway;
  return sum;
}

void kf_spend_leeway(const kf_patch *patch) {
  for (int slot = 0; slot < patch->near_slot_count && patch->pooled_leeway > 0; slot++)
    if (slot == patch->near.slot || patch->near.fan.may_move_to[slot])
      patch->fabric->holdings[patch->vertices[slot]].leeway *=
          (float)(patch->leeway / patch->pooled_leeway);
}
