/* What is measured at and along the paths, and where each quantity lies in a row of values. */
#ifndef KF_PATHS_QUANTITIES_H
#define KF_PATHS_QUANTITIES_H

#include "base/team.h"
#include "trace/frame.h"
#include "trace/options.h"
#include "trace/step.h"

enum { KF_MAX_VALUES = 1024 };

typedef union {
  double real;
  int64_t label;
} kf_value;

typedef struct {
  kf_quantity_kind kind;
  int subject;
  int components; /* 0 until a step has had the array */
  bool is_label;
  int offset;
  int64_t first_leg; /* that has the array */
} kf_quantity;

/* The local ones, which need only a place and a time, come first. */
typedef struct {
  kf_quantity *list;
  int count, local_count;
  int width, local_width; /* in values */
} kf_quantities;

/* The caller frees the list. */
kf_status kf_list_quantities(const kf_measure_options *options, kf_quantities *quantities,
                             kf_error *error);

/* Takes the shapes of the arrays that these steps are the first to have. Rows made before are of no
   use if any has changed. */
kf_status kf_learn_shapes(kf_quantities *quantities, const kf_team *team, kf_step *const steps[2],
                          int64_t leg, bool *has_changed, kf_error *error);

/* As before any path: sums and labels are 0, and the rest NaN. */
void kf_clear_values(const kf_quantities *quantities, kf_value *values);

/* Labels come from the nearer row. `result` may be either of them. */
void kf_blend_values(const kf_quantities *quantities, const kf_value *from, const kf_value *to,
                     double share, kf_value *result);

/* A scalar's value, or a vector's length. */
double kf_size_of(const kf_quantity *quantity, const kf_value *values);

#endif
