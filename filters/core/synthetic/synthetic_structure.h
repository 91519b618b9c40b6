/* The two kinds of structural analysis in Xu et al. 2014, at any size, on hexahedra. */
#ifndef KF_SYNTHETIC_STRUCTURE_H
#define KF_SYNTHETIC_STRUCTURE_H

#include "base/status.h"

#include <stdint.h>

typedef enum { KF_BRIDGE, KF_TOWER } kf_structure_case;

typedef struct kf_synthetic_structure {
  kf_structure_case structure_case;
  int point_count; /* it gets about this many */
  int step_count;
  int piece, piece_count; /* pieces are whole parts; with none, it has all */
} kf_synthetic_structure;

kf_status kf_check_synthetic_structure(const kf_synthetic_structure *structure, kf_error *error);

double kf_structure_time(const kf_synthetic_structure *structure, int step);
int64_t kf_structure_point_count(const kf_synthetic_structure *structure);

/* Returns how many cells there are at the step, and with null arrays does only that. Cells are only
   ever deleted, so two steps with as many have the same. */
int64_t kf_structure_cells(const kf_synthetic_structure *structure, int step, int32_t *hexahedra,
                           int32_t *parts);

void kf_structure_points(const kf_synthetic_structure *structure, int step, float *coordinates,
                         float *displacements, float *stresses);

#endif
