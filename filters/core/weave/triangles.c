#include "weave/triangles.h"

void kf_pair_edges(kf_triangle *triangles, int32_t edge, int32_t twin) {
  triangles[edge / 3].twins[edge % 3] = twin;
  if (twin != KF_NO_LINK)
    triangles[twin / 3].twins[twin % 3] = edge;
}

static void set_start(kf_triangle *triangles, int32_t edge, int32_t id) {
  triangles[edge / 3].corners[edge % 3] = id;
}

/* In each triangle the edge's end moves to the other's apex. The edge then stands for an outer one,
   and the edge after it is the new diagonal. */
void kf_flip_edge(kf_triangle *triangles, int32_t edge) {
  const int32_t sides[2] = {edge, kf_twin_of(triangles, edge)};
  int32_t apexes[2], outer[2];
  for (int i = 0; i < 2; i++) {
    apexes[i] = kf_start_of(triangles, kf_edge_before(sides[i]));
    outer[i] = kf_twin_of(triangles, kf_edge_after(sides[i]));
  }
  for (int i = 0; i < 2; i++) {
    set_start(triangles, kf_edge_after(sides[i]), apexes[!i]);
    kf_pair_edges(triangles, sides[i], outer[!i]);
  }
  kf_pair_edges(triangles, kf_edge_after(sides[0]), kf_edge_after(sides[1]));
}

/* The edge keeps its first half. Returns the second, which is in a new triangle. */
static int32_t halve(kf_list *list, int32_t *middles, int32_t edge) {
  kf_triangle *triangles = list->items;
  const int32_t after = kf_edge_after(edge), added = 3 * (int32_t)list->count++;
  triangles[added / 3] =
      (kf_triangle){{middles[edge], kf_start_of(triangles, after), kf_end_of(triangles, after)},
                    {KF_NO_LINK, KF_NO_LINK, KF_NO_LINK}};
  set_start(triangles, after, middles[edge]);
  kf_pair_edges(triangles, added + 1, kf_twin_of(triangles, after));
  kf_pair_edges(triangles, added + 2, after);
  middles[added + 1] = middles[after];
  middles[added] = middles[added + 2] = middles[edge] = middles[after] = KF_NO_LINK;
  return added;
}

void kf_split_edges(kf_list *list, int32_t *middles) {
  kf_triangle *triangles = list->items;
  for (int32_t edge = 0; edge < 3 * list->count; edge++) {
    if (middles[edge] == KF_NO_LINK)
      continue;
    const int32_t twin = kf_twin_of(triangles, edge), rest = halve(list, middles, edge);
    if (twin == KF_NO_LINK)
      continue;
    kf_pair_edges(triangles, edge, halve(list, middles, twin));
    kf_pair_edges(triangles, rest, twin);
  }
}

void kf_sweep_triangles(kf_list *list, int32_t *places) {
  kf_triangle *triangles = list->items;
  int32_t kept = 0;
  for (int32_t t = 0; t < list->count; t++)
    places[t] = triangles[t].corners[0] == KF_NO_LINK ? KF_NO_LINK : kept++;
  for (int32_t t = 0; kept < list->count && t < list->count; t++) {
    if (places[t] == KF_NO_LINK)
      continue;
    for (int32_t *twin = triangles[t].twins; twin < triangles[t].twins + 3; twin++)
      *twin = *twin == KF_NO_LINK || places[*twin / 3] == KF_NO_LINK
                  ? KF_NO_LINK
                  : 3 * places[*twin / 3] + *twin % 3;
    triangles[places[t]] = triangles[t];
  }
  list->count = kept;
}
