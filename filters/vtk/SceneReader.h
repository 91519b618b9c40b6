#ifndef Kineflow_SceneReader_h
#define Kineflow_SceneReader_h

#include "Skeletons.h"
#include "StoredMeshes.h"

namespace kineflow {

// A skeleton, and where the values of its channels are among the act's.
struct Scene {
  struct Source {
    int Channel;
    const int32_t *Tuples; // null for all
  };

  Owned<kf_skeleton, kf_skeleton_release> Skeleton;
  std::vector<Source> Sources;
  std::vector<std::shared_ptr<const StoredMesh>> Meshes; // which own the tuples
};

// Makes scenes from a model file's nodes and meshes. What the last one had is not read again.
class SceneReader {
public:
  SceneReader(HeapReader &heap, const Json &index) : Heap(heap), Index(index) {}

  Scene Get(const Json &root, const std::vector<kf_channel> &channels);

  // A composite's tree without its datasets, or null for a dataset.
  vtkSmartPointer<vtkDataObject> Outline(const Json &root);

  // An empty object of a node's type.
  vtkSmartPointer<vtkDataObject> NewLike(const Json &number) const;

private:
  struct Walk;
  const Json &Entry(const char *table, const Json &number) const;
  std::shared_ptr<const StoredMesh> GetMesh(const Json &number, bool isBase);
  vtkSmartPointer<vtkAbstractArray> GetHeld(const Json &description);
  Column GetColumn(const Json &description, const StoredMesh *mesh, Walk &walk);
  vtkSmartPointer<vtkDataObject> GetNode(const Json &number, Walk &walk);
  void AddChildren(const Json &node, vtkDataObject *tree, Walk &walk);

  struct Cache {
    std::map<const Json *, std::shared_ptr<const StoredMesh>> Meshes;
    std::map<std::string, vtkSmartPointer<vtkAbstractArray>> Arrays;
  };

  HeapReader &Heap;
  const Json &Index;
  SkeletonMaker Skeletons;
  Cache Present, Earlier;
};

} // namespace kineflow

#endif
