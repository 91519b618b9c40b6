/* Turns the slots of a population and its archive into the tables of a frame. */
#ifndef KF_TRACE_CENSUS_H
#define KF_TRACE_CENSUS_H

#include "paths/ledger.h"
#include "trace/table.h"

typedef struct {
  kf_table_plan plan;
  const kf_particle *slots, *archive;
  int64_t slot_count, archive_count, released;
  bool has_living;         /* then the frame has their table already, and the slots lack them */
  const kf_ledger *ledger; /* if it is in use, it has all values */
  const kf_list *archived_values; /* by id, if it is not */
} kf_census;

/* Leaves out the living if the ledger keeps lines. `frame` must be destroyed even after a failure.
 */
kf_status kf_take_census(const kf_census *census, kf_frame *frame, kf_error *error);

#endif
