/* When a weave stops. */
#include "base/parts.h"
#include "trace/releases.h"
#include "weave/weave.h"

/* How far the fastest particle may go between stops, in spacings. */
static constexpr double STRIDE = 0.75;
/* In spacings too: so close that a new strip of a surface has no edge to split. */
static constexpr double STATION_GAP = 0.6;
/* In diagonals: without refinement, stops must still tell a periodic crossing from a move. */
static constexpr double PERIODIC_STRIDE = 0.01;
enum { MOST_STOPS_IN_A_LEG = 100000 };

static double fastest_of(const kf_step *step) {
  double most = 0;
#pragma omp parallel for reduction(max : most) if (step->mesh->view.node_count > KF_WORTH_THREADS)
  for (int32_t node = 0; node < step->mesh->view.node_count; node++) {
    const kf_point velocity = kf_velocity_point(step->velocity[node]);
    const double squared = kf_dot(velocity, velocity);
    most = squared > most && squared < INFINITY ? squared : most;
  }
  return sqrt(most);
}

static double stride_of(const kf_weave *weave) {
  const double share = weave->options->spacing > 0 ? STRIDE * weave->options->spacing : INFINITY;
  return weave->diagonal * (weave->leg->period_count > 0 ? fmin(share, PERIODIC_STRIDE) : share);
}

kf_status kf_weave_enter_leg(kf_weave *weave, kf_step *const steps[2], kf_error *error) {
  weave->steps = steps;
  weave->diagonal = steps[0]->mesh->diagonal;
  if (stride_of(weave) < INFINITY) {
    const double earlier = fastest_of(steps[0]), later = fastest_of(steps[1]);
    weave->fastest_node = fmax(earlier, later);
    weave->acceleration = fabs(later - earlier) * weave->leg->blend_rate;
  }
  if (!weave->has_spaced_stations && weave->options->spacing > 0)
    KF_TRY(kf_fill_in_stations(&weave->stations,
                               STATION_GAP * weave->options->spacing * weave->diagonal, error));
  weave->has_spaced_stations = true;
  const int64_t limit = weave->options->maximum_particles;
  if (limit > 0 && limit < 2 * weave->stations.count)
    return KF_FAIL(error, KF_BAD_INPUT,
                   "MaximumParticles is %lld, but must be at least twice the %lld of one release.",
                   (long long)limit, (long long)weave->stations.count);
  return KF_OK;
}

double kf_scheduled_release(const kf_weave *weave, kf_leg_times times) {
  const kf_weave_progress *progress = weave->web.progress.items;
  const double time = progress->scheduled_releases * weave->interval;
  if (weave->interval == 0)
    return INFINITY;
  return fabs(time - times.end) < KF_RELEASE_ROUNDING * weave->interval ? times.end : time;
}

double kf_weave_next_stop(const kf_weave *weave, kf_leg_times times) {
  if (weave->web.progress.count == 0)
    return 0;
  const kf_weave_progress *progress = weave->web.progress.items;
  const double stride = stride_of(weave), release = kf_scheduled_release(weave, times);
  if (progress->last_stop >= times.end || (stride == INFINITY && release > times.end))
    return INFINITY;
  const double goal = fmin(release, times.end), left = goal - progress->last_stop;
  if (stride == INFINITY)
    return goal;
  const double pace = fmax(fmin(progress->top_speed, weave->fastest_node) / stride,
                           sqrt(weave->acceleration / stride));
  const double stops = ceil(left * fmin(pace, MOST_STOPS_IN_A_LEG / (times.end - times.begin)));
  const double next = progress->last_stop + left / stops;
  return stops > 1 && next > progress->last_stop ? next : goal;
}
