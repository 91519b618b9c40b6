/* Judges the cells that a moving vertex would change. */
#include "decimate/patch.h"

/* Of the least quality, squared: no cell that changes may be flatter, whatever it replaces. */
static constexpr double FLATTEST_SHARE = 0.01;

static inline kf_base base_of(const kf_patch *patch, const kf_spoke *spoke) {
  const kf_point a = patch->offsets[spoke->rim[0]], b = patch->offsets[spoke->rim[1]],
                 c = patch->offsets[spoke->rim[2]];
  const kf_point normal = kf_cross(kf_minus(b, a), kf_minus(c, a)), sum = kf_plus(kf_plus(a, b), c);
  return (kf_base){normal, sum, kf_dot(normal, a),
                   4 * (kf_square(a) + kf_square(b) + kf_square(c)) - kf_square(sum)};
}

static inline double quality_with(const kf_base *base, kf_point apex) {
  return kf_squared_quality(base->offset - kf_dot(base->normal, apex),
                            base->squares - 2 * kf_dot(base->sum, apex) + 3 * kf_square(apex));
}

static inline void count_sliver(kf_slivers *slivers, double quality, double least) {
  slivers->count += quality < least;
  slivers->worst = kf_smaller(quality, slivers->worst);
}

bool kf_weigh_near_cells(kf_patch *patch, int slot, double least) {
  kf_shapes shapes = {least, {0, least}, {0, least}};
  const kf_star *star = &patch->near;
  for (int i = 0; !patch->knows_bases && i < star->count; i++) {
    patch->bases[i] = base_of(patch, &star->spokes[i]);
    patch->qualities[i] = kf_squared_quality(patch->bases[i].offset, patch->bases[i].squares);
  }
  patch->knows_bases = true;
  int count = 0;
  for (int i = 0; i < star->count; i++) {
    const bool stays = !kf_has_slot(&star->spokes[i], slot);
    const double quality = kf_larger(quality_with(&patch->bases[i], patch->apex), 2.0 * !stays - 1);
    if (!(quality >= FLATTEST_SHARE * shapes.least))
      return false;
    count_sliver(&shapes.before, patch->qualities[i], shapes.least);
    count_sliver(&shapes.after, quality, shapes.least);
    patch->kept[count] = star->spokes[i];
    count += stays;
  }
  patch->kept_count = count;
  patch->shapes = shapes;
  return true;
}

bool kf_weigh_far_cells(kf_patch *patch) {
  kf_shapes shapes = patch->shapes;
  const kf_star *star = &patch->far;
  for (int i = 0; i < star->count; i++) {
    if (kf_has_slot(&star->spokes[i], patch->near.slot))
      continue;
    const kf_base base = base_of(patch, &star->spokes[i]);
    const double quality = quality_with(&base, patch->apex);
    if (!(quality >= FLATTEST_SHARE * shapes.least))
      return false;
    count_sliver(&shapes.before, quality_with(&base, patch->offsets[star->slot]), shapes.least);
    count_sliver(&shapes.after, quality, shapes.least);
    patch->kept[patch->kept_count++] = star->spokes[i];
  }
  patch->shapes = shapes;
  return true;
}

kf_point kf_step_past_sliver(const kf_patch *patch) {
  int worst = 0;
  double lowest = INFINITY;
  for (int i = 0; i < patch->near.count; i++) {
    const double quality = quality_with(&patch->bases[i], patch->apex);
    if (quality < patch->qualities[i] && quality < lowest) {
      lowest = quality;
      worst = i;
    }
  }
  /* The gradient of log(volume) - 1.5 log(squared edges), which is that of the quality. */
  const kf_base *base = &patch->bases[worst];
  const kf_point rise =
      kf_along(kf_times(base->normal, -1), base->sum, 3 * base->offset / base->squares);
  const double loss = -kf_dot(rise, patch->apex) / kf_square(rise);
  const double spare =
      patch->qualities[worst] > 4 * patch->fabric->holdings[patch->near.vertex].least_quality ? 0.5
                                                                                              : 1.1;
  return loss > 0 ? kf_along(patch->apex, rise, spare * loss) : kf_times(patch->apex, 0.5);
}
