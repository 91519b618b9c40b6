#include "paths/ledger.h"

#include "base/capacity.h"
#include "paths/visits.h"

/* As shares of the diagonal. Without the first, a straight line would show no array's changes. */
static constexpr double LONGEST_SAMPLED_SEGMENT = 0.01;
static constexpr double STREAMLINE_LENGTH = 2;

kf_status kf_ledger_init(kf_ledger *ledger, const kf_trace_options *options, kf_meter meter,
                         kf_error *error) {
  const bool has_tails = options->type == KF_PATHLINES && options->tail_duration > 0;
  *ledger = (kf_ledger){.keeps_lines = kf_draws_paths(options->type),
                        .counts_visits = options->measures.counts_visits,
                        .meter = meter,
                        .tail_duration = has_tails ? options->tail_duration : INFINITY,
                        .book = {.visits = {KF_LIST_OF(int32_t), KF_LIST_OF(int32_t)}},
                        .open_book = &ledger->book,
                        .lines = KF_LIST_OF(kf_polyline)};
  ledger->is_in_use = ledger->keeps_lines || ledger->counts_visits ||
                      meter.quantities->count > meter.quantities->local_count;
  return options->measures.residence_time
             ? kf_make_region(&options->measures.region, &ledger->region, error)
             : KF_OK;
}

static void drop_lines(kf_ledger *ledger) {
  kf_clear_stores(ledger->stores);
  kf_list_free(&ledger->lines);
}

static void free_book(kf_book *book) {
  kf_list_free(&book->accounts);
  kf_list_free(&book->visits[0]);
  kf_list_free(&book->visits[1]);
}

void kf_ledger_destroy(kf_ledger *ledger) {
  drop_lines(ledger);
  free_book(&ledger->book);
  free_book(&ledger->fork);
}

kf_status kf_ledger_enter_leg(kf_ledger *ledger, const kf_trace_options *options, kf_error *error) {
  const kf_quantities *quantities = ledger->meter.quantities;
  const double diagonal = ledger->meter.steps[0]->mesh->diagonal;
  if (ledger->vertex_size != kf_vertex_size(quantities)) {
    drop_lines(ledger);
    kf_list_free(&ledger->book.accounts);
    ledger->vertex_size = kf_vertex_size(quantities);
  }
  ledger->book.accounts.item_size =
      sizeof(kf_account) + ledger->vertex_size * (ledger->keeps_lines ? 2 : 1);
  ledger->allowed_excess = pow(2 * options->line_tolerance * diagonal, 2);
  bool varies = false;
  for (int i = 0; i < quantities->count; i++)
    varies |= quantities->list[i].kind != KF_SPEED && quantities->list[i].kind != KF_PATH_LENGTH;
  ledger->longest_squared = varies ? pow(LONGEST_SAMPLED_SEGMENT * diagonal, 2) : INFINITY;
  ledger->maximum_length = options->type != KF_STREAMLINES ? INFINITY
                           : options->maximum_length > 0   ? options->maximum_length
                                                           : STREAMLINE_LENGTH * diagonal;
  return ledger->counts_visits ? kf_make_room_for_visits(ledger->meter.leg, ledger->meter.steps,
                                                         ledger->book.visits, error)
                               : KF_OK;
}

void kf_ledger_leave_leg(kf_ledger *ledger) {
  kf_book *book = &ledger->book;
  if (!ledger->counts_visits || ledger->meter.leg->mesh_count == 1)
    return;
  kf_list_free(&book->visits[0]);
  book->visits[0] = book->visits[1];
  book->visits[1] = KF_LIST_OF(int32_t);
  for (int64_t id = 0; id < book->accounts.count; id++) {
    kf_account *account = kf_item(&book->accounts, id);
    account->last_labels[0] = account->last_labels[1];
    account->last_labels[1] = 0;
  }
}

kf_status kf_ledger_open(kf_ledger *ledger, bool on_fork, int64_t released, kf_error *error) {
  if (!ledger->is_in_use)
    return KF_OK;
  ledger->open_book = on_fork ? &ledger->fork : &ledger->book;
  if (ledger->keeps_lines && released > ledger->lines.count)
    KF_TRY(kf_list_resize(&ledger->lines, released, error));
  return kf_list_resize(&ledger->open_book->accounts, released, error);
}

kf_status kf_ledger_check(kf_ledger *ledger, kf_error *error) {
  const char *const advice = "Use fewer seeds, tails or a larger LineTolerance.";
  if (ledger->has_run_out) {
    ledger->has_run_out = false;
    return KF_FAIL(error, KF_OUT_OF_MEMORY, "Out of memory for the lines. %s", advice);
  }
  double bytes = 0;
  for (int i = 0; i < KF_BLOCK_STORES; i++)
    bytes += (double)ledger->stores[i].bytes;
  /* A frame copies the vertices. */
  const double size = (double)ledger->vertex_size;
  return bytes > 0 ? kf_check_capacity(bytes / size, 2 * size, "vertices of lines", advice, error)
                   : KF_OK;
}

kf_status kf_ledger_fork(kf_ledger *ledger, kf_error *error) {
  KF_TRY(kf_list_assign(&ledger->fork.accounts, &ledger->book.accounts, error));
  KF_TRY(kf_list_assign(&ledger->fork.visits[0], &ledger->book.visits[0], error));
  return kf_list_assign(&ledger->fork.visits[1], &ledger->book.visits[1], error);
}

void kf_ledger_resume(kf_ledger *ledger) {
  for (int64_t id = 0; id < ledger->lines.count; id++) {
    kf_polyline *line = kf_item(&ledger->lines, id);
    if (id >= ledger->book.accounts.count) {
      kf_resume_line(line, ledger->vertex_size, 0, nullptr);
      continue;
    }
    const kf_account *account = kf_item(&ledger->book.accounts, id);
    kf_resume_line(line, ledger->vertex_size, account->vertex_count,
                   kf_anchor_of(account, ledger->vertex_size));
  }
}

void kf_ledger_inherit(kf_ledger *ledger, int32_t id, const int32_t parents[2]) {
  const kf_list *accounts = &ledger->book.accounts;
  kf_account *account = kf_item(accounts, id);
  account->state = KF_INTERRUPTED;
  kf_blend_vertices(ledger->meter.quantities, kf_latest_of(kf_item(accounts, parents[0])),
                    kf_latest_of(kf_item(accounts, parents[1])), 0.5, kf_latest_of(account));
}
