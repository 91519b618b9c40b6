/* Follows every step of every particle: it sums quantities along the paths, keeps the vertices of
   their lines, and counts the cells that they visit. */
#ifndef KF_PATHS_LEDGER_H
#define KF_PATHS_LEDGER_H

#include "base/list.h"
#include "paths/polyline.h"
#include "paths/region.h"
#include "paths/sampling.h"

typedef enum { KF_UNSEEN, KF_UNDER_WAY, KF_INTERRUPTED, KF_CUT_OFF } kf_path_state;

/* After it come two vertices: the latest, and, if lines are kept, the last that was kept. */
typedef struct {
  double effort; /* the integral of the squared speed, since the last kept vertex */
  double length;
  int32_t vertex_count;
  int32_t state; /* a kf_path_state */
  int32_t last_labels[2];
} kf_account;

/* All that a checkpoint or a fork must copy. */
enum { KF_BOOK_LISTS = 3 };
typedef struct {
  kf_list accounts; /* by id */
  kf_list visits[2];
} kf_book;

typedef struct {
  bool is_in_use, keeps_lines, counts_visits;
  kf_meter meter;
  kf_residence_region region;
  double tail_duration; /* infinite for whole lines */
  kf_book book, fork, *open_book;
  kf_list lines; /* of kf_polyline, by id */
  kf_block_store stores[KF_BLOCK_STORES];

  /* For the present leg. */
  size_t vertex_size;
  double allowed_excess, longest_squared, maximum_length;
  int has_run_out; /* of memory */
} kf_ledger;

kf_status kf_ledger_init(kf_ledger *ledger, const kf_trace_options *options, kf_meter meter,
                         kf_error *error);
void kf_ledger_destroy(kf_ledger *ledger);

/* Call these as the meter's leg begins and ends. */
kf_status kf_ledger_enter_leg(kf_ledger *ledger, const kf_trace_options *options, kf_error *error);
void kf_ledger_leave_leg(kf_ledger *ledger);

/* Before a launch, and after it. All ids are below `released`. */
kf_status kf_ledger_open(kf_ledger *ledger, bool on_fork, int64_t released, kf_error *error);
kf_status kf_ledger_check(kf_ledger *ledger, kf_error *error);

kf_status kf_ledger_fork(kf_ledger *ledger, kf_error *error);
/* After the book has been replaced by an earlier one. */
void kf_ledger_resume(kf_ledger *ledger);

/* Gives a new particle the mean history of two others. */
void kf_ledger_inherit(kf_ledger *ledger, int32_t id, const int32_t parents[2]);

static inline kf_path_vertex *kf_latest_of(const kf_account *account) {
  return (kf_path_vertex *)(account + 1);
}

static inline kf_path_vertex *kf_anchor_of(const kf_account *account, size_t vertex_size) {
  return (kf_path_vertex *)((char *)(account + 1) + vertex_size);
}

#endif
