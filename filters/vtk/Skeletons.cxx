#include "Skeletons.h"

#include <vtkCellArray.h>
#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataAssembly.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkInformation.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointSet.h>

namespace kineflow {
namespace {

struct Skeleton : kf_skeleton {
  std::optional<Part> Tree;
  std::vector<Part> Parts;
  std::vector<kf_piece> Pieces;
  std::vector<kf_channel> Channels;
  LentArrays Arrays;
};

void ListChannels(const Part &part, Skeleton &skeleton) {
  for (const Column &column : part.Columns) {
    if (!column.Site)
      continue;
    const vtkIdType tuples = column.Array->GetNumberOfTuples();
    skeleton.Channels.push_back({nullptr, static_cast<int>(&part - skeleton.Parts.data()),
                                 *column.Site, column.Array->GetDataType() == VTK_DOUBLE,
                                 column.Array->GetNumberOfComponents(), tuples});
    skeleton.layout = Mix(skeleton.layout, column.Hash);
  }
  skeleton.layout = Mix(Mix(skeleton.layout, part.Place), part.Mesh);
}

uint64_t HashAll(uint64_t hash, const Part &part) {
  for (const Column &column : part.Columns)
    hash = Mix(Mix(hash, column.Hash), column.Branch);
  return kf_hash(hash, part.Roles, sizeof part.Roles);
}

// Of all that a composite holds besides its leaves.
uint64_t HashTree(vtkCompositeDataSet *composite) {
  uint64_t hash = composite->GetDataObjectType();
  auto *tree = vtkDataObjectTree::SafeDownCast(composite);
  if (!tree)
    return hash;
  const auto nodes = vtk::TakeSmartPointer(tree->NewTreeIterator());
  nodes->VisitOnlyLeavesOff();
  nodes->SkipEmptyNodesOff();
  for (nodes->InitTraversal(); !nodes->IsDoneWithTraversal(); nodes->GoToNextItem()) {
    vtkInformation *meta = nodes->HasCurrentMetaData() ? nodes->GetCurrentMetaData() : nullptr;
    hash = HashText(Mix(hash, nodes->GetCurrentDataObject() != nullptr),
                    meta ? meta->Get(vtkCompositeDataSet::NAME()) : nullptr);
  }
  auto *collection = vtkPartitionedDataSetCollection::SafeDownCast(tree);
  if (collection && collection->GetDataAssembly())
    hash = HashText(hash, collection->GetDataAssembly()->SerializeToXML(vtkIndent()).c_str());
  return hash;
}

// Points the core's structs at what the skeleton owns.
void Describe(Skeleton &skeleton) {
  auto channel = skeleton.Channels.begin();
  for (const Part &part : skeleton.Parts) {
    kf_piece piece = {part.Place, part.Mesh, part.PointCount, part.CellCount, {}, {}};
    kf_cell_list *list = piece.lists;
    for (vtkCellArray *cells : CellListsOf(part.Structure))
      *list++ = {skeleton.Arrays.Lend(cells->GetOffsetsArray()),
                 skeleton.Arrays.Lend(cells->GetConnectivityArray())};
    if (part.IdColumn >= 0)
      piece.point_ids =
          skeleton.Arrays.Lend(vtkDataArray::SafeDownCast(part.Columns[part.IdColumn].Array));
    skeleton.Pieces.push_back(piece);
    for (const Column &column : part.Columns)
      if (column.Site)
        channel++->name = ChannelName(column);
  }
  skeleton.pieces = skeleton.Pieces.data();
  skeleton.piece_count = static_cast<int>(skeleton.Pieces.size());
  skeleton.channels = skeleton.Channels.data();
  skeleton.channel_count = static_cast<int>(skeleton.Channels.size());
  skeleton.references = 1;
  skeleton.destroy = [](kf_skeleton *self) { delete static_cast<Skeleton *>(self); };
}

vtkDataObject *NewStructureLike(vtkDataObject *data) {
  vtkDataObject *copy = data->NewInstance();
  if (auto *dataSet = vtkDataSet::SafeDownCast(copy))
    dataSet->CopyStructure(vtkDataSet::SafeDownCast(data));
  else if (auto *composite = vtkCompositeDataSet::SafeDownCast(copy))
    composite->CopyStructure(vtkCompositeDataSet::SafeDownCast(data));
  else
    copy->DeepCopy(data);
  if (auto *pointSet = vtkPointSet::SafeDownCast(copy))
    pointSet->SetPoints(nullptr);
  return copy;
}

// Readers may overwrite their arrays, so held ones are copied.
vtkAbstractArray *NewDetachedArray(const Column &column) {
  const auto copy = vtk::TakeSmartPointer(column.Array->NewInstance());
  if (!column.Site)
    CopyValues(column.Array, copy);
  copy->SetName(column.Array->GetName());
  copy->SetNumberOfComponents(column.Array->GetNumberOfComponents());
  copy->CopyComponentNames(column.Array);
  copy->Register(nullptr);
  return copy;
}

} // namespace

void SkeletonMaker::Detach(Part &part, size_t &bytes) {
  const auto share = [&](auto &held, uint64_t hash, auto makeNew) {
    auto &known = this->Shared[hash];
    if (known) {
      held = static_cast<decltype(held.Get())>(known.Get());
    } else {
      known = held = vtk::TakeSmartPointer(makeNew());
      bytes += 1024 * held->GetActualMemorySize();
    }
  };
  share(part.Structure, part.Mesh, [&] { return NewStructureLike(part.Structure); });
  for (Column &column : part.Columns)
    share(column.Array, column.Hash, [&] { return NewDetachedArray(column); });
  bytes +=
      sizeof(Part) + sizeof(kf_piece) + part.Columns.size() * (sizeof(Column) + sizeof(kf_channel));
}

kf_skeleton *SkeletonMaker::From(vtkDataObject *data, LentChannels &channels) {
  auto skeleton = std::make_unique<Skeleton>();
  const auto addPart = [&](vtkDataObject *leaf, unsigned place) {
    Part &part = skeleton->Parts.emplace_back(Dissect(leaf, channels));
    part.Place = place;
    part.Mesh =
        Mix(this->Meshes[place].Of(leaf), part.IdColumn < 0 ? 0 : part.Columns[part.IdColumn].Hash);
  };
  if (auto *composite = vtkCompositeDataSet::SafeDownCast(data)) {
    skeleton->Tree = Dissect(data, channels);
    uint64_t &tree = skeleton->Tree->Mesh = HashTree(composite);
    const auto leaves = vtk::TakeSmartPointer(composite->NewIterator());
    for (leaves->InitTraversal(); !leaves->IsDoneWithTraversal(); leaves->GoToNextItem()) {
      addPart(leaves->GetCurrentDataObject(), leaves->GetCurrentFlatIndex());
      // A block of AMR that lies elsewhere is a new one, not one that has moved.
      auto *block = vtkDataSet::SafeDownCast(leaves->GetCurrentDataObject());
      if (uint64_t &mesh = skeleton->Parts.back().Mesh;
          block && composite->IsA("vtkUniformGridAMR")) {
        mesh = kf_hash(mesh, block->GetBounds(), sizeof(double[6]));
        tree = Mix(Mix(tree, mesh), leaves->GetCurrentFlatIndex());
      }
    }
  } else {
    addPart(data, 0);
  }
  uint64_t hash = skeleton->Tree ? HashAll(skeleton->Tree->Mesh, *skeleton->Tree) : 0;
  for (const Part &part : skeleton->Parts) {
    ListChannels(part, *skeleton);
    hash = HashAll(Mix(hash, skeleton->layout), part);
  }
  if (this->Last && hash == this->LastHash)
    return this->Last.get();

  if (this->Shared.size() > 2 * this->SharedAfterSweep) {
    std::erase_if(this->Shared, [](const auto &entry) { return !entry.second; });
    this->SharedAfterSweep = this->Shared.size();
  }
  if (skeleton->Tree)
    this->Detach(*skeleton->Tree, skeleton->bytes);
  for (Part &part : skeleton->Parts)
    this->Detach(part, skeleton->bytes);
  Describe(*skeleton);
  this->Last.reset(skeleton.release());
  this->LastHash = hash;
  return this->Last.get();
}

const std::vector<Part> &PartsOf(const kf_skeleton &skeleton) {
  return static_cast<const Skeleton &>(skeleton).Parts;
}

const Part *TreeOf(const kf_skeleton &skeleton) {
  const auto &tree = static_cast<const Skeleton &>(skeleton).Tree;
  return tree ? &*tree : nullptr;
}

void Assemble(const kf_snapshot &snapshot, vtkDataObject *output) {
  const auto &skeleton = *static_cast<const Skeleton *>(snapshot.skeleton);
  const Part &root = skeleton.Tree ? *skeleton.Tree : skeleton.Parts.front();
  if (!root.Structure->IsA(output->GetClassName()))
    throw Failure("The input's type of data changes between steps.");
  int channel = 0;
  Assemble(root, snapshot, channel, output);
  auto *composite = vtkCompositeDataSet::SafeDownCast(output);
  if (!composite)
    return;
  const auto leaves = vtk::TakeSmartPointer(composite->NewIterator());
  leaves->SkipEmptyNodesOff();
  leaves->InitTraversal();
  for (const Part &part : skeleton.Parts) {
    while (!leaves->IsDoneWithTraversal() && leaves->GetCurrentFlatIndex() != part.Place)
      leaves->GoToNextItem();
    const auto leaf = vtk::TakeSmartPointer(part.Structure->NewInstance());
    Assemble(part, snapshot, channel, leaf);
    composite->SetDataSet(leaves, leaf);
  }
}

} // namespace kineflow
