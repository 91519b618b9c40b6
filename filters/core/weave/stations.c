#include "weave/stations.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
  MOST_FILLED_IN = 1 << 16
}; /* on one segment; it must reach far out of the mesh to want more */

static kf_status follow_curves(const kf_point *seeds, int32_t seed_count,
                               const kf_seed_curves *curves, kf_station *stations,
                               kf_error *error) {
  double coordinate = 0;
  for (int32_t curve = 0; curve < curves->count; curve++) {
    for (int32_t i = curves->offsets[curve]; i < curves->offsets[curve + 1]; i++) {
      const int32_t seed = curves->seeds[i];
      if (seed < 0 || seed >= seed_count || !kf_is_finite(seeds[seed]))
        return KF_FAIL(error, KF_BAD_INPUT, "Point %d of the seed curve is missing or not finite.",
                       seed);
      if (i > curves->offsets[curve])
        coordinate += kf_distance(seeds[seed], stations[i - 1].position);
      stations[i] =
          (kf_station){seeds[seed], coordinate, seed, i, i + 1 == curves->offsets[curve + 1]};
    }
  }
  return coordinate > 0 ? KF_OK
                        : KF_FAIL(error, KF_BAD_INPUT,
                                  "Timelines and streak surfaces need a curve of seeds: use the "
                                  "Line emitter, or a SeedSource with lines.");
}

kf_status kf_list_stations(const kf_seed *seeds, int32_t seed_count, const kf_seed_curves *curves,
                           kf_list *stations, kf_error *error) {
  const int32_t count = !curves             ? seed_count
                        : curves->count > 0 ? curves->offsets[curves->count]
                                            : 0;
  KF_TRY(kf_list_resize(stations, count, error));
  kf_station *list = stations->items;
  if (!curves) {
    for (int32_t i = 0; i < count; i++)
      list[i] = (kf_station){seeds[i].position, 0, seeds[i].index, seeds[i].index, true};
    return KF_OK;
  }
  kf_point *by_index;
  KF_TRY(KF_NEW(by_index, seed_count, error));
  for (int32_t i = 0; i < seed_count; i++)
    by_index[seeds[i].index] = seeds[i].position;
  const kf_status status = follow_curves(by_index, seed_count, curves, list, error);
  free(by_index);
  return status;
}

static int pieces_after(const kf_station *station, double spacing) {
  return station->ends_curve
             ? 1
             : (int)kf_clamp(ceil((station[1].coordinate - station->coordinate) / spacing), 1,
                             MOST_FILLED_IN);
}

kf_status kf_fill_in_stations(kf_list *stations, double spacing, kf_error *error) {
  const kf_station *given = stations->items;
  int64_t count = 0;
  for (int64_t i = 0; i < stations->count; i++)
    count += pieces_after(&given[i], spacing);
  if (count == stations->count)
    return KF_OK;
  if (count > INT32_MAX / 64)
    return KF_FAIL(error, KF_BAD_INPUT, "The seed curve is too long for this Spacing.");
  kf_list filled = KF_LIST_OF(kf_station);
  KF_TRY(kf_list_resize(&filled, count, error));
  kf_station *list = filled.items;
  int32_t rank = 0;
  for (const kf_station *at = given; at < given + stations->count; at++) {
    const int pieces = pieces_after(at, spacing);
    const kf_station *next = at + !at->ends_curve;
    for (int piece = 0; piece < pieces; piece++, rank++) {
      const double share = (double)piece / pieces;
      list[rank] = (kf_station){kf_between(at->position, next->position, share),
                                at->coordinate + (next->coordinate - at->coordinate) * share,
                                (share > 0.5 ? next : at)->seed, rank, at->ends_curve};
    }
  }
  kf_list_free(stations);
  *stations = filled;
  return KF_OK;
}
