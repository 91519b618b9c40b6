// A dataset's cells in a model file: in full, or as what is left of an earlier mesh.
#ifndef Kineflow_StoredMeshes_h
#define Kineflow_StoredMeshes_h

#include "StoredArrays.h"

#include <vtkDataSet.h>

#include <optional>

namespace kineflow {

// For points and for cells: the earlier index of each. Absent if all are kept.
using Survivors = std::array<std::optional<std::vector<int32_t>>, 2>;

inline kf_survivors Lend(const std::vector<int32_t> &kept) {
  return {kept.data(), static_cast<int64_t>(kept.size())};
}

struct StoredMesh {
  vtkSmartPointer<vtkDataSet> Structure; // with no points
  int64_t PointCount = 0, CellCount = 0;
  Survivors Kept;
};

bool IsStorableMesh(const std::string &type);

// `base` is the mesh that it has survivors of, if any. The caller notes which that is.
Json PutMesh(HeapWriter &heap, const StoredMesh &mesh, vtkDataSet *base);
StoredMesh GetMesh(HeapReader &heap, const Json &description, const StoredMesh *base);

} // namespace kineflow

#endif
