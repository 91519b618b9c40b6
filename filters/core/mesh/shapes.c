#include "mesh/shapes.h"

#include "mesh/input.h"

/* clang-format off */
static const kf_cell_shape tetrahedron = {
    4, 4, {{0, 1, 2, -1}, {0, 1, 3, -1}, {1, 2, 3, -1}, {2, 0, 3, -1}},
    6, {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}}};
static const kf_cell_shape voxel = {
    8, 6, {{0, 1, 3, 2, -1}, {4, 5, 7, 6, -1}, {0, 1, 5, 4, -1},
           {2, 3, 7, 6, -1}, {0, 2, 6, 4, -1}, {1, 3, 7, 5, -1}},
    0, {{}}};
static const kf_cell_shape pentagonal_prism = {
    10, 7, {{0, 1, 2, 3, 4, -1}, {5, 6, 7, 8, 9, -1}, {0, 1, 6, 5, -1}, {1, 2, 7, 6, -1},
            {2, 3, 8, 7, -1}, {3, 4, 9, 8, -1}, {4, 0, 5, 9, -1}},
    0, {{}}};
static const kf_cell_shape hexagonal_prism = {
    12, 8, {{0, 1, 2, 3, 4, 5, -1}, {6, 7, 8, 9, 10, 11, -1}, {0, 1, 7, 6, -1}, {1, 2, 8, 7, -1},
            {2, 3, 9, 8, -1}, {3, 4, 10, 9, -1}, {4, 5, 11, 10, -1}, {5, 0, 6, 11, -1}},
    0, {{}}};
/* clang-format on */

static const kf_cell_layout layouts[] = {
    [KF_TETRAHEDRON] = {&tetrahedron, 0, false},
    [KF_VOXEL] = {&voxel, 0, false},
    [KF_HEXAHEDRON] = {&kf_hexahedron, 0, false},
    [KF_WEDGE] = {&kf_wedge, 0, false},
    [KF_PYRAMID] = {&kf_pyramid, 0, false},
    [15] = {&pentagonal_prism, 0, false},
    [16] = {&hexagonal_prism, 0, false},
    /* Quadratic. */
    [24] = {&tetrahedron, 6, false},
    [25] = {&kf_hexahedron, 12, false},
    [26] = {&kf_wedge, 9, false},
    [27] = {&kf_pyramid, 8, false},
    /* Biquadratic and triquadratic. */
    [29] = {&kf_hexahedron, 12, true},
    [32] = {&kf_wedge, 9, true},
    [33] = {&kf_hexahedron, 12, true},
    [37] = {&kf_pyramid, 8, true},
    /* Quadratic in two directions only. */
    [31] = {&kf_wedge, 0, true},
};

kf_cell_layout kf_layout_of_type(int type) {
  return type < (int)(sizeof layouts / sizeof *layouts) ? layouts[type] : layouts[0];
}
