// Says what a decimation reached, and how far its fields are from the input's.
#ifndef Kineflow_DecimationReport_h
#define Kineflow_DecimationReport_h

#include "Decimation.h"

class vtkPolyData;

namespace kineflow {

// As in "Removed 50.0 % of 44832 tetrahedra."
std::string ReductionInWords(const kf_coarse &coarse);
std::string StopReason(const kf_coarse &coarse);

// Adds the figures to the output's field data, and returns the errors in words. `pointErrors` may
// be null.
std::string Report(const Decimation &decimation, const SolidInput &input,
                   vtkUnstructuredGrid *output, vtkPolyData *pointErrors);

} // namespace kineflow

#endif
