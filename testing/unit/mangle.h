/* Small series of meshes with every flaw that a file or a filter could give them. */
#ifndef KF_TESTING_MANGLE_H
#define KF_TESTING_MANGLE_H

#include "scene.h"

/* Its arrays have no spare room, so that the sanitizers see any read past their ends. */
scene *make_mangled_scene();

/* Such as NaN, infinity, or the largest float. */
double odd_real();

/* Mostly on a point of the first step, or between some. */
kf_point place_in(const scene *made);

#endif
