#ifndef Kineflow_Blanking_h
#define Kineflow_Blanking_h

#include <cstdint>
#include <vector>

class vtkDataSet;

namespace kineflow {

// The cells' ghost flags, in which those with a hidden point are hidden too. Empty if no point is
// hidden. Either list of flags may be null, and the dataset needs only its cells.
std::vector<uint8_t> BlankCells(vtkDataSet *dataSet, const uint8_t *ofCells,
                                const uint8_t *ofPoints, int64_t pointCount, int64_t cellCount);

} // namespace kineflow

#endif
