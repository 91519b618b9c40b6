/* Removes tetrahedra by collapsing edges where the fields allow it, after section 4 of Bußler et
   al., "Interactive Particle Tracing in Time-Varying Tetrahedral Grids" (EGPGV 2011).

   Create a decimator from the mesh, show it the fields of one step or of many, and finish it. The
   coarse mesh then carries any array of any step over. Arrays count through all blocks. No result
   depends on the number of threads. */
#ifndef KF_DECIMATE_DECIMATE_H
#define KF_DECIMATE_DECIMATE_H

#include "base/progress.h"
#include "decimate/coarse.h"
#include "mesh/input.h"

enum { KF_MAX_DECIMATED_TETS = 1 << 28, KF_UNTOUCHED_WEIGHT = 1000 };

typedef struct {
  double target_reduction; /* the share of the tetrahedra to remove */
  /* At any original point and step, as a share of the field's range. 0 is off. */
  double maximum_error;
  double boundary_tolerance; /* the share of each material's volume that its border may sweep */
  double feature_angle;      /* in degrees: sharper edges and corners stay */
  double minimum_quality;    /* under which a cell is a sliver; a regular one has 1 */
  bool fits_input;           /* inner points get the places and values that meet the input's best */
  bool is_piece;             /* of a larger mesh, whose other pieces are decimated elsewhere */
  bool has_foreign_blocks;   /* those may touch its own, with no ghost cells to show where */
  int step_count;            /* how many steps will be shown */
  double memory_limit;       /* in bytes, for the fields of those steps */
} kf_decimate_options;

kf_decimate_options kf_default_decimate_options();

typedef struct {
  const char *name; /* for messages */
  kf_attribute attribute;
} kf_named_field;

typedef struct {
  kf_array values; /* by cell */
  bool may_be_ids; /* it is then ignored if most cells have a value of their own */
} kf_labels;

typedef struct {
  /* A field keeps its index from step to step. One that a step lacks has no data. */
  const kf_named_field *fields;
  const kf_labels *labels; /* cells that differ in any of them are different materials */
  int field_count, label_count;
  /* Both are by point, and may be absent. An error counts `weights` times, and `region_weight`
     times more where `region` is not positive. From KF_UNTOUCHED_WEIGHT on, a point's cells stay.
   */
  kf_array weights, region;
  double region_weight;
} kf_decimation_step;

typedef struct kf_decimator kf_decimator;

kf_status kf_decimator_create(const kf_input *input, const kf_decimate_options *options,
                              kf_decimator **decimator, kf_error *error);
kf_status kf_decimator_show(kf_decimator *decimator, const kf_decimation_step *step,
                            kf_error *error);
/* The lowest and highest value that was shown of a field's component, or false if it has no such.
   The second widens them by another piece's. */
bool kf_decimator_extremes(const kf_decimator *decimator, int field, int component,
                           double extremes[2]);
void kf_decimator_widen(kf_decimator *decimator, int field, int component,
                        const double extremes[2]);

/* After this, even if it fails, the decimator can only be destroyed. */
kf_status kf_decimator_finish(kf_decimator *decimator, kf_progress progress, kf_coarse **coarse,
                              kf_error *error);
void kf_decimator_destroy(kf_decimator *decimator); /* takes null too */

#endif
