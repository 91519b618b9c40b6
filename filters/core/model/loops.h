/* The vector loops of the model's coder. Each runs on the calling thread. Those that decode give
   the same bits with every instruction set. */
#ifndef KF_MODEL_LOOPS_H
#define KF_MODEL_LOOPS_H

#include <stdint.h>

/* A row is one step of a tile, as offsets from its origin in units of the bound. */
typedef struct {
  bool is_double;
  int count; /* of values */
  const void *origin;
  double unit;
} kf_scaling;

typedef struct {
  float energy, peak;
} kf_row_size;

/* By value modulo the number of lanes, and so by component for the usual numbers of those. */
enum { KF_BOX_LANES = 48 };
typedef struct {
  double lowest[KF_BOX_LANES], highest[KF_BOX_LANES], furthest[KF_BOX_LANES];
} kf_lane_box;

/* Modes and rows lie one after another, each with `length` values. */
typedef struct {
  /* What is not finite or too far off becomes 0. Returns whether a value is negative. */
  bool (*to_row)(const kf_scaling *scaling, const void *values, float *row);
  void (*from_row)(const kf_scaling *scaling, const float *row, double floor, void *values);
  /* Fills products[row * stride] with each row's product with the mode. */
  void (*project)(const int16_t *mode, int length, const float *rows, int count, float *products,
                  int stride);
  /* Adds the weighted modes to the row, in their order. */
  void (*add_modes)(const int16_t *modes, int length, int rank, const float *weights, float *row);
  kf_row_size (*size_of)(const float *row, int length);
  /* Fills the lowest and highest value of each component, and then of the squared length. */
  void (*find_ranges)(const void *values, bool is_double, int tuples, int components,
                      double ranges[][2]);
  /* Copies values, which may be in place already, and finds their box and distance from the origin.
   */
  void (*copy_and_box)(const kf_scaling *scaling, const void *values, void *copy, kf_lane_box *box);
} kf_model_loops;

/* cpu_loops.c, compiled once for each instruction set. */
extern const kf_model_loops kf_model_scalar, kf_model_avx2, kf_model_avx512;

const kf_model_loops *kf_widest_model_loops();

#endif
