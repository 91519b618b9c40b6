#ifndef Kineflow_VelocityChoice_h
#define Kineflow_VelocityChoice_h

#include <string>

namespace kineflow {

// Ranks arrays of two or three components by how likely each is to be the velocity.
int VelocityLikelihood(const std::string &name, int components, bool onPoints);

} // namespace kineflow

#endif
