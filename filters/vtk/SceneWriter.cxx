#include "SceneWriter.h"

#include "SceneFormat.h"

#include <vtkDataAssembly.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkInformation.h>
#include <vtkPartitionedDataSetCollection.h>

#include <cstring>

namespace kineflow {
namespace {

Failure Unfit(vtkDataObject *data) {
  return Failure(std::string("A model file cannot hold a ") + data->GetClassName() +
                 ". Merge Blocks or Extract Block gives data that it can.");
}

Survivors SurvivorsOf(const Part &part, const Part &base, const kf_piece_kin &kin) {
  Survivors kept;
  for (int site = 0; site < 2; site++) {
    if (!kin.tuples[site])
      continue;
    auto &list = kept[site].emplace(site ? part.CellCount : part.PointCount);
    kf_invert_map(kin.tuples[site], site ? base.CellCount : base.PointCount, list.data(),
                  Lend(list).count);
  }
  return kept;
}

bool IsWhatIsLeft(const Column &column, const Column &earlier, const std::vector<int32_t> &kept) {
  const auto left = KeepTuples(earlier.Array, Lend(kept));
  return left && DescribeShape(left) == DescribeShape(column.Array) &&
         HashValues(0, left) == HashValues(0, column.Array);
}

Json DescribeRoles(const Part &part) {
  Json roles = Json::array();
  for (int association = 0; association < 2; association++)
    for (size_t role = 0; role < part.Roles[association].size(); role++)
      if (const int array = part.Roles[association][role]; array >= 0)
        roles.push_back({association, role, array});
  return roles;
}

} // namespace

// Through a skeleton, in the order of its places.
struct SceneWriter::Walk {
  const std::vector<Part> &Parts;
  const Part *Tree;
  const kf_kinship *Kinship;
  unsigned Place = 0;
  size_t Piece = 0, BasePiece = 0;
  int Channel = 0, Depth = 0;
};

size_t SceneWriter::Table::Add(Json entry) {
  const auto [known, isNew] = this->Numbers.try_emplace(entry.dump(), this->Entries.size());
  if (isNew)
    this->Entries.push_back(std::move(entry));
  return known->second;
}

Json SceneWriter::PutHeld(const Column &column, const Part *base, const Survivors &kept) {
  const bool isOnMesh =
      column.Association == vtkDataObject::POINT || column.Association == vtkDataObject::CELL;
  for (size_t i = 0; isOnMesh && base && i < base->Columns.size(); i++) {
    const Column &earlier = base->Columns[i];
    const auto &survivors = kept[column.Association];
    if (survivors && !earlier.Site && earlier.Association == column.Association &&
        std::strcmp(ChannelName(earlier), ChannelName(column)) == 0 &&
        earlier.Array->GetNumberOfTuples() ==
            (column.Association == vtkDataObject::CELL ? base->CellCount : base->PointCount) &&
        IsWhatIsLeft(column, earlier, *survivors))
      return {{"survivors_of", this->PutHeld(earlier, nullptr, {})}};
  }
  Json &known = this->Held[column.Hash];
  return known.is_null() ? known = PutArray(this->Heap, column.Array) : known;
}

Json SceneWriter::PutColumn(const Column &column, const Part *base, const Survivors &kept) {
  vtkAbstractArray *array = column.Array;
  Json description = column.Site ? Json::object() : this->PutHeld(column, base, kept);
  description["place"] = scene::Places[column.Association + 1];
  if (array->GetName())
    description["name"] = DescribeText(array->GetName());
  for (int c = 0; array->HasAComponentName() && c < array->GetNumberOfComponents(); c++)
    description["component_names"].push_back(
        array->GetComponentName(c) ? DescribeText(array->GetComponentName(c)) : Json());
  return description;
}

Json SceneWriter::PutLeaf(const Part &part, Walk &walk) {
  auto *dataSet = vtkDataSet::SafeDownCast(part.Structure);
  if (!dataSet)
    throw Unfit(part.Structure);
  const Part *base = nullptr;
  StoredMesh mesh = {dataSet, part.PointCount, part.CellCount, {}};
  const std::vector<Part> &bases = PartsOf(*this->Base);
  while (walk.BasePiece < bases.size() && bases[walk.BasePiece].Place < part.Place)
    walk.BasePiece++;
  if (walk.Kinship && walk.BasePiece < bases.size() && bases[walk.BasePiece].Place == part.Place &&
      walk.Kinship->pieces[walk.BasePiece].tuples[1]) {
    base = &bases[walk.BasePiece];
    mesh.Kept = SurvivorsOf(part, *base, walk.Kinship->pieces[walk.BasePiece]);
  }
  const auto [known, isNew] =
      this->MeshNumbers.try_emplace(base ? Mix(part.Mesh, base->Mesh) : part.Mesh, 0);
  if (isNew) {
    Json description =
        PutMesh(this->Heap, mesh, base ? vtkDataSet::SafeDownCast(base->Structure) : nullptr);
    if (base)
      description["base"] = this->MeshNumbers.at(base->Mesh);
    known->second = this->Meshes.Add(std::move(description));
  }
  Json node = {{"mesh", known->second}, {"roles", DescribeRoles(part)}, {"arrays", Json::array()}};
  for (const Column &column : part.Columns) {
    Json &array = node["arrays"].emplace_back(this->PutColumn(column, base, mesh.Kept));
    if (column.Site)
      array["channel"] = walk.Kinship ? walk.Kinship->earlier[walk.Channel].channel : walk.Channel;
    walk.Channel += column.Site.has_value();
  }
  return node;
}

Json SceneWriter::PutTree(vtkDataObject *structure, Walk &walk) {
  auto *tree = vtkDataObjectTree::SafeDownCast(structure);
  if (!tree || !scene::IsTree(tree->GetClassName()))
    throw Unfit(structure);
  Json node = {
      {"type", tree->GetClassName()}, {"children", Json::array()}, {"arrays", Json::array()}};
  if (auto *collection = vtkPartitionedDataSetCollection::SafeDownCast(tree);
      collection && collection->GetDataAssembly())
    node["assembly"] = DescribeText(collection->GetDataAssembly()->SerializeToXML(vtkIndent()));
  for (const Column &column : walk.Tree->Columns)
    if (column.Branch == walk.Place)
      node["arrays"].push_back(this->PutColumn(column, nullptr, {}));
  const auto children = vtk::TakeSmartPointer(tree->NewTreeIterator());
  children->VisitOnlyLeavesOff();
  children->TraverseSubTreeOff();
  children->SkipEmptyNodesOff();
  walk.Depth++;
  for (children->InitTraversal(); !children->IsDoneWithTraversal(); children->GoToNextItem()) {
    if (++walk.Place >= scene::MostNodes || walk.Depth > scene::MostDepth)
      throw Failure("A model file holds up to a million blocks, nested up to 100 deep.");
    Json &child = node["children"].emplace_back(Json::object());
    if (children->HasCurrentMetaData())
      if (const char *name = children->GetCurrentMetaData()->Get(vtkCompositeDataSet::NAME()))
        child["name"] = DescribeText(name);
    if (walk.Piece < walk.Parts.size() && walk.Parts[walk.Piece].Place == walk.Place)
      child["node"] = this->Nodes.Add(this->PutLeaf(walk.Parts[walk.Piece++], walk));
    else if (vtkDataObject *branch = children->GetCurrentDataObject())
      child["node"] = this->Nodes.Add(this->PutTree(branch, walk));
  }
  walk.Depth--;
  return node;
}

size_t SceneWriter::Put(kf_skeleton *skeleton, const kf_kinship *kinship) {
  if (!kinship) {
    this->Base.reset(kf_skeleton_retain(skeleton));
    this->MeshNumbers.clear();
    this->Held.clear();
  } else if (skeleton == this->Last.get()) {
    return this->LastRoot;
  }
  this->Last.reset(kf_skeleton_retain(skeleton));
  const Part *tree = TreeOf(*skeleton);
  Walk walk = {PartsOf(*skeleton), tree, kinship};
  Json root = tree ? this->PutTree(tree->Structure, walk) : this->PutLeaf(walk.Parts.front(), walk);
  return this->LastRoot = this->Nodes.Add(std::move(root));
}

} // namespace kineflow
