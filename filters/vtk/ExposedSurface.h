// Every face, shell, beam and vertex that is visible at some step, while cells are deleted.
#ifndef Kineflow_ExposedSurface_h
#define Kineflow_ExposedSurface_h

#include "PlaybackCore.h"

#include <vtkIdList.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

#include <array>
#include <vector>

namespace kineflow {

// Tuple `From[i]` of a block is tuple `To[i]` of the surface.
struct TupleList {
  vtkNew<vtkIdList> From, To;
};

struct ExposedSurface {
  // `deaths` has, by block and cell, the first step at which the cell is gone.
  ExposedSurface(const std::vector<vtkDataSet *> &blocks,
                 const std::vector<std::vector<int>> &deaths);

  vtkNew<vtkPolyData> Mesh;                     // with points and cells, and no arrays
  std::vector<std::array<TupleList, 2>> Tuples; // by block: for points and for cells
  std::vector<std::array<int, 2>> Lives; // by cell: its first step, and the one after its last
};

} // namespace kineflow

#endif
