/* Tracing by a team whose members each have some of a scene's blocks. */
#include "base/hash.h"
#include "crew.h"
#include "faults.h"
#include "mangle.h"
#include "pieces/dealer.h"
#include "run.h"

enum { SEEDS = 24 };

typedef struct {
  scene *input;
  int size;
  kf_sharing sharing;
  kf_trace_options options;
  double time; /* NaN only prepares the steps */
  kf_point seeds[SEEDS];
  struct {
    kf_point places[SEEDS];
    int32_t reports[SEEDS];
  } found;
  uint64_t handovers;
} shared_trace;

typedef struct {
  shared_trace *job;
  kf_team team;
  kf_dealer *dealer;
  kf_flow *flow;
  kf_tracer *tracer;
  kf_frame frame;
  bool must_start_over;
} share;

static kf_status supply(share *own, int wanted, kf_error *error) {
  double step = wanted;
  KF_TRY(kf_combine(&own->team, KF_LARGEST, &step, 1, error));
  const kf_input whole = scene_input(own->job->input, (int)step), *dealt;
  kf_block blocks[MAX_SCENE_BLOCKS];
  kf_input piece = {blocks};
  for (int b = own->team.rank; b < whole.block_count; b += own->team.size)
    blocks[piece.block_count++] = whole.blocks[b];
  KF_TRY(kf_deal(own->dealer, &piece, &dealt, error));
  own->must_start_over = !dealt;
  return dealt && step == wanted ? kf_flow_supply(own->flow, wanted, dealt, error) : KF_OK;
}

static void note(share *own, const kf_particle_table *table) {
  for (int64_t row = 0; row < table->count; row++) {
    own->job->found.places[table->ids[row]] = position_in(table, row);
    own->job->found.reports[table->ids[row]]++;
  }
}

static kf_status trace_share(share *own, kf_error *error) {
  shared_trace *job = own->job;
  const scene_plan *plan = &job->input->plan;
  KF_TRY(kf_flow_create(plan->times, plan->step_count, &own->flow, error));
  for (int step = 0; step < (isnan(job->time) ? plan->step_count : 1); step++)
    KF_TRY(supply(own, step, error));
  if (own->must_start_over || isnan(job->time))
    return KF_OK;
  const kf_array seeds = {job->seeds, KF_FLOAT64, 3, SEEDS};
  kf_tracer_setup setup = {own->flow, &seeds, 1, job->options,
                           .territory = *kf_territory_of(own->dealer)};
  KF_TRY(open_widest_cpu(&setup.device, error));
  KF_TRY(kf_tracer_create(&setup, &own->tracer, error));
  while (!own->must_start_over) {
    int step;
    KF_TRY(kf_tracer_seek(own->tracer, job->time, (kf_progress){}, &step, error));
    if (step == KF_NO_STEP)
      return kf_tracer_frame(own->tracer, &own->frame, error);
    KF_TRY(supply(own, step, error));
  }
  return KF_OK;
}

static kf_status take_share(kf_team team, void *context, kf_error *error) {
  shared_trace *job = context;
  kf_dealer *dealer;
  KF_TRY(kf_dealer_create(team, job->sharing, &job->options.boundaries, &dealer, error));
  kf_status status = KF_OK;
  for (bool starts = true; starts && status == KF_OK;) {
    share own = {job, team, dealer};
    status = trace_share(&own, error);
    starts = own.must_start_over;
    note(&own, &own.frame.alive);
    note(&own, &own.frame.ended);
    if (team.rank == 0 && own.tracer)
      job->handovers = kf_tracer_handovers(own.tracer);
    kf_frame_destroy(&own.frame);
    kf_tracer_destroy(own.tracer);
    kf_flow_destroy(own.flow);
  }
  kf_dealer_destroy(dealer);
  return status;
}

static kf_status trace_together(void *state, kf_progress progress, uint64_t *digest) {
  shared_trace *job = state;
  memset(&job->found, 0, sizeof job->found);
  KF_TRY(work_together(job->size, take_share, job));
  *digest = kf_hash(0, &job->found, sizeof job->found);
  return KF_OK;
}

static kf_point tall(kf_point p, double time) { return kf_xyz(p.x, p.y, 8 * p.z); }

static kf_point tall_and_swaying(kf_point p, double time) {
  return kf_xyz(p.x, p.y, 8 * p.z + time * (1 - p.z * p.z));
}

static kf_point rising(kf_point p, double time) { return kf_xyz(-p.y, p.x, 9); }

static void start_in_a_tower(shared_trace *job, scene_plan plan) {
  plan.velocity = rising;
  job->input = make_scene(plan);
  job->options = kf_default_trace_options();
  for (int i = 0; i < SEEDS; i++) {
    job->seeds[i] = random_vector(0.6);
    job->seeds[i].z = random_between(-7.9, 7.9);
  }
}

static bool hands_over(void *context) {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_HEXAHEDRON, KF_WEDGE, KF_POLYHEDRON};
  const kf_sharing sharings[] = {KF_BY_SPACE, KF_BY_SPACE, KF_BY_SPACE, KF_BY_PARTICLES,
                                 KF_ON_FIRST_RANK};
  scene_plan plan = {{4, 2, 12 + random_below(20)}};
  plan.cell_type = ANY_OF(types);
  plan.shape = by_chance(0.3) ? tall_and_swaying : tall;
  plan.is_remeshed = by_chance(0.3);
  plan.block_count = 1 + random_below(MAX_SCENE_BLOCKS);
  shared_trace job = {.size = 2 + random_below(MOST_MEMBERS - 1)};
  job.sharing = ANY_OF(sharings);
  job.time = random_between(0.3, 1);
  start_in_a_tower(&job, with_times(plan, 3, 0, 1));
  uint64_t digest;
  CHECK_OK(trace_together(&job, (kf_progress){}, &digest));
  for (int i = 0; i < SEEDS; i++) {
    const double duration = fmin(job.time, (8 - job.seeds[i].z) / 9);
    kf_point exact = helix_after(job.seeds[i], duration);
    exact.z = job.seeds[i].z + 9 * duration;
    CHECK_EQUAL(job.found.reports[i], 1);
    CHECK_NEAR(kf_distance(job.found.places[i], exact), 0, 1e-4);
  }
  destroy_scene(job.input);
  return job.handovers > 0;
}

TEST(a_team_of_threads_traces_each_particle_once_and_exactly) {
  CHECK_NEAR(fuzz(30, hands_over, nullptr), 0.6, 0.25);
}

TEST(any_allocation_in_a_team_may_fail) {
  shared_trace job = {.size = 2, .time = 0.6};
  start_in_a_tower(
      &job, with_times(
                (scene_plan){{2, 1, 4}, KF_POLYHEDRON, .shape = tall_and_swaying, .block_count = 2},
                2, 0, 1));
  job.options.measures.path_length = true;
  CHECK(strike_everywhere(FAILED_ALLOCATION, (fallible_job){trace_together, nullptr, &job}) > 200);
  destroy_scene(job.input);
}

static bool is_dealt(void *context) {
  shared_trace job = {make_mangled_scene(), .options = kf_default_trace_options(), .time = NAN};
  job.size = 2 + random_below(2);
  job.sharing = by_chance(0.8) ? KF_BY_SPACE : KF_BY_PARTICLES;
  const kf_status status = work_together(job.size, take_share, &job);
  if (status != KF_OK)
    CHECK_FAILS(status, KF_BAD_INPUT, ".");
  destroy_scene(job.input);
  return status == KF_OK;
}

TEST(a_fuzzed_mesh_is_dealt_or_refused) { CHECK_NEAR(fuzz(200, is_dealt, nullptr), 0.5, 0.3); }
