// Makes the core's skeletons from data objects, and data objects from the core's snapshots.
#ifndef Kineflow_Skeletons_h
#define Kineflow_Skeletons_h

#include "Dissection.h"
#include "MeshIdentity.h"

#include <vtkWeakPointer.h>

#include <unordered_map>

namespace kineflow {

// Skeletons from one maker share the meshes and held arrays that are the same.
class SkeletonMaker {
public:
  // It lasts until the next call, unless it is retained.
  kf_skeleton *From(vtkDataObject *data, LentChannels &channels);

private:
  void Detach(Part &part, size_t &bytes);

  Owned<kf_skeleton, kf_skeleton_release> Last;
  uint64_t LastHash = 0;
  std::unordered_map<unsigned, MeshIdentity> Meshes; // by place
  std::unordered_map<uint64_t, vtkWeakPointer<vtkObject>> Shared;
  size_t SharedAfterSweep = 0;
};

// For skeletons from a SkeletonMaker. There is a part for each piece.
const std::vector<Part> &PartsOf(const kf_skeleton &skeleton);
const Part *TreeOf(const kf_skeleton &skeleton); // null unless it is of a composite
void Assemble(const kf_snapshot &snapshot, vtkDataObject *output);

} // namespace kineflow

#endif
