#include "pieces/choice.h"

#include "mesh/bounds.h"
#include "mesh/cells.h"
#include "mesh/split.h"

/* How near a home a cell must be, in its own sizes. Adaptive steps hardly ever reach further. */
static const double HALO = 4;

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

kf_status kf_choose_cells(kf_choice *choice, const kf_block *block, kf_array points,
                          kf_selection *selections, kf_error *error) {
  const kf_territory *territory = choice->territory;
  const int image_count = 1 + 2 * choice->period_count;
  kf_placement maps[2 * KF_MAX_PERIODS];
  for (int i = 0; i + 1 < image_count; i++)
    maps[i] = kf_placement_at(&choice->periods[i / 2], i % 2 ? -1 : 1);
  for (int32_t cell = 0; cell < block->cell_count; cell++) {
    if (kf_dimension_of_type(kf_type_of_cell(block, cell)) != choice->dimension)
      continue;
    kf_extent images[1 + 2 * KF_MAX_PERIODS];
    KF_TRY(kf_extent_of_cell(block, points, cell, images, error));
    for (int i = 1; i < image_count; i++)
      images[i] = image_of(images, &maps[i - 1]);
    const double reach = choice->margin + HALO * kf_longest_side(images);
    for (int rank = 0; rank < territory->team.size; rank++) {
      bool is_needed = choice->gives_first_to_all || territory->sharing == KF_BY_PARTICLES ||
                       (territory->sharing == KF_ON_FIRST_RANK && rank == 0);
      for (int i = 0; territory->sharing == KF_BY_SPACE && i < image_count; i++)
        is_needed |= kf_gap_between(&images[i], &territory->homes[rank]) <= reach;
      if (is_needed)
        KF_TRY(kf_list_append(&selections[rank].cells, &cell, 1, error));
    }
    choice->gives_first_to_all = false;
  }
  return KF_OK;
}
