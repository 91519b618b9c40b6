/* Which of a block's cells each rank needs. */
#ifndef KF_PIECES_CHOICE_H
#define KF_PIECES_CHOICE_H

#include "kernels/leg.h"
#include "pieces/parcel.h"
#include "pieces/territory.h"

typedef struct {
  const kf_territory *territory;
  const kf_twist *periods;
  int period_count;
  int dimension; /* of the cells that count */
  double margin;
  bool gives_first_to_all; /* so that no rank is without a mesh; it is cleared once that is done */
} kf_choice;

/* Fails if a cell is corrupt. */
kf_status kf_extent_of_cell(const kf_block *block, kf_array points, int64_t cell, kf_extent *extent,
                            kf_error *error);

/* Appends to the cells of the selections, which are by rank. `points` stands in for the block's. */
kf_status kf_choose_cells(kf_choice *choice, const kf_block *block, kf_array points,
                          kf_selection *selections, kf_error *error);

#endif
