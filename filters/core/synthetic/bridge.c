/* Four stone arches of 65 m, which sag and give way one after another. Each is a row of blocks that
   fall, tumble and hit the ground on their own. */
#include "synthetic/bricks.h"

enum { SPANS = 4, BLOCKS_IN_A_SPAN = 10, BLOCKS = SPANS * BLOCKS_IN_A_SPAN, PIERS = SPANS + 1 };
static constexpr double SPAN = 65;
static constexpr double PIER = 8;
static constexpr double WIDTH = 13;
static constexpr double DECK = 42;
static constexpr double SPRING = 22;
static constexpr double RISE = 16;
static constexpr double GRAVITY = 9.81;
static constexpr double SAG = 0.6;
static constexpr double SAG_TIME = 1.2;
static constexpr double SETTLING_TIME = 0.35;

/* The members of a brick's state. */
enum { SHIFT_X, SHIFT_Y, SHIFT_Z, PITCH, YAW, LOAD };

/* Its side view: x and z of the lower left, lower right, upper left and upper right corners. */
typedef struct {
  double x[4], z[4], middle_x, middle_z;
} outline;

static outline outline_of(int brick) {
  outline made = {.z = {0, 0, DECK, DECK}};
  const int span = brick / BLOCKS_IN_A_SPAN;
  for (int side = 0; side < 2; side++) {
    const double along = (double)(brick % BLOCKS_IN_A_SPAN + side) / BLOCKS_IN_A_SPAN;
    made.x[side] = made.x[side + 2] = brick < BLOCKS
                                          ? span * (SPAN + PIER) + PIER + along * SPAN
                                          : (brick - BLOCKS) * (SPAN + PIER) + side * PIER;
    made.z[side] = brick < BLOCKS ? SPRING + 4 * RISE * along * (1 - along) : 0;
  }
  made.middle_x = (made.x[0] + made.x[1]) / 2;
  made.middle_z = (made.z[0] + made.z[1] + 2 * DECK) / 4;
  return made;
}

static double failure_of(int brick) {
  const int span = brick / BLOCKS_IN_A_SPAN;
  return 2 + 3.5 * span;
}

/* From -1 to 1 across the span. */
static double offset_of(int brick) {
  return (2.0 * (brick % BLOCKS_IN_A_SPAN) + 1) / BLOCKS_IN_A_SPAN - 1;
}

static double pitch_rate_of(int brick) {
  return -0.45 * offset_of(brick) + 0.5 * (kf_dice(brick, 0) - 0.5);
}

/* How far the middle is above the lowest corner. */
static double clearance(const outline *shape, double pitch) {
  double most = 0;
  for (int i = 0; i < 4; i++)
    most = fmax(most, (shape->x[i] - shape->middle_x) * sin(pitch) -
                          (shape->z[i] - shape->middle_z) * cos(pitch));
  return most;
}

/* It joins the sag, which grows with the square of the time, with no jump in speed. */
static double drop_after(int brick, double fall_time) {
  const double sag = SAG * (1 - offset_of(brick) * offset_of(brick));
  const double sagging = kf_clamp(1 + fall_time / SAG_TIME, 0, 1), falling = fmax(fall_time, 0);
  return sag * (sagging * sagging + 2 * falling / SAG_TIME) + GRAVITY / 2 * falling * falling;
}

static double fall_time_of(int brick) {
  const outline shape = outline_of(brick);
  double early = 0, late = 4;
  for (int i = 0; i < 40; i++) {
    const double time = (early + late) / 2;
    const bool is_aloft =
        shape.middle_z - drop_after(brick, time) > clearance(&shape, pitch_rate_of(brick) * time);
    *(is_aloft ? &early : &late) = time;
  }
  return early;
}

static void prepare(int brick, double time, double *state) {
  memset(state, 0, sizeof *state * KF_BRICK_STATE);
  state[LOAD] = 1;
  if (brick >= BLOCKS)
    return;
  const outline shape = outline_of(brick);
  const double since = time - failure_of(brick), fall_time = fall_time_of(brick);
  const double aloft = kf_clamp(since, 0, fall_time), down = fmax(since - fall_time, 0);
  const double settled = 1 - exp(-down / SETTLING_TIME), travel = aloft + SETTLING_TIME * settled;
  const double landing_pitch = pitch_rate_of(brick) * aloft;
  state[PITCH] =
      landing_pitch +
      settled * (M_PI / 2 * round(landing_pitch / (M_PI / 2) + copysign(0.3, landing_pitch)) -
                 landing_pitch);
  state[YAW] = 0.5 * (kf_dice(brick, 1) - 0.5) * travel;
  state[SHIFT_X] = (2 * (kf_dice(brick, 2) - 0.5) - 1.5 * offset_of(brick)) * travel;
  state[SHIFT_Y] = 5 * (kf_dice(brick, 3) - 0.5) * travel;
  state[SHIFT_Z] =
      down > 0 ? clearance(&shape, state[PITCH]) - shape.middle_z : -drop_after(brick, since);
  const double sagging = kf_clamp(1 + since / SAG_TIME, 0, 1), blow = down / 0.15;
  state[LOAD] = (1 + 2 * sagging * sagging) * exp(-pow(fmax(since, 0) / 0.3, 2)) +
                6 * blow * blow * exp(-blow) + 0.2 * settled;
}

static void place_layer(int brick, const double *state, double height, kf_row_end corners[4]) {
  const outline shape = outline_of(brick);
  const double pitch[2] = {cos(state[PITCH]), sin(state[PITCH])},
               yaw[2] = {cos(state[YAW]), sin(state[YAW])};
  for (int i = 0; i < 4; i++) {
    const int side = i / 2;
    const kf_point rest = {shape.x[side], (0.5 - i % 2) * WIDTH,
                           shape.z[side] + height * (DECK - shape.z[side])};
    const double x = rest.x - shape.middle_x, z = rest.z - shape.middle_z;
    const double pitched = x * pitch[0] + z * pitch[1];
    corners[i] = (kf_row_end){rest,
                              {rest.x + (pitched * yaw[0] - rest.y * yaw[1] - x) + state[SHIFT_X],
                               pitched * yaw[1] + rest.y * yaw[0] + state[SHIFT_Y],
                               rest.z + (z * pitch[0] - x * pitch[1] - z) + state[SHIFT_Z]},
                              state[LOAD] * (3 - 2.5 * height)};
  }
}

/* A block loses its joints when its arch gives way, and its underside when it lands. */
static kf_cell_range whole_cells(int brick, double time, kf_cell_range all) {
  if (brick >= BLOCKS || time <= failure_of(brick))
    return all;
  all.first[0] = (int)ceil(all.end[0] * 0.08);
  all.first[1] = time > failure_of(brick) + fall_time_of(brick) ? (int)ceil(all.end[1] * 0.08) : 0;
  return all;
}

const kf_structure_model kf_bridge = {18,      BLOCKS + PIERS, {13, 6.5, 12},
                                      prepare, place_layer,    whole_cells};
