#include "pieces/choice.h"

#include "mesh/bounds.h"
#include "mesh/cells.h"
#include "mesh/split.h"

/* How near a home a cell must be, in its own sizes. A step that reaches further is halved. It must
   be over 2, by which the gates tell where a mesh was cut off, and cells that move may swell. */
static constexpr double STILL_HALO = 2.5;
static constexpr double MOVING_HALO = 4;

/* Cells that follow each other lie together as a rule, so a run is near few of the homes. */
enum { RUN = 256 };

typedef struct {
  int count;
  int32_t cells[RUN];
  kf_extent extents[RUN], whole;
  double reaches[RUN], longest_reach;
} cell_run;

kf_status kf_extent_of_cell(const kf_block *block, kf_array points, int64_t cell, kf_extent *extent,
                            kf_error *error) {
  const kf_cell_points own = kf_points_of_cell(block, cell);
  if (own.count < 1)
    return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_SIZE_MESSAGE, (long long)cell,
                   kf_type_of_cell(block, cell));
  kf_extent around = kf_empty_extent();
  for (int64_t p = 0; p < own.count; p++) {
    const int64_t point = kf_point_of_cell(block, &own, p);
    if (point < 0 || point >= points.tuples)
      return KF_FAIL(error, KF_BAD_INPUT, KF_WRONG_ID_MESSAGE, (long long)cell,
                     (long long)points.tuples - 1);
    around = kf_extent_with(around, kf_vector_at(points, point));
  }
  *extent = around;
  return KF_OK;
}

static kf_extent image_of(const kf_extent *extent, const kf_placement *map) {
  kf_extent image = kf_empty_extent();
  for (int corner = 0; corner < 8; corner++)
    image =
        kf_extent_with(image, kf_place(map, kf_xyz((corner & 1 ? extent->high : extent->low).x,
                                                   (corner & 2 ? extent->high : extent->low).y,
                                                   (corner & 4 ? extent->high : extent->low).z)));
  return image;
}

static kf_status measure_run(const kf_choice *choice, const kf_block *block, kf_array points,
                             int64_t first, cell_run *run, kf_error *error) {
  const double halo = choice->margin > 0 ? MOVING_HALO : STILL_HALO;
  run->count = 0;
  run->whole = kf_empty_extent();
  run->longest_reach = 0;
  for (int64_t cell = first; cell < first + RUN && cell < block->cell_count; cell++) {
    if (kf_dimension_of_type(kf_type_of_cell(block, cell)) != choice->dimension)
      continue;
    kf_extent *extent = &run->extents[run->count];
    KF_TRY(kf_extent_of_cell(block, points, cell, extent, error));
    const double reach = choice->margin + halo * kf_longest_side(extent);
    run->whole = kf_extent_with(kf_extent_with(run->whole, extent->low), extent->high);
    run->longest_reach = kf_larger(reach, run->longest_reach);
    run->reaches[run->count] = reach;
    run->cells[run->count++] = (int32_t)cell;
  }
  return KF_OK;
}

/* `maps` go one period forward and back. */
KF_INLINE bool is_needed(const kf_choice *choice, const kf_placement *maps, const kf_extent *extent,
                         double reach, int rank) {
  const kf_territory *territory = choice->territory;
  if (territory->sharing != KF_BY_SPACE)
    return territory->sharing == KF_BY_PARTICLES || rank == 0;
  bool is_near = kf_gap_between(extent, &territory->homes[rank]) <= reach;
  for (int i = 0; i < 2 * choice->period_count && !is_near; i++) {
    const kf_extent image = image_of(extent, &maps[i]);
    is_near = kf_gap_between(&image, &territory->homes[rank]) <= reach;
  }
  return is_near;
}

kf_status kf_choose_cells(kf_choice *choice, const kf_block *block, kf_array points,
                          kf_selection *selections, kf_error *error) {
  kf_placement maps[2 * KF_MAX_PERIODS];
  for (int i = 0; i < 2 * choice->period_count; i++)
    maps[i] = kf_placement_at(&choice->periods[i / 2], i % 2 ? -1 : 1);
  cell_run run;
  for (int64_t first = 0; first < block->cell_count; first += RUN) {
    KF_TRY(measure_run(choice, block, points, first, &run, error));
    if (run.count == 0)
      continue;
    for (int rank = 0; rank < choice->territory->team.size; rank++) {
      if (!choice->gives_first_to_all &&
          !is_needed(choice, maps, &run.whole, run.longest_reach, rank))
        continue;
      int32_t chosen[RUN];
      int count = 0;
      for (int i = 0; i < run.count; i++) {
        chosen[count] = run.cells[i];
        count += (i == 0 && choice->gives_first_to_all) ||
                 is_needed(choice, maps, &run.extents[i], run.reaches[i], rank);
      }
      KF_TRY(kf_list_append(&selections[rank].cells, chosen, count, error));
    }
    choice->gives_first_to_all = false;
  }
  return KF_OK;
}
