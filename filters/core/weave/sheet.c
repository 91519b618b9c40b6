/* Streak surfaces: a strip of triangles joins each release to the one before. */
#include "base/memory.h"
#include "base/parts.h"
#include "weave/pattern.h"
#include "weave/triangles.h"

enum { MOST_TRIANGLES = INT32_MAX / 16 };

/* Normals are rougher than a curve's tangents, and must not drive refinement for ever. */
static constexpr double SHORTEST_EDGE_IN_SPACINGS = 0.125;
static constexpr double WORTH_FLIPPING = 0.8; /* the new diagonal over the old */

static bool is_in_row(kf_row row, int32_t id) {
  return id >= row.first && id < row.first + row.count;
}

static kf_status join_row(kf_web *web, kf_row row, bool is_final, kf_error *error) {
  const int32_t known = (int32_t)web->triangles.count;
  if (row.earlier == KF_NO_LINK)
    return KF_OK;
  if (known > MOST_TRIANGLES)
    return KF_FAIL(error, KF_BAD_INPUT, "The surface has over %d triangles, which is the limit.",
                   MOST_TRIANGLES);
  KF_TRY(kf_list_resize(&web->triangles, known + 2 * (int64_t)row.count, error));
  kf_triangle *triangles = web->triangles.items;
  for (int32_t rank = 0; rank < row.count; rank++) {
    const int32_t old = row.earlier + rank, young = row.first + rank,
                  first = 3 * (known + 2 * rank);
    const int32_t corner = row.stations[rank].ends_curve ? KF_NO_LINK : old;
    triangles[first / 3] =
        (kf_triangle){{corner, old + 1, young + 1}, {KF_NO_LINK, KF_NO_LINK, first + 3}};
    triangles[first / 3 + 1] =
        (kf_triangle){{corner, young + 1, young}, {first + 2, KF_NO_LINK, KF_NO_LINK}};
    if (rank > 0)
      kf_pair_edges(triangles, first + 5, first - 5);
  }
  const kf_row front = {.count = row.count, .first = row.earlier};
  for (int32_t edge = 0; is_final && edge < 3 * known; edge++) {
    const int32_t end = kf_end_of(triangles, edge);
    if (kf_twin_of(triangles, edge) == KF_NO_LINK && triangles[edge / 3].corners[0] != KF_NO_LINK &&
        is_in_row(front, end) && is_in_row(front, end + 1) &&
        kf_start_of(triangles, edge) == end + 1)
      kf_pair_edges(triangles, edge, 3 * (known + 2 * (end - row.earlier)));
  }
  return KF_OK;
}

/* The worst state of each triangle's edges. */
static kf_status judge_triangles(const kf_web *web, const kf_crowd *crowd, uint8_t **result,
                                 kf_error *error) {
  const kf_triangle *triangles = web->triangles.items;
  const int32_t count = (int32_t)web->triangles.count;
  uint8_t *of_edge, *worst;
  KF_TRY(KF_FROM_POOL(crowd->scratch, of_edge, 3 * count, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, worst, count, error));
#pragma omp parallel if (count > KF_WORTH_THREADS / 8)
  {
#pragma omp for schedule(dynamic, 1024)
    for (int32_t edge = 0; edge < 3 * count; edge++) {
      const int32_t twin = kf_twin_of(triangles, edge);
      const bool twin_judges = twin > edge && triangles[twin / 3].corners[0] != KF_NO_LINK &&
                               kf_twin_of(triangles, twin) == edge;
      of_edge[edge] = triangles[edge / 3].corners[0] == KF_NO_LINK ? KF_TORN
                      : twin_judges
                          ? UINT8_MAX
                          : kf_judge_edge(crowd, kf_slot_of(crowd, kf_start_of(triangles, edge)),
                                          kf_slot_of(crowd, kf_end_of(triangles, edge)));
    }
#pragma omp for
    for (int32_t t = 0; t < count; t++) {
      worst[t] = KF_WHOLE;
      for (int32_t edge = 3 * t; edge < 3 * t + 3; edge++) {
        const uint8_t state =
            of_edge[of_edge[edge] == UINT8_MAX ? kf_twin_of(triangles, edge) : edge];
        worst[t] = state > worst[t] ? state : worst[t];
      }
    }
  }
  *result = worst;
  return KF_OK;
}

/* Every corner is alive by now. */
typedef struct {
  const kf_crowd *crowd;
  kf_triangle *triangles;
  const kf_origin *origins;
  int32_t edge_count;
  kf_point *normals;       /* by slot */
  int32_t *before, *after; /* by slot: its neighbours along the rim */
} sheet;

static int32_t slot_at(const sheet *at, int32_t edge) {
  return at->crowd->slot_of[kf_start_of(at->triangles, edge)];
}

static kf_point place_at(const sheet *at, int32_t edge) {
  return at->crowd->slots[slot_at(at, edge)].position;
}

static bool is_in_one_lap(const sheet *at, int32_t edge) {
  const uint32_t *laps = at->crowd->laps;
  return !laps || (laps[slot_at(at, edge)] == laps[slot_at(at, kf_edge_after(edge))] &&
                   laps[slot_at(at, edge)] == laps[slot_at(at, kf_edge_before(edge))]);
}

/* Shear makes slivers. Flipping undoes that wherever the surface stays as it is. */
static bool should_flip(const sheet *at, int32_t edge, int32_t twin) {
  const kf_point a = place_at(at, edge), b = place_at(at, twin);
  const kf_point c = place_at(at, kf_edge_before(edge)), d = place_at(at, kf_edge_before(twin));
  const kf_point old = kf_minus(b, a), other = kf_minus(d, c), normal = kf_cross(other, old);
  if (!(kf_dot(other, other) < WORTH_FLIPPING * WORTH_FLIPPING * kf_dot(old, old)))
    return false;
  const kf_point gap = kf_minus(c, a);
  const double squared = kf_dot(normal, normal), apart = kf_dot(gap, normal);
  const double on_old = kf_dot(kf_cross(other, gap), normal) / squared;
  const double on_other = kf_dot(kf_cross(old, gap), normal) / squared;
  return apart * apart < at->crowd->tolerance * at->crowd->tolerance * squared && on_old > 0.05 &&
         on_old < 0.95 && on_other > 0.05 && on_other < 0.95 && is_in_one_lap(at, edge) &&
         is_in_one_lap(at, twin) &&
         kf_judge_edge(at->crowd, slot_at(at, kf_edge_before(edge)),
                       slot_at(at, kf_edge_before(twin))) == KF_WHOLE;
}

/* The rim that the seed curve drew, as opposed to tears: its ends' streaklines, and the first row.
 */
static bool is_on_rim(const sheet *at, int32_t edge) {
  const kf_origin *start = &at->origins[kf_start_of(at->triangles, edge)];
  const kf_origin *end = &at->origins[kf_end_of(at->triangles, edge)];
  return kf_twin_of(at->triangles, edge) == KF_NO_LINK &&
         (start->coordinate == end->coordinate || start->birth == end->birth);
}

/* With Max's weights (1999), which are exact on a sphere. */
static void find_normals(const sheet *at) {
  for (int32_t edge = 0; edge < at->edge_count; edge++) {
    const int32_t slot = slot_at(at, edge), next = slot_at(at, kf_edge_after(edge));
    if (!is_in_one_lap(at, edge))
      continue;
    const kf_point a = kf_minus(place_at(at, kf_edge_after(edge)), place_at(at, edge));
    const kf_point b = kf_minus(place_at(at, kf_edge_before(edge)), place_at(at, edge));
    const double floor = at->crowd->tolerance * at->crowd->tolerance;
    at->normals[slot] = kf_along(at->normals[slot], kf_cross(a, b),
                                 1 / ((kf_dot(a, a) + floor) * (kf_dot(b, b) + floor)));
    if (is_on_rim(at, edge)) {
      at->after[slot] = next;
      at->before[next] = slot;
    }
  }
}

static bool is_rim_straight_on(const sheet *at, int32_t beyond, int32_t near, int32_t far) {
  const kf_particle *slots = at->crowd->slots;
  const kf_origin *a = &at->origins[slots[beyond].id], *b = &at->origins[slots[near].id];
  return (a->birth == b->birth) == (b->birth == at->origins[slots[far].id].birth);
}

static kf_point bulge_of(const sheet *at, int32_t edge) {
  const int32_t from = slot_at(at, edge), to = slot_at(at, kf_edge_after(edge));
  if (is_on_rim(at, edge)) {
    int32_t around[4] = {at->before[from], from, to, at->after[to]};
    for (int end = 0; end < 2; end++)
      if (around[3 * end] != KF_NO_SLOT &&
          !is_rim_straight_on(at, around[3 * end], around[1 + end], around[2 - end]))
        around[3 * end] = KF_NO_SLOT;
    return kf_bulge_of_curve(at->crowd, around);
  }
  /* The middle of the cubic that is tangent to the surface at both ends. */
  const kf_point chord = kf_minus(at->crowd->slots[to].position, at->crowd->slots[from].position);
  kf_point bulge = kf_xyz(0, 0, 0);
  for (int end = 0; end < 2; end++) {
    const kf_point normal = at->normals[end ? to : from];
    const double squared = kf_dot(normal, normal), rise = kf_dot(chord, normal);
    if (4 * rise * rise < squared * kf_dot(chord, chord))
      bulge = kf_along(bulge, normal, (end ? rise : -rise) / (8 * squared));
  }
  return bulge;
}

static kf_status tear(kf_web *web, const kf_crowd *crowd, kf_error *error) {
  uint8_t *states;
  int32_t *places;
  KF_TRY(judge_triangles(web, crowd, &states, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, places, web->triangles.count, error));
  kf_triangle *triangles = web->triangles.items;
  for (int64_t t = 0; t < web->triangles.count; t++)
    if (states[t] == KF_TORN)
      triangles[t].corners[0] = KF_NO_LINK;
  kf_sweep_triangles(&web->triangles, places);
  return KF_OK;
}

static kf_status mend(kf_web *web, const kf_crowd *crowd, kf_row newest, kf_split **splits,
                      int32_t *count, kf_error *error) {
  KF_TRY(tear(web, crowd, error));
  sheet at = {crowd, web->triangles.items, web->origins.items,
              .edge_count = 3 * (int32_t)web->triangles.count};
  KF_TRY(KF_FROM_POOL(crowd->scratch, at.normals, crowd->count, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, at.before, 2 * (int64_t)crowd->count, error));
  KF_TRY(KF_FROM_POOL(crowd->scratch, *splits, at.edge_count, error));
  at.after = at.before + crowd->count;
  memset(at.normals, 0, sizeof *at.normals * (size_t)crowd->count);
  memset(at.before, 0xff, 2 * sizeof *at.before * (size_t)crowd->count);
  for (int32_t edge = 0; edge < at.edge_count; edge++)
    if (kf_twin_of(at.triangles, edge) > edge &&
        should_flip(&at, edge, kf_twin_of(at.triangles, edge)))
      kf_flip_edge(at.triangles, edge);
  find_normals(&at);
  *count = 0;
#pragma omp parallel for if (at.edge_count > KF_WORTH_THREADS / 4)
  for (int32_t edge = 0; edge < at.edge_count; edge++) {
    /* The next strip is joined to the newest row as it was released. */
    if (kf_twin_of(at.triangles, edge) > edge || !is_in_one_lap(&at, edge) ||
        (is_in_row(newest, kf_start_of(at.triangles, edge)) &&
         is_in_row(newest, kf_end_of(at.triangles, edge))))
      continue;
    kf_split split = kf_plan_split(
        crowd, slot_at(&at, edge), slot_at(&at, kf_edge_after(edge)), bulge_of(&at, edge),
        kf_larger(SHORTEST_EDGE_IN_SPACINGS * crowd->spacing, 4 * crowd->tolerance));
    split.edge = edge;
    kf_offer_split(&split, *splits, count);
  }
  return KF_OK;
}

static kf_status split(kf_web *web, const kf_crowd *crowd, const kf_split *splits, int32_t count,
                       int32_t first, kf_error *error) {
  const int64_t known = web->triangles.count, room = known + 2 * (int64_t)count;
  int32_t *middles;
  KF_TRY(KF_FROM_POOL(crowd->scratch, middles, 3 * room, error));
  KF_TRY(kf_list_resize(&web->triangles, room, error));
  web->triangles.count = known;
  memset(middles, 0xff, 3 * sizeof *middles * (size_t)room);
  for (int32_t s = 0; s < count; s++) {
    const int32_t twin = kf_twin_of(web->triangles.items, splits[s].edge);
    middles[splits[s].edge] = middles[twin == KF_NO_LINK ? splits[s].edge : twin] = first + s;
  }
  kf_split_edges(&web->triangles, middles);
  return KF_OK;
}

static kf_status draw(const kf_web *web, const kf_crowd *crowd, const int32_t *row_of,
                      kf_frame *frame, kf_error *error) {
  const kf_triangle *triangles = web->triangles.items;
  kf_cell_table *cells = &frame->cells;
  uint8_t *states;
  KF_TRY(judge_triangles(web, crowd, &states, error));
  KF_TRY(KF_NEW(cells->offsets, web->triangles.count + 1, error));
  KF_TRY(KF_NEW(cells->rows, 3 * web->triangles.count, error));
  cells->offsets[0] = 0;
  for (int64_t t = 0; t < web->triangles.count; t++) {
    if (states[t] != KF_WHOLE)
      continue;
    for (int corner = 0; corner < 3; corner++)
      cells->rows[3 * cells->count + corner] = row_of[crowd->slot_of[triangles[t].corners[corner]]];
    cells->count++;
    cells->offsets[cells->count] = 3 * (int32_t)cells->count;
  }
  return KF_OK;
}

const kf_pattern kf_streak_surface = {join_row, mend, split, draw};
