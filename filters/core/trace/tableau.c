#include "trace/tableau.h"

/* The error weights give the difference to a method of another order on the same slopes. */
static const kf_tableau tableaus[] = {
    /* Against the trapezoidal rule. */
    [KF_EULER] = {1, 2, {1}, {{1}}, {-0.5F, 0.5F}},
    /* Kutta's method, against the midpoint rule. */
    [KF_RK3] = {3,
                3,
                {0.5F, 1, 1},
                {{0.5F}, {-1, 2}, {1.F / 6, 4.F / 6, 1.F / 6}},
                {1.F / 6, -2.F / 6, 1.F / 6, 0}},
    /* Against the midpoint rule. The usual third-order estimate has no term for the curvature of
       the path, and misses the kinks at cell faces. */
    [KF_RK4] = {4,
                3,
                {0.5F, 0.5F, 1, 1},
                {{0.5F}, {0, 0.5F}, {0, 0, 1}, {1.F / 6, 2.F / 6, 2.F / 6, 1.F / 6}},
                {1.F / 6, -1.F / 6, -1.F / 6, 1.F / 6, 0}},
    /* Dormand and Prince (1980), with their embedded estimate. */
    [KF_DOPRI5] = {6,
                   5,
                   {0.2F, 0.3F, 0.8F, 8.F / 9, 1, 1},
                   {{0.2F},
                    {3.F / 40, 9.F / 40},
                    {44.F / 45, -56.F / 15, 32.F / 9},
                    {19372.F / 6561, -25360.F / 2187, 64448.F / 6561, -212.F / 729},
                    {9017.F / 3168, -355.F / 33, 46732.F / 5247, 49.F / 176, -5103.F / 18656},
                    {35.F / 384, 0, 500.F / 1113, 125.F / 192, -2187.F / 6784, 11.F / 84}},
                   {71.F / 57600, 0, -71.F / 16695, 71.F / 1920, -17253.F / 339200, 22.F / 525,
                    -1.F / 40}},
};

kf_tableau kf_tableau_of(kf_integrator integrator) { return tableaus[integrator]; }
