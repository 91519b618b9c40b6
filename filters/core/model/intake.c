#include "model/intake.h"

#include "base/memory.h"
#include "device/cpu_spline.h"

#include <stdlib.h>

static kf_status start_moving(kf_intake *intake, const kf_slab *slab, kf_error *error) {
  const size_t bytes = kf_slab_bytes(slab, slab->tuples);
  if (!intake->steps) {
    KF_TRY(KF_NEW(intake->ranges, slab->components + 1, error));
    KF_TRY(KF_NEW(intake->steps, (int64_t)bytes * intake->room, error));
  }
  for (int step = 0; step < intake->count; step++)
    memcpy(intake->steps + bytes * (size_t)step, intake->origin, bytes);
  intake->has_moved = true;
  return KF_OK;
}

/* Copies runs, since most tuples survive. */
static void take_survivors(const kf_slab *slab, const char *values, const int32_t *tuples,
                           const char *latest, char *to) {
  const size_t size = kf_slab_bytes(slab, 1);
  for (int first = 0, end; first < slab->tuples; first = end) {
    const int32_t start = tuples[first];
    for (end = first + 1; end < slab->tuples; end++)
      if (tuples[end] != (start < 0 ? -1 : start + end - first))
        break;
    memmove(to + size * (size_t)first,
            start < 0 ? latest + size * (size_t)first : values + size * (size_t)start,
            size * (size_t)(end - first));
  }
}

/* Fills the components' ranges, and returns the most that the change and the lengths can be. */
static kf_to_beat fold_box(const kf_lane_box *box, int components, double ranges[][2]) {
  kf_to_beat most = {0, {0, 0}};
  for (int c = 0; c < components; c++) {
    double low = INFINITY, high = -INFINITY, furthest = 0;
    for (int lane = c; lane < KF_BOX_LANES; lane += components) {
      low = kf_smaller(box->lowest[lane], low);
      high = kf_larger(box->highest[lane], high);
      furthest = kf_larger(box->furthest[lane], furthest);
    }
    ranges[c][0] = low;
    ranges[c][1] = high;
    most.change = hypot(furthest, most.change);
    most.lengths[0] += pow(kf_clamp(0, low, high), 2);
    most.lengths[1] += pow(kf_larger(-low, high), 2);
  }
  ranges[components][1] = -(ranges[components][0] = INFINITY);
  return most;
}

/* Lengths cost several times as much as the copy, so they are found only if the box allows a
 * record. */
static void copy_and_survey(kf_intake *intake, const kf_slab *slab, const void *from, void *step,
                            kf_to_beat records) {
  const kf_model_loops *loops = kf_widest_model_loops();
  const int count = slab->tuples * slab->components;
  kf_lane_box box;
  loops->copy_and_box(&(kf_scaling){slab->is_double, count, intake->origin, 1}, from, step, &box);
  const bool is_boxed = KF_BOX_LANES % slab->components == 0;
  const kf_to_beat most = is_boxed ? fold_box(&box, slab->components, intake->ranges) : records;
  const kf_comparison change = {
      {slab->is_double, count, .values = {intake->origin}}, step, slab->components, true};
  kf_deviation found = {};
  if (!is_boxed || most.change > records.change)
    kf_widest_spline_loops()->compare(&change, (kf_range){0, slab->tuples}, &found);
  intake->change = sqrt(found.worst);
  if (!is_boxed || most.lengths[0] < records.lengths[0] || most.lengths[1] > records.lengths[1])
    loops->find_ranges(step, slab->is_double, slab->tuples, slab->components, intake->ranges);
}

kf_status kf_take_step(kf_intake *intake, const kf_slab *slab, const void *values,
                       const int32_t *tuples, kf_to_beat records, kf_error *error) {
  const size_t bytes = kf_slab_bytes(slab, slab->tuples);
  const void *latest = intake->latest ? intake->latest : intake->origin;
  const bool has_gaps = values && tuples;
  const void *whole =
      values && !tuples ? (const char *)values + kf_slab_bytes(slab, slab->first) : latest;
  if (!intake->has_moved && !has_gaps && memcmp(whole, intake->origin, bytes) == 0) {
    intake->latest = nullptr;
    intake->count++;
    return KF_OK;
  }
  if (!intake->has_moved)
    KF_TRY(start_moving(intake, slab, error));
  char *step = intake->steps + bytes * (size_t)intake->count++;
  if (has_gaps)
    take_survivors(slab, values, tuples + slab->first, latest, step);
  intake->latest = step;
  copy_and_survey(intake, slab, has_gaps ? step : whole, step, records);
  return KF_OK;
}

kf_status kf_empty_intake(kf_intake *intake, const kf_slab *slab, kf_slab_steps *steps,
                          void **ordered, kf_error *error) {
  const size_t bytes = kf_slab_bytes(slab, slab->tuples);
  *steps = (kf_slab_steps){intake->steps, intake->count};
  if (intake->has_moved && slab->order) {
    if (!(steps->values = *ordered = kf_allocate(intake->count, bytes, error)))
      return KF_OUT_OF_MEMORY;
    for (size_t step = 0; step < (size_t)intake->count; step++)
      kf_order_tuples(slab, intake->steps + bytes * step, (char *)*ordered + bytes * step);
  }
  intake->count = 0;
  intake->has_moved = false;
  return KF_OK;
}

void kf_intake_clear(kf_intake *intake) {
  free(intake->steps);
  free(intake->ranges);
  *intake = (kf_intake){};
}
