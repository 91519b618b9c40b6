// Arrays that a model file holds exactly, and how its index describes them.
#ifndef Kineflow_StoredArrays_h
#define Kineflow_StoredArrays_h

#include "HeapWriter.h"

#include <vtkAbstractArray.h>
#include <vtkSmartPointer.h>
#include <vtk_nlohmannjson.h>
#include VTK_NLOHMANN_JSON(json.hpp)

namespace kineflow {

using Json = nlohmann::json;

// A name that is not UTF-8 becomes a list of its bytes.
Json DescribeText(const std::string &text);
std::string TextFrom(const Json &text);

// Fails unless it is an integer in the range.
int64_t NumberFrom(const Json &number, int64_t lowest, int64_t highest);

Address PutPacked(HeapWriter &heap, const void *values, kf_items items);

// The first gives the type and the size, and the second the values too. Each value is packed as
// its difference from the one `lag` before, or for 0 from the same component of the last tuple.
Json DescribeShape(vtkAbstractArray *array);
Json PutArray(HeapWriter &heap, vtkAbstractArray *array, int lag = 0);

// The first leaves the values unset.
vtkSmartPointer<vtkAbstractArray> NewArrayOfShape(const Json &shape);
vtkSmartPointer<vtkAbstractArray> GetArray(HeapReader &heap, const Json &description);

// Null if the array's tuples are not plain bytes.
vtkSmartPointer<vtkAbstractArray> KeepTuples(vtkAbstractArray *array, kf_survivors kept);

} // namespace kineflow

#endif
