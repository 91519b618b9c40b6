#include "pieces/drift.h"

#include "base/memory.h"
#include "mesh/bounds.h"
#include "mesh/directory.h"

#include <stdlib.h>

/* In displacements: a point may swing out between two steps, and the margin at least doubles. */
static constexpr double NEEDED_MARGIN = 2.5;
static constexpr double GRANTED_MARGIN = 5;

static kf_status take_reference(const kf_input *input, kf_drift *drift, kf_error *error) {
  int64_t count = 0;
  for (int b = 0; b < input->block_count; b++)
    count += input->blocks[b].points.tuples;
  KF_TRY(KF_NEW(drift->reference, count, error));
  kf_directory directory;
  kf_directory_init(&directory, input);
  for (int64_t point = 0; point < count; point++)
    drift->reference[point] = kf_input_point(&directory, point);
  return KF_OK;
}

kf_status kf_follow_drift(kf_list *known, const kf_team *team, const kf_input *input,
                          kf_drift present, const kf_drift **result, bool *has_widened,
                          kf_error *error) {
  int64_t index = 0;
  while (index < known->count && ((kf_drift *)known->items)[index].cells != present.cells)
    index++;
  if (index == known->count)
    KF_TRY(kf_list_append(known, &present, 1, error));
  kf_drift *drift = kf_item(known, index);
  *result = drift;
  *has_widened = !drift->reference && drift->points != present.points;
  if (*has_widened)
    KF_TRY(take_reference(input, drift, error));
  if (!drift->reference)
    return KF_OK;
  double furthest = 0;
  const kf_point *reference = drift->reference;
  for (int b = 0; b < input->block_count; b++)
    for (int64_t point = 0; point < input->blocks[b].points.tuples; point++)
      furthest = kf_larger(kf_distance(kf_vector_at(input->blocks[b].points, point), *reference++),
                           furthest);
  KF_TRY(kf_combine(team, KF_LARGEST, &furthest, 1, error));
  if (NEEDED_MARGIN * furthest > drift->margin) {
    drift->margin = GRANTED_MARGIN * furthest;
    *has_widened = true;
  }
  return KF_OK;
}

void kf_forget_drifts(kf_list *known) {
  for (int64_t i = 0; i < known->count; i++)
    free(((kf_drift *)known->items)[i].reference);
  kf_list_free(known);
}
