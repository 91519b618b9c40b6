#ifndef Kineflow_SceneWriter_h
#define Kineflow_SceneWriter_h

#include "Skeletons.h"
#include "StoredMeshes.h"

namespace kineflow {

// Stores skeletons as a model file's nodes and meshes. What steps have in common is stored once.
class SceneWriter {
public:
  explicit SceneWriter(HeapWriter &heap) : Heap(heap) {}

  // Returns the number of its root node. The kinship is as in kf_model_sink.
  size_t Put(kf_skeleton *skeleton, const kf_kinship *kinship);
  const kf_skeleton &ActBase() const { return *this->Base; }

  // Each entry is there once.
  struct Table {
    size_t Add(Json entry);
    Json Entries = Json::array();
    std::unordered_map<std::string, size_t> Numbers;
  } Nodes, Meshes;

private:
  struct Walk;
  Json PutTree(vtkDataObject *structure, Walk &walk);
  Json PutLeaf(const Part &part, Walk &walk);
  Json PutColumn(const Column &column, const Part *base, const Survivors &kept);
  Json PutHeld(const Column &column, const Part *base, const Survivors &kept);

  HeapWriter &Heap;
  Owned<kf_skeleton, kf_skeleton_release> Base, Last;
  size_t LastRoot = 0;
  // For the present act, by hash.
  std::unordered_map<uint64_t, size_t> MeshNumbers;
  std::unordered_map<uint64_t, Json> Held;
};

} // namespace kineflow

#endif
