#include "paths/follow.h"

#include "kernels/frames.h"
#include "paths/arc.h"
#include "paths/visits.h"

enum { MOST_PIECES = 1024 };               /* of one step */
static constexpr double WIDEST_TURN = 0.1; /* of a mesh within one arc, in radians */

typedef struct {
  kf_ledger *ledger;
  kf_account *account;
  kf_path_vertex *latest;
  int32_t id;
} path;

static void keep_latest(path at) {
  const size_t size = at.ledger->vertex_size;
  kf_polyline *line = kf_item(&at.ledger->lines, at.id);
  const int32_t rank = at.account->vertex_count;
  /* The book will write over a fork's vertices, so a fork must drop none. */
  const bool is_fork = at.ledger->open_book == &at.ledger->fork;
  const double horizon = is_fork ? -INFINITY : at.latest->time - at.ledger->tail_duration;
  kf_path_vertex *room =
      rank < INT32_MAX ? kf_room_in_line(line, at.ledger->stores, size, rank, horizon) : nullptr;
  if (!room) {
#pragma omp atomic write
    at.ledger->has_run_out = true;
    return;
  }
  kf_copy_vertex(room, at.latest, size);
  kf_copy_vertex(kf_anchor_of(at.account, size), at.latest, size);
  at.account->vertex_count++;
  at.account->effort = 0;
}

/* Keeps the latest vertex if the straight segment to the next would stray too far. */
KF_INLINE void thin(path at, const kf_arc *arc, const kf_path_vertex *next, double duration) {
  const kf_path_vertex *anchor = kf_anchor_of(at.account, at.ledger->vertex_size);
  const double effort = (kf_dot(arc->chord, arc->chord) + kf_arc_excess(arc)) / duration;
  const kf_point chord = kf_minus(next->position, anchor->position);
  const double squared = kf_dot(chord, chord);
  const double excess = (at.account->effort + effort) * (next->time - anchor->time) - squared;
  if ((excess > at.ledger->allowed_excess || squared > at.ledger->longest_squared) &&
      at.latest->time > anchor->time)
    keep_latest(at);
  at.account->effort += effort;
}

/* Gives `next`, which has its local quantities, the others. */
static void gather(const kf_ledger *ledger, const kf_path_vertex *latest, const kf_arc *arc,
                   kf_path_vertex *next) {
  const kf_quantities *quantities = ledger->meter.quantities;
  const kf_value *before = kf_values_of(latest);
  kf_value *after = kf_values_of(next);
  const double duration = next->time - latest->time;
  for (int i = quantities->local_count; i < quantities->count; i++) {
    const kf_quantity *quantity = &quantities->list[i];
    const kf_quantity *subject = &quantities->list[quantity->subject];
    double value = before[quantity->offset].real;
    if (quantity->kind == KF_MAXIMUM)
      value = fmax(value, kf_size_of(subject, after));
    else if (quantity->kind == KF_PATH_LENGTH)
      value += kf_arc_length(arc);
    else if (quantity->kind == KF_RESIDENCE_TIME)
      value += duration * kf_share_in_region(&ledger->region, arc->start, arc->chord);
    else if (duration > 0)
      value += duration * (kf_size_of(subject, before) + kf_size_of(subject, after)) / 2;
    after[quantity->offset].real = value;
  }
}

KF_INLINE void move_on(path at, const kf_arc *arc, kf_path_vertex *next) {
  const kf_quantities *quantities = at.ledger->meter.quantities;
  if (quantities->count > quantities->local_count)
    gather(at.ledger, at.latest, arc, next);
  if (at.ledger->keeps_lines && next->time > at.latest->time)
    thin(at, arc, next, next->time - at.latest->time);
  kf_copy_vertex(at.latest, next, at.ledger->vertex_size);
}

static void set_velocity(const kf_quantities *quantities, kf_point velocity,
                         kf_path_vertex *vertex) {
  vertex->velocity[0] = (float)velocity.x;
  vertex->velocity[1] = (float)velocity.y;
  vertex->velocity[2] = (float)velocity.z;
  for (int i = 0; i < quantities->local_count; i++)
    if (quantities->list[i].kind == KF_SPEED)
      kf_values_of(vertex)[quantities->list[i].offset].real = kf_length(velocity);
}

KF_INLINE kf_arc arc_of(const kf_leg *leg, const kf_path_vertex *from, const kf_path_vertex *to) {
  const double duration = (to->time - from->time) * leg->direction;
  return kf_arc_between(from->position, kf_times(kf_widen(from->velocity), duration), to->position,
                        kf_times(kf_widen(to->velocity), duration));
}

static void vertex_on_arc(const kf_ledger *ledger, const kf_arc *arc, const kf_path_vertex *from,
                          const kf_path_vertex *to, double share, kf_path_vertex *result) {
  const kf_quantities *quantities = ledger->meter.quantities;
  kf_blend_vertices(quantities, from, to, share, result);
  result->position = kf_arc_place(arc, share);
  /* Blending alone would cut the corner that the velocity turns. */
  const kf_point straight = kf_between(kf_arc_move(arc, 0), kf_arc_move(arc, 1), share);
  const kf_point velocity =
      kf_along(kf_widen(result->velocity), kf_minus(kf_arc_move(arc, share), straight),
               ledger->meter.leg->direction / (to->time - from->time));
  set_velocity(quantities, velocity, result);
}

/* Up to `share` of the step, in pieces that are each straight enough. */
static void move_in_pieces(path at, const kf_arc *arc, kf_path_vertex *next, double share) {
  const double bend = kf_arc_excess(arc) / at.ledger->allowed_excess;
  const int pieces = (int)kf_clamp(ceil(1.1 * sqrt(sqrt(bend))), 1, MOST_PIECES);
  kf_vertex_room start, between;
  kf_copy_vertex(&start.vertex, at.latest, at.ledger->vertex_size);
  for (int i = 1; i <= pieces; i++) {
    const kf_arc piece = kf_arc_part(arc, share * (i - 1) / pieces, share * i / pieces);
    const bool is_last = i == pieces && share == 1;
    if (!is_last)
      vertex_on_arc(at.ledger, arc, &start.vertex, next, share * i / pieces, &between.vertex);
    move_on(at, &piece, is_last ? next : &between.vertex);
  }
}

/* Returns the share of the step that is within the longest length. */
static double lengthen(path at, const kf_arc *arc) {
  const double left = at.ledger->maximum_length - at.account->length, length = kf_arc_length(arc);
  at.account->length += length;
  if (length < left)
    return 1;
  at.account->state = KF_CUT_OFF;
  double share = left / length;
  for (int turn = 0; turn < 3 && share > 0; turn++) {
    const kf_arc part = kf_arc_part(arc, 0, share);
    share = kf_clamp(share * left / kf_arc_length(&part), 0, 1);
  }
  return share;
}

KF_INLINE void book_step(path at, kf_path_vertex *next) {
  const kf_ledger *ledger = at.ledger;
  const double duration = next->time - at.latest->time;
  const kf_arc arc = arc_of(ledger->meter.leg, at.latest, next);
  const double share = duration != 0 && ledger->maximum_length < INFINITY ? lengthen(at, &arc) : 1;
  if (share < 1 || (duration != 0 && kf_arc_excess(&arc) > ledger->allowed_excess))
    move_in_pieces(at, &arc, next, share);
  else
    move_on(at, &arc, next);
}

static void reframe(const kf_meter *meter, int from_part, int to_part, kf_path_vertex *vertex) {
  const kf_leg *leg = meter->leg;
  const kf_motion_state state = kf_reframe_state(
      kf_pose_of(&leg->mesh[0], kf_blend_at_time(leg, vertex->time)), kf_twist_rate(leg), from_part,
      to_part, (kf_motion_state){vertex->position, kf_widen(vertex->velocity)});
  vertex->position = state.position;
  set_velocity(meter->quantities, state.velocity, vertex);
}

/* A step in a rotor's frame may be a long way round in the world. This books all but its last bit.
 */
static void go_round(path at, int part, const kf_path_vertex *next) {
  const kf_meter *meter = &at.ledger->meter;
  const double turn = kf_length(meter->leg->mesh[0].twists[part].spin) * meter->leg->blend_rate *
                      (next->time - at.latest->time);
  if (turn <= WIDEST_TURN)
    return;
  kf_vertex_room start, end, between;
  kf_copy_vertex(&start.vertex, at.latest, at.ledger->vertex_size);
  kf_copy_vertex(&end.vertex, next, at.ledger->vertex_size);
  reframe(meter, 0, part, &start.vertex);
  reframe(meter, 0, part, &end.vertex);
  const kf_arc arc = arc_of(meter->leg, &start.vertex, &end.vertex);
  const int pieces = (int)ceil(turn / WIDEST_TURN);
  for (int i = 1; i < pieces; i++) {
    vertex_on_arc(at.ledger, &arc, &start.vertex, &end.vertex, (double)i / pieces, &between.vertex);
    reframe(meter, part, 0, &between.vertex);
    book_step(at, &between.vertex);
  }
}

/* The particle is already on the far side. */
static void leave_through_period(path at, const kf_particle *particle) {
  const int crossing = particle->last_crossing, sign = crossing < 0 ? -1 : 1;
  const kf_placement back =
      kf_placement_at(&at.ledger->meter.leg->periods[sign * crossing - 1], -sign);
  kf_vertex_room exit;
  kf_copy_vertex(&exit.vertex, at.latest, at.ledger->vertex_size);
  exit.vertex.position = kf_place(&back, particle->position);
  exit.vertex.time = particle->time;
  exit.vertex.starts_line = false;
  book_step(at, &exit.vertex);
  if (at.account->state == KF_CUT_OFF)
    return;
  if (at.ledger->keeps_lines)
    keep_latest(at);
  at.account->state = KF_INTERRUPTED;
}

static void begin_line(path at, kf_path_vertex *first) {
  const kf_arc point = {.start = first->position};
  at.latest->time = first->time;
  gather(at.ledger, at.latest, &point, first);
  first->starts_line = true;
  kf_copy_vertex(at.latest, first, at.ledger->vertex_size);
  if (at.ledger->keeps_lines)
    keep_latest(at);
  at.latest->starts_line = false;
  at.account->state = KF_UNDER_WAY;
}

static void count_visits(path at, const kf_particle *particle) {
  const kf_meter *meter = &at.ledger->meter;
  const bool has_come = at.account->state == KF_UNDER_WAY;
  for (int m = 0; m < meter->leg->mesh_count; m++)
    kf_count_visits(meter->leg, meter->steps[m], m,
                    has_come ? at.latest->position : particle->position,
                    has_come ? at.latest->time : particle->time, particle,
                    &at.account->last_labels[m], &at.ledger->open_book->visits[m]);
}

KF_INLINE void book(path at, const kf_particle *particle) {
  const kf_meter *meter = &at.ledger->meter;
  kf_vertex_room next;
  next.vertex = kf_vertex_of(particle);
  if (meter->quantities->count > 0) {
    memcpy(next.values, kf_values_of(at.latest), at.ledger->vertex_size - sizeof(kf_path_vertex));
    kf_sample_particle(meter, particle, next.values);
  }
  if (at.ledger->counts_visits)
    count_visits(at, particle);
  if (at.account->state != KF_UNDER_WAY) {
    begin_line(at, &next.vertex);
    return;
  }
  if (meter->leg->mesh[0].parts)
    go_round(at, kf_home_part(meter->leg, particle), &next.vertex);
  book_step(at, &next.vertex);
}

void kf_follow(void *context, kf_particle *particle) {
  kf_ledger *ledger = context;
  kf_account *account = kf_item(&ledger->open_book->accounts, particle->id);
  const path at = {ledger, account, kf_latest_of(account), particle->id};
  const bool is_under_way = account->state == KF_UNDER_WAY;
  if (account->state == KF_UNSEEN)
    kf_clear_values(ledger->meter.quantities, kf_values_of(at.latest));
  if (is_under_way && particle->fate == KF_NEWBORN)
    leave_through_period(at, particle);
  else if (is_under_way
               ? particle->fate == KF_LEFT_DOMAIN ||
                     (particle->time > at.latest->time && particle->fate != KF_STALLED)
               : account->state != KF_CUT_OFF &&
                     (particle->fate == KF_ALIVE || particle->fate == KF_REACHED_MAXIMUM_AGE))
    book(at, particle);
  if (account->state != KF_CUT_OFF)
    return;
  particle->position = at.latest->position;
  particle->time = at.latest->time;
  memcpy(particle->velocity, at.latest->velocity, sizeof particle->velocity);
  particle->fate = KF_REACHED_MAXIMUM_LENGTH;
}

void kf_take_over_path(kf_ledger *ledger, int32_t id, const kf_account *given) {
  kf_account *account = kf_item(&ledger->open_book->accounts, id);
  const path at = {ledger, account, kf_latest_of(account), id};
  if (account->vertex_count > 0)
    keep_latest(at); /* where the particle left this rank */
  const int32_t vertex_count = account->vertex_count;
  memcpy(account, given, sizeof *account + ledger->vertex_size);
  account->vertex_count = vertex_count;
  at.latest->starts_line = true;
  if (ledger->keeps_lines)
    keep_latest(at);
  at.latest->starts_line = false;
}
