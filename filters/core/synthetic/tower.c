/* A tapered, twisted tower of 632 m in an earthquake: a sum of bending and twisting modes, each
   driven by the same broadband shaking. */
#include "synthetic/bricks.h"

enum { MODES = 6, WAYS = 3, WAVES = 96 }; /* it bends along x and y, and twists */
static constexpr double HEIGHT = 632;
static constexpr double BASE_RADIUS = 58;
static constexpr double DAMPING = 0.05;
static const double FREQUENCIES[MODES] = {0.11, 0.32, 0.62, 1.0, 1.5, 2.1}; /* of bending, in Hz */

/* The steady response to waves from 0.08 to 5 Hz, under an envelope that rises and dies away. */
static void prepare(int brick, double time, double *state) {
  memset(state, 0, sizeof *state * KF_BRICK_STATE);
  const double envelope = pow(time / 10, 2) * exp(2 - time / 5);
  for (int i = 0; i < WAYS * WAVES; i++) {
    const int way = i / WAVES;
    const double frequency = 0.08 * pow(5 / 0.08, (i % WAVES + kf_dice(i, 0)) / WAVES);
    const double phase = 2 * M_PI * (frequency * time + kf_dice(i, 1));
    const double cosine = cos(phase), sine = sin(phase), acceleration = 0.25 * sqrt(frequency);
    for (int mode = 0; mode < MODES; mode++) {
      const double own = FREQUENCIES[mode] * (way == 2 ? 1.9 : 1 + 0.04 * way);
      const double real = own * own - frequency * frequency,
                   imaginary = 2 * DAMPING * own * frequency;
      state[way * MODES + mode] += envelope * acceleration * 1.27 / (2 * mode + 1) *
                                   (real * cosine + imaginary * sine) /
                                   (4 * M_PI * M_PI * (real * real + imaginary * imaginary));
    }
  }
}

static void place_layer(int brick, const double *state, double height, kf_row_end corners[4]) {
  double sway[WAYS] = {}, slope[WAYS] = {}, curvature[WAYS] = {};
  for (int mode = 0; mode < MODES; mode++) {
    const double wave = (mode + 0.5) * M_PI, cosine = cos(wave * height), sine = sin(wave * height);
    for (int way = 0; way < WAYS; way++) {
      sway[way] += state[way * MODES + mode] * (1 - cosine);
      slope[way] += state[way * MODES + mode] * sine * wave / HEIGHT;
      curvature[way] += state[way * MODES + mode] * cosine * wave * wave / (HEIGHT * HEIGHT);
    }
  }
  const double radius = BASE_RADIUS * (1 - 0.45 * height), turn = sway[2] / BASE_RADIUS;
  const double quarters[4] = {5, 7, 3, 1};
  for (int i = 0; i < 4; i++) {
    const double angle = M_PI / 4 * quarters[i] + 2 * M_PI / 3 * height;
    const kf_point rest = {radius * cos(angle), radius * sin(angle), height * HEIGHT};
    const kf_point move = {sway[0] - turn * rest.y, sway[1] + turn * rest.x,
                           -slope[0] * rest.x - slope[1] * rest.y};
    corners[i] =
        (kf_row_end){rest, kf_plus(rest, move),
                     15 * (1 - height) + 3e4 * (curvature[0] * rest.x + curvature[1] * rest.y)};
  }
}

static kf_cell_range whole_cells(int brick, double time, kf_cell_range all) { return all; }

const kf_structure_model kf_tower = {40, 1, {1, 1, 9}, prepare, place_layer, whole_cells};
