/* Differences across a particle that has left and one that has not would make a false ridge. So a
   point's stretching counts only until the first of its neighbours leaves. The particles are looked
   at a few times on the way, and the last look before that moment is carried on to it. */
#include "analysis/ftle.h"

#include "base/memory.h"
#include "base/parts.h"
#include "trace/timeline.h"

#include <stdlib.h>

enum { LOOKS = 8 };
static constexpr float OUTSIDE = -1;

typedef struct {
  kf_point position;
  float velocity[3];
  int32_t look; /* the last at which it was alive, from 1 */
} sighting;

struct kf_ftle {
  kf_tracer *tracer;
  kf_team team;
  kf_mail mail;
  kf_timeline timeline;
  kf_grid grid, traced; /* the second has a layer on each side of a plane in a solid mesh */
  int64_t point_count, traced_count, living;
  double duration;
  int looks;
  double last_look;
  sighting *sightings[2]; /* by id, for even and odd looks */
  float *ends;            /* by id: elapsed time, infinity or OUTSIDE */
};

static int64_t count_of(const kf_grid *grid) {
  return (int64_t)grid->dimensions[0] * grid->dimensions[1] * grid->dimensions[2];
}

static kf_grid with_layers(kf_grid grid) {
  double finest = INFINITY;
  for (int axis = 0; axis < 3; axis++)
    finest = grid.dimensions[axis] > 1 ? fmin(finest, grid.spacing[axis]) : finest;
  for (int axis = 0; axis < 3; axis++) {
    if (grid.dimensions[axis] > 1 || axis == grid.flat_axis)
      continue;
    grid.dimensions[axis] = 3;
    grid.spacing[axis] = finest;
    grid.origin[axis] -= finest;
  }
  return grid;
}

/* The sightings are not in use yet, and lend their room to the seeds. */
static kf_array place_seeds(const kf_ftle *ftle) {
  const kf_grid *grid = &ftle->traced;
  kf_point *seeds = (kf_point *)ftle->sightings[0];
#pragma omp parallel for collapse(2) if (ftle->traced_count > KF_WORTH_THREADS)
  for (int z = 0; z < grid->dimensions[2]; z++)
    for (int y = 0; y < grid->dimensions[1]; y++)
      for (int x = 0; x < grid->dimensions[0]; x++)
        seeds[((int64_t)z * grid->dimensions[1] + y) * grid->dimensions[0] + x] =
            kf_plus(kf_point_of(grid->origin),
                    kf_xyz(x * grid->spacing[0], y * grid->spacing[1], z * grid->spacing[2]));
  return (kf_array){seeds, KF_FLOAT64, 3, ftle->traced_count};
}

static kf_status prepare(kf_ftle *ftle, const kf_tracer_setup *setup, kf_error *error) {
  int count;
  const double *times = kf_flow_times(setup->flow, &count);
  if (!(ftle->duration > 0 && ftle->duration < INFINITY))
    return KF_FAIL(error, KF_BAD_INPUT, "IntegrationTime must be a finite number.");
  KF_TRY(kf_timeline_init(&ftle->timeline, times, count, &setup->options, error));
  ftle->duration = fmin(ftle->duration, ftle->timeline.limit);
  KF_TRY(KF_NEW(ftle->sightings[0], ftle->traced_count, error));
  KF_TRY(KF_NEW(ftle->sightings[1], ftle->traced_count, error));
  return KF_NEW(ftle->ends, ftle->traced_count, error);
}

kf_status kf_ftle_create(kf_tracer_setup setup, const kf_grid *grid, double duration,
                         kf_ftle **result, kf_error *error) {
  kf_ftle *ftle = kf_allocate_zeroed(1, sizeof *ftle, error);
  kf_status status = ftle ? KF_OK : KF_OUT_OF_MEMORY;
  if (ftle) {
    ftle->team = setup.territory.team;
    ftle->grid = *grid;
    ftle->traced = with_layers(*grid);
    ftle->point_count = count_of(grid);
    ftle->traced_count = count_of(&ftle->traced);
    ftle->duration = duration;
    status = prepare(ftle, &setup, error);
  }
  if (status == KF_OK) {
    const kf_array seeds = place_seeds(ftle);
    setup.seeds = &seeds;
    setup.seed_list_count = 1;
    status = kf_tracer_create(&setup, &ftle->tracer, error);
  } else {
    setup.device->close(setup.device);
  }
  if (status != KF_OK) {
    kf_ftle_destroy(ftle);
    return status;
  }
  kf_tracer_set_checkpoint_budget(ftle->tracer, 0);
  *result = ftle;
  return KF_OK;
}

void kf_ftle_destroy(kf_ftle *ftle) {
  if (!ftle)
    return;
  kf_tracer_destroy(ftle->tracer);
  free(ftle->sightings[0]);
  free(ftle->sightings[1]);
  kf_free_mail(&ftle->mail);
  free(ftle->ends);
  free(ftle);
}

double kf_ftle_duration(const kf_ftle *ftle) { return ftle->duration; }
const kf_tracer *kf_ftle_tracer(const kf_ftle *ftle) { return ftle->tracer; }

/* A look at a data time costs the particles no step, so one nearby is taken instead. */
static double time_of_look(const kf_ftle *ftle, int look) {
  const double even = ftle->duration * look / LOOKS;
  if (look == 0 || look == LOOKS)
    return even;
  const double nearest = kf_nearest_knot(&ftle->timeline, even);
  return fabs(nearest - even) < 0.4 * ftle->duration / LOOKS ? nearest : even;
}

/* Gives the first rank a roll of the whole team's particles, with the ended ones in its slots. */
static kf_status muster(kf_ftle *ftle, kf_roll *roll, kf_error *error) {
  kf_mail *mail = &ftle->mail;
  KF_TRY(kf_start_mail(mail, &ftle->team, sizeof(kf_particle), error));
  KF_TRY(kf_post(mail, 0, roll->slots, roll->slot_count, error));
  for (int64_t id = 0; id < roll->archive_count; id++)
    if (kf_has_ended(&roll->archive[id]))
      KF_TRY(kf_post(mail, 0, &roll->archive[id], 1, error));
  KF_TRY(kf_deliver(mail, &ftle->team, error));
  KF_TRY(kf_join_mail(mail, error));
  roll->slots = mail->incoming->items;
  roll->slot_count = mail->incoming->count;
  return KF_OK;
}

/* Returns how many are alive. */
static int64_t look_at(kf_ftle *ftle, const kf_roll *roll) {
  const int32_t look = ftle->looks + 1;
  sighting *seen = ftle->sightings[ftle->looks % 2];
  int64_t living = 0, known = 0;
  if (look == 1)
    for (int64_t id = 0; id < ftle->traced_count; id++)
      ftle->ends[id] = OUTSIDE;
#pragma omp parallel for reduction(+ : living, known) if (roll->slot_count > KF_WORTH_THREADS)
  for (int64_t slot = 0; slot < roll->slot_count; slot++) {
    const kf_particle *particle = &roll->slots[slot];
    const float *velocity = particle->velocity;
    if (look > 1 && ftle->ends[particle->id] != INFINITY)
      continue;
    if (!kf_has_ended(particle)) {
      seen[particle->id] =
          (sighting){particle->position, {velocity[0], velocity[1], velocity[2]}, look};
      living++;
      if (look == 1)
        ftle->ends[particle->id] = INFINITY;
    } else if (look > 1) {
      ftle->ends[particle->id] = (float)particle->time;
      known++;
    }
  }
  if (look == 1 || living + known == ftle->living)
    return living;
#pragma omp parallel for if (ftle->traced_count > KF_WORTH_THREADS)
  for (int64_t id = 0; id < ftle->traced_count; id++)
    if (ftle->ends[id] == INFINITY && seen[id].look != look)
      ftle->ends[id] = (float)roll->archive[id].time;
  return living;
}

/* The ids on either side along each axis, which are the point's own where it has no neighbour. */
typedef struct {
  int64_t sides[3][2];
  double inverse_widths[3];
  float end;
} stencil;

KF_INLINE stencil stencil_at(const kf_ftle *ftle, const int index[3]) {
  const kf_grid *grid = &ftle->traced;
  const int64_t strides[3] = {1, grid->dimensions[0],
                              (int64_t)grid->dimensions[0] * grid->dimensions[1]};
  const int64_t id = index[0] + index[1] * strides[1] + index[2] * strides[2];
  stencil at = {.end = ftle->ends[id]};
  int widths = 0;
  KF_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const int below = index[axis] > 0 && ftle->ends[id - strides[axis]] != OUTSIDE;
    const int above =
        index[axis] + 1 < grid->dimensions[axis] && ftle->ends[id + strides[axis]] != OUTSIDE;
    at.sides[axis][0] = id - below * strides[axis];
    at.sides[axis][1] = id + above * strides[axis];
    at.inverse_widths[axis] = below + above > 0 ? 1 / ((below + above) * grid->spacing[axis]) : 0;
    at.end = (float)kf_smaller(
        at.end, kf_smaller(ftle->ends[at.sides[axis][0]], ftle->ends[at.sides[axis][1]]));
    widths += below + above;
  }
  at.end = widths > 0 ? at.end : OUTSIDE;
  return at;
}

/* The logarithm of the largest singular value, by Smith's formula (1961) for the eigenvalues. */
static double log_of_stretch(const kf_point columns[3]) {
  const kf_point across = kf_xyz(kf_dot(columns[1], columns[2]), kf_dot(columns[0], columns[2]),
                                 kf_dot(columns[0], columns[1]));
  kf_point along = kf_xyz(kf_dot(columns[0], columns[0]), kf_dot(columns[1], columns[1]),
                          kf_dot(columns[2], columns[2]));
  const double mean = (along.x + along.y + along.z) / 3;
  along = kf_minus(along, kf_xyz(mean, mean, mean));
  const double spread = sqrt((kf_dot(along, along) + 2 * kf_dot(across, across)) / 6);
  const double determinant = along.x * along.y * along.z + 2 * across.x * across.y * across.z -
                             along.x * across.x * across.x - along.y * across.y * across.y -
                             along.z * across.z * across.z;
  const double angle = acos(kf_clamp(determinant / (2 * spread * spread * spread), -1, 1)) / 3;
  return log(kf_larger(mean + 2 * spread * cos(angle), 1e-60)) / 2;
}

/* Of the images that periodic boundaries give a neighbour, the nearest counts. */
static sighting beside(const kf_leg *leg, sighting other, kf_point here) {
  for (int turn = 0; turn < 2 * leg->period_count; turn++) {
    const kf_placement map = kf_placement_at(&leg->periods[turn / 2], turn % 2 ? -1 : 1);
    const kf_point image = kf_place(&map, other.position);
    if (kf_distance(image, here) >= kf_distance(other.position, here))
      continue;
    const kf_point velocity = kf_turn(&map, kf_widen(other.velocity));
    other = (sighting){image, {(float)velocity.x, (float)velocity.y, (float)velocity.z}, 0};
  }
  return other;
}

/* `further` is the signed time for which the stretching goes on at its present rate. */
static double stretching_at(const kf_leg *leg, const sighting *seen, const stencil *at,
                            double further) {
  const double probe = 1e-2;
  kf_point columns[3], later[3];
  for (int axis = 0; axis < 3; axis++) {
    const sighting low = seen[at->sides[axis][0]];
    const sighting high = leg->period_count > 0
                              ? beside(leg, seen[at->sides[axis][1]], low.position)
                              : seen[at->sides[axis][1]];
    columns[axis] = kf_times(kf_minus(high.position, low.position), at->inverse_widths[axis]);
    later[axis] = kf_along(columns[axis], kf_minus(kf_widen(high.velocity), kf_widen(low.velocity)),
                           probe * further * at->inverse_widths[axis]);
  }
  const double now = log_of_stretch(columns);
  return further == 0 ? now : now + (log_of_stretch(later) - now) / probe;
}

/* Settles the points whose stencils broke since the look before, or at the last look all the rest.
 */
static void settle(const kf_ftle *ftle, const kf_leg *leg, float *exponents, float *traced_times) {
  const kf_grid *grid = &ftle->grid;
  int shift[3];
  for (int axis = 0; axis < 3; axis++)
    shift[axis] = ftle->traced.dimensions[axis] > grid->dimensions[axis];
#pragma omp parallel for collapse(2)                                                               \
    schedule(dynamic, 16) if (ftle->point_count > KF_WORTH_THREADS / 8)
  for (int z = 0; z < grid->dimensions[2]; z++) {
    for (int y = 0; y < grid->dimensions[1]; y++) {
      int64_t point = ((int64_t)z * grid->dimensions[1] + y) * grid->dimensions[0];
      for (int x = 0; x < grid->dimensions[0]; x++, point++) {
        if (traced_times[point] != INFINITY)
          continue;
        const stencil at = stencil_at(ftle, (int[]){x + shift[0], y + shift[1], z + shift[2]});
        const bool has_broken = at.end < INFINITY;
        if (!has_broken && ftle->looks < LOOKS)
          continue;
        const double further = has_broken ? (at.end - ftle->last_look) * leg->direction : 0;
        exponents[point] =
            at.end == OUTSIDE || ftle->duration == 0
                ? NAN
                : (float)(stretching_at(leg, ftle->sightings[(ftle->looks - has_broken) % 2], &at,
                                        further) /
                          ftle->duration);
        traced_times[point] = (float)kf_clamp(at.end, 0, ftle->duration);
      }
    }
  }
}

kf_status kf_ftle_run(kf_ftle *ftle, kf_progress progress, float *exponents, float *traced_times,
                      int *needed_step, kf_error *error) {
  *needed_step = KF_NO_STEP;
  for (; ftle->looks <= LOOKS; ftle->looks++) {
    const double time = time_of_look(ftle, ftle->looks);
    const kf_progress stage =
        kf_stage_of(progress, fmax(ftle->looks - 1, 0) / LOOKS, (double)ftle->looks / LOOKS);
    KF_TRY(kf_tracer_seek(ftle->tracer, kf_time_after(&ftle->timeline, time), stage, needed_step,
                          error));
    if (*needed_step != KF_NO_STEP)
      break;
    kf_roll roll;
    KF_TRY(kf_tracer_roll(ftle->tracer, &roll, error));
    if (ftle->team.size > 1)
      KF_TRY(muster(ftle, &roll, error));
    if (ftle->team.rank > 0)
      continue;
    if (ftle->looks < 2)
      memset(ftle->sightings[ftle->looks], 0, sizeof(sighting) * (size_t)ftle->traced_count);
    for (int64_t point = 0; ftle->looks == 0 && point < ftle->point_count; point++)
      traced_times[point] = INFINITY;
    const int64_t living = look_at(ftle, &roll);
    if (ftle->looks == LOOKS || (ftle->looks > 0 && living < ftle->living))
      settle(ftle, roll.leg, exponents, traced_times);
    ftle->living = living;
    ftle->last_look = time;
  }
  return KF_OK;
}
