#include "VelocityChoice.h"

#include <vtksys/RegularExpression.hxx>
#include <vtksys/SystemTools.hxx>

#include <utility>

namespace kineflow {

int VelocityLikelihood(const std::string &name, int components, bool onPoints) {
  // The first pattern that matches decides.
  static const std::pair<const char *, int> ranks[] = {
      {"^(u|v|vel|velocity)_?$", 5},
      {"disp|acc|normal|vort|force|grad|coord|stress|tangent|angular|mesh|grid|motion", 0},
      {"veloc", 4},
      {"^(vel|u[._]|umean|urel|wind|flow)", 3},
      {"momentum|vector", 2}};
  const std::string lower = vtksys::SystemTools::LowerCase(name);
  int rank = 1;
  for (const auto &[pattern, value] : ranks) {
    if (vtksys::RegularExpression(pattern).find(lower)) {
      rank = value;
      break;
    }
  }
  // Point data that a reader derives holds the boundary conditions, which cell data lacks.
  return 4 * rank + (components == 3 ? 2 : 0) + (onPoints ? 1 : 0);
}

} // namespace kineflow
