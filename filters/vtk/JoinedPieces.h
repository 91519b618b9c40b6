// Makes one data object of the pieces that several MPI ranks had. Ghost cells stay, with their
// flags.
#ifndef Kineflow_JoinedPieces_h
#define Kineflow_JoinedPieces_h

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <vector>

namespace kineflow {

using DataObjects = std::vector<vtkSmartPointer<vtkDataObject>>;

bool KeepsTypeWhenJoined(vtkDataObject *piece);

// Composites are joined block by block. Null pieces are left out, and give null if all are.
vtkSmartPointer<vtkDataObject> JoinPieces(DataObjects pieces);

// The pieces are datasets, or partitioned ones.
vtkSmartPointer<vtkDataObject> AsPartitions(const DataObjects &pieces);

} // namespace kineflow

#endif
