/* Gathers the cells around a vertex, and tells whether two such stars may be joined. */
#include "decimate/patch.h"

/* Gives each of the ids a slot, and returns the number of slots. Each pass only reads what an
   earlier one wrote, which is far quicker than looking each id up in turn. */
static int add_slots(kf_patch *patch, const int32_t *ids, int count, int known) {
  uint16_t *marks = patch->slots;
  int32_t *vertices = patch->vertices;
  for (int i = 0; i < count; i++)
    marks[ids[i]] = (uint16_t)i;
  for (int slot = 0; slot < known; slot++)
    marks[vertices[slot]] = UINT16_MAX;
  int slots = known;
  for (int i = 0; i < count; i++) {
    vertices[slots] = ids[i];
    slots += marks[ids[i]] == i;
  }
  for (int slot = 0; slot < slots; slot++)
    marks[vertices[slot]] = (uint16_t)slot;
  return slots;
}

static int list_live_cells(const kf_fabric *fabric, int32_t vertex, kf_spoke *spokes) {
  int count = 0;
  int32_t left = fabric->holdings[vertex].listed;
  for (int32_t node = vertex; left > 0; node = fabric->holdings[node].next) {
    const int32_t first = fabric->first_listed[node], room = fabric->first_listed[node + 1] - first;
    for (int32_t i = 0; i < room && i < left; i++) {
      if (count == KF_MOST_SPOKES)
        return KF_NONE;
      spokes[count].cell = fabric->listed_cells[first + i];
      count += kf_is_live(&fabric->cells[spokes[count].cell]);
    }
    left -= room;
  }
  return count;
}

static bool gather(kf_patch *patch, kf_star *star, int known) {
  const kf_fabric *fabric = patch->fabric;
  const int32_t vertex = star->vertex;
  const int count = star->count = list_live_cells(fabric, vertex, star->spokes);
  int32_t rims[3 * KF_MOST_SPOKES];
  if (count <= 0)
    return false;
  const kf_cell *cells = fabric->cells;
  const int32_t *first_sample = fabric->first_sample;
  for (int i = 0; i < count; i++) {
    const int32_t *ids = cells[star->spokes[i].cell].vertices;
    __builtin_prefetch(&first_sample[star->spokes[i].cell]);
    const int corner = (ids[1] == vertex) + 2 * (ids[2] == vertex) + 3 * (ids[3] == vertex);
    star->spokes[i].corner = (uint8_t)corner;
    for (int j = 0; j < 3; j++) /* an even permutation */
      rims[3 * i + j] = ids[corner ^ (j + 1)];
  }
  const int slots = add_slots(patch, rims, 3 * count, known);
  if (slots > KF_SLOTS)
    return false;
  const uint16_t *slot_of = patch->slots;
  for (int i = 0; i < count; i++)
    for (int j = 0; j < 3; j++)
      star->spokes[i].rim[j] = (uint8_t)slot_of[rims[3 * i + j]];
  const kf_point origin = fabric->vertices[patch->near.vertex].at;
  for (int slot = known; slot < slots; slot++)
    patch->offsets[slot] = kf_minus(fabric->vertices[patch->vertices[slot]].at, origin);
  patch->slot_count = slots;
  star->fan.count = 0;
  return true;
}

bool kf_gather_near(kf_patch *patch, int32_t vertex) {
  patch->near.vertex = patch->vertices[0] = vertex;
  patch->near.slot = 0;
  patch->offsets[0] = kf_xyz(0, 0, 0);
  patch->knows_bases = false;
  const bool fits = gather(patch, &patch->near, 1);
  patch->near_slot_count = patch->slot_count;
  return fits;
}

bool kf_gather_far(kf_patch *patch, int slot) {
  patch->far.vertex = patch->vertices[slot];
  patch->far.slot = slot;
  return gather(patch, &patch->far, patch->near_slot_count);
}

bool kf_is_at_home(const kf_patch *patch) {
  int32_t strangers = 0;
  for (int slot = 1; slot < patch->slot_count; slot++)
    strangers |= patch->fabric->vertices[patch->vertices[slot]].chunk ^ patch->chunk;
  return strangers == 0 || patch->chunk == KF_NONE;
}

/* By slot: the vertices of the ring around the edge that it is joined to, one bit each. */
typedef uint64_t ring_bits[KF_SLOTS];

static void add_rim(const kf_spoke *spoke, const ring_bits bits, ring_bits joined) {
  const uint64_t all = bits[spoke->rim[0]] | bits[spoke->rim[1]] | bits[spoke->rim[2]];
  for (int i = 0; i < 3; i++)
    joined[spoke->rim[i]] |= all;
}

/* The same condition within the border, with the faces on the edge in place of its cells. */
static bool keeps_border_topology(const kf_patch *patch) {
  const kf_fan *near = &patch->near.fan, *far = &patch->far.fan;
  bool is_near[KF_SLOTS] = {}, is_on_edge[KF_SLOTS] = {};
  for (int i = 0; i < 2 * near->count; i++) {
    is_near[near->ends[i / 2][i % 2]] = true;
    is_on_edge[near->ends[i / 2][i % 2]] |= near->ends[i / 2][1 - i % 2] == patch->far.slot;
  }
  for (int i = 0; i < far->count; i++) {
    const uint8_t a = far->ends[i][0], b = far->ends[i][1];
    if ((is_near[a] && !is_on_edge[a]) || (is_near[b] && !is_on_edge[b]))
      return false;
    for (int j = 0; is_near[a] && is_near[b] && j < near->count; j++)
      if ((near->ends[j][0] == a && near->ends[j][1] == b) ||
          (near->ends[j][0] == b && near->ends[j][1] == a))
        return false;
  }
  return true;
}

/* The link condition of Dey et al.: the two ends may share only the vertices and edges of the ring
   around their edge. */
bool kf_keeps_topology(const kf_patch *patch) {
  const kf_star *near = &patch->near, *far = &patch->far;
  ring_bits bits = {}, by_near = {}, by_far = {}, by_ring = {};
  int ring_size = 0;
  for (int i = 0; i < near->count; i++) {
    const kf_spoke *spoke = &near->spokes[i];
    if (!kf_has_slot(spoke, far->slot))
      continue;
    for (int j = 0; j < 3; j++)
      if (spoke->rim[j] != far->slot && !bits[spoke->rim[j]])
        bits[spoke->rim[j]] = (uint64_t)1 << (ring_size++ & 63);
    add_rim(spoke, bits, by_ring);
  }
  for (int i = 0; i < near->count; i++)
    add_rim(&near->spokes[i], bits, by_near);
  bool is_shared = false;
  for (int i = 0; i < far->count; i++) {
    add_rim(&far->spokes[i], bits, by_far);
    for (int j = 0; j < 3; j++) {
      const int slot = far->spokes[i].rim[j];
      is_shared |= (slot > 0) & (slot < patch->near_slot_count) & (bits[slot] == 0);
    }
  }
  for (int slot = 1; slot < patch->near_slot_count; slot++)
    is_shared |= (bits[slot] != 0) & ((by_near[slot] & by_far[slot]) != by_ring[slot]);
  return !is_shared && ring_size <= 64 && (near->fan.count == 0 || keeps_border_topology(patch));
}
