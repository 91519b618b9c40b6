// What the writer and the reader of a model file's nodes agree on.
#ifndef Kineflow_SceneFormat_h
#define Kineflow_SceneFormat_h

#include <string>

namespace kineflow::scene {

// By a Column's association, plus one.
inline constexpr const char *Places[] = {"geometry", "point", "cell", "field"};

constexpr int MostDepth = 100, MostNodes = 1000000;

inline bool IsTree(const std::string &type) {
  return type == "vtkMultiBlockDataSet" || type == "vtkMultiPieceDataSet" ||
         type == "vtkPartitionedDataSet" || type == "vtkPartitionedDataSetCollection";
}

} // namespace kineflow::scene

#endif
