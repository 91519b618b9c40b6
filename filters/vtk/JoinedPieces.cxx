#include "JoinedPieces.h"

#include "LentArrays.h"

#include <vtkAppendDataSets.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointSet.h>

#include <algorithm>

namespace kineflow {
namespace {

vtkSmartPointer<vtkDataObject> Append(const DataObjects &pieces) {
  std::vector<vtkDataObject *> filled;
  for (vtkDataObject *piece : pieces)
    if (piece->GetNumberOfElements(vtkDataObject::POINT) > 0)
      filled.push_back(piece);
  if (filled.size() < 2)
    return filled.empty() ? pieces.front().Get() : filled.front();
  vtkNew<vtkAppendDataSets> append;
  const bool areSurfaces =
      std::ranges::all_of(filled, [](vtkDataObject *piece) { return piece->IsA("vtkPolyData"); });
  append->SetOutputDataSetType(areSurfaces ? VTK_POLY_DATA : VTK_UNSTRUCTURED_GRID);
  for (vtkDataObject *piece : filled)
    for (vtkDataSet *dataSet : DataSetsIn(piece))
      append->AddInputData(dataSet);
  append->Update();
  append->GetOutput()->GetFieldData()->ShallowCopy(filled.front()->GetFieldData());
  return append->GetOutput();
}

// Both kinds of tree have these methods, under other names.
template <typename Tree, typename Child, typename Count, typename Get>
vtkSmartPointer<vtkDataObject> JoinChildren(const DataObjects &pieces, Count count, Get get,
                                            void (Tree::*set)(unsigned, Child *)) {
  const auto whole = vtkSmartPointer<Tree>::New();
  whole->ShallowCopy(pieces.front());
  for (unsigned place = 0;; place++) {
    DataObjects children;
    for (vtkDataObject *piece : pieces) {
      Tree *tree = Tree::SafeDownCast(piece);
      if (!tree)
        throw Failure("The pieces have different trees of blocks.");
      if (place < (tree->*count)())
        children.emplace_back((tree->*get)(place));
    }
    if (children.empty())
      return whole;
    (whole.Get()->*set)(place, Child::SafeDownCast(JoinPieces(children)));
  }
}

} // namespace

bool KeepsTypeWhenJoined(vtkDataObject *piece) {
  return !piece->IsA("vtkDataSet") || piece->IsA("vtkPolyData") ||
         piece->IsA("vtkUnstructuredGrid");
}

vtkSmartPointer<vtkDataObject> AsPartitions(const DataObjects &pieces) {
  const auto whole = vtkSmartPointer<vtkPartitionedDataSet>::New();
  for (vtkDataObject *piece : pieces)
    for (vtkDataSet *dataSet : DataSetsIn(piece))
      whole->SetPartition(whole->GetNumberOfPartitions(), dataSet);
  if (!pieces.empty())
    whole->GetFieldData()->ShallowCopy(pieces.front()->GetFieldData());
  return whole;
}

vtkSmartPointer<vtkDataObject> JoinPieces(DataObjects pieces) {
  std::erase_if(pieces, std::logical_not());
  if (pieces.size() < 2)
    return pieces.empty() ? nullptr : pieces.front();
  vtkDataObject *first = pieces.front();
  if (first->IsA("vtkPartitionedDataSet")) {
    auto whole = vtk::TakeSmartPointer(first->NewInstance());
    whole->ShallowCopy(AsPartitions(pieces));
    return whole;
  }
  using Blocks = vtkMultiBlockDataSet;
  using Collection = vtkPartitionedDataSetCollection;
  if (Blocks::SafeDownCast(first))
    return JoinChildren(pieces, &Blocks::GetNumberOfBlocks, &Blocks::GetBlock, &Blocks::SetBlock);
  if (Collection::SafeDownCast(first))
    return JoinChildren(pieces, &Collection::GetNumberOfPartitionedDataSets,
                        &Collection::GetPartitionedDataSet, &Collection::SetPartitionedDataSet);
  return Append(pieces);
}

} // namespace kineflow
