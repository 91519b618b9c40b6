#include "SceneReader.h"

#include "SceneFormat.h"

#include <vtkDataAssembly.h>
#include <vtkDataObjectTypes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>

#include <algorithm>

namespace kineflow {
namespace {

void Name(vtkAbstractArray *array, const Json &description) {
  if (description.contains("name"))
    array->SetName(TextFrom(description.at("name")).c_str());
  int component = 0;
  for (const Json &name : description.value("component_names", Json::array())) {
    if (!name.is_null() && component < array->GetNumberOfComponents())
      array->SetComponentName(component, TextFrom(name).c_str());
    component++;
  }
}

// Returns the child's meta data.
vtkInformation *SetChild(vtkDataObject *tree, unsigned place, vtkDataObject *child, bool isNamed) {
  if (auto *blocks = vtkMultiBlockDataSet::SafeDownCast(tree)) {
    Expect(!child || !child->IsA("vtkPartitionedDataSetCollection"), "a block is of a wrong type");
    blocks->SetBlock(place, child);
    return isNamed ? blocks->GetMetaData(place) : nullptr;
  }
  if (auto *collection = vtkPartitionedDataSetCollection::SafeDownCast(tree)) {
    collection->SetPartitionedDataSet(place, vtkPartitionedDataSet::SafeDownCast(child));
    return isNamed ? collection->GetMetaData(place) : nullptr;
  }
  auto *partitions = vtkPartitionedDataSet::SafeDownCast(tree);
  partitions->SetPartition(place, vtkDataSet::SafeDownCast(child));
  return isNamed ? partitions->GetMetaData(place) : nullptr;
}

// Assemble relies on these.
void CheckGeometry(const Part &part) {
  const bool isOfAxes = part.Structure->IsA("vtkRectilinearGrid");
  const bool isImage = part.Structure->IsA("vtkImageData");
  const int *extent =
      isOfAxes ? part.Structure->GetInformation()->Get(vtkDataObject::DATA_EXTENT()) : nullptr;
  for (size_t i = 0; i < part.Columns.size(); i++) {
    vtkAbstractArray *array = part.Columns[i].Array;
    if (part.Columns[i].Association != Geometry)
      continue;
    const vtkIdType tuples = array->GetNumberOfTuples();
    Expect(array->IsNumeric() &&
               (isOfAxes ? i < 3 && tuples > extent[2 * i + 1] - extent[2 * i]
                         : array->GetNumberOfComponents() == 3 && (!isImage || tuples == 1)),
           "coordinates have the wrong size");
    if (isImage) // they are read before their channel has values
      vtkDataArray::SafeDownCast(array)->Fill(1);
  }
}

void SetRoles(const Json &roles, Part &part) {
  for (auto &ofAssociation : part.Roles)
    ofAssociation.fill(-1);
  for (const Json &role : roles) {
    auto &known = part.Roles[NumberFrom(role.at(0), 0, 1)];
    // A later VTK has more roles.
    if (const auto kind = static_cast<size_t>(NumberFrom(role.at(1), 0, INT32_MAX));
        kind < known.size())
      known[kind] = static_cast<int>(NumberFrom(role.at(2), 0, INT32_MAX));
  }
}

} // namespace

struct SceneReader::Walk {
  const std::vector<kf_channel> &Channels;
  Scene Made = {};
  std::vector<vtkSmartPointer<vtkAbstractArray>> StandIns = {}; // by channel, with no values set
  int Depth = 0, Nodes = 0;
  bool SkipsLeaves = false;
};

const Json &SceneReader::Entry(const char *table, const Json &number) const {
  return this->Index.at(table).at(static_cast<size_t>(NumberFrom(number, 0, INT64_MAX)));
}

vtkSmartPointer<vtkDataObject> SceneReader::NewLike(const Json &number) const {
  const Json &node = this->Entry("nodes", number);
  const bool isLeaf = node.contains("mesh");
  const auto type =
      (isLeaf ? this->Entry("meshes", node.at("mesh")) : node).at("type").get<std::string>();
  Expect(isLeaf ? IsStorableMesh(type) : scene::IsTree(type), "a block is of no known type");
  return vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(type.c_str()));
}

std::shared_ptr<const StoredMesh> SceneReader::GetMesh(const Json &number, bool isBase) {
  const Json &description = this->Entry("meshes", number);
  Expect(!isBase || !description.contains("base"), "a mesh's base has a base");
  const auto base =
      description.contains("base") ? this->GetMesh(description.at("base"), true) : nullptr;
  auto &mesh = this->Present.Meshes[&description];
  mesh = mesh ? mesh : this->Earlier.Meshes[&description];
  if (!mesh)
    mesh = std::make_shared<StoredMesh>(kineflow::GetMesh(this->Heap, description, base.get()));
  return mesh;
}

vtkSmartPointer<vtkAbstractArray> SceneReader::GetHeld(const Json &description) {
  const std::string key = description.dump();
  auto &array = this->Present.Arrays[key];
  array = array ? array : this->Earlier.Arrays[key];
  return array ? array : array = GetArray(this->Heap, description);
}

Column SceneReader::GetColumn(const Json &description, const StoredMesh *mesh, Walk &walk) {
  const auto place = std::ranges::find(scene::Places, description.at("place").get<std::string>());
  Column column = {nullptr, static_cast<int>(place - scene::Places) - 1, std::nullopt, 0};
  Expect(place != std::end(scene::Places) && (mesh || column.Association == vtkDataObject::FIELD),
         "an array is in no known place");
  const std::vector<int32_t> *kept = nullptr;
  if (mesh && column.Association != vtkDataObject::FIELD)
    if (const auto &survivors = mesh->Kept[column.Association == vtkDataObject::CELL])
      kept = &*survivors;
  if (description.contains("channel")) {
    const auto c =
        NumberFrom(description.at("channel"), 0, static_cast<int64_t>(walk.Channels.size()) - 1);
    const kf_channel &channel = walk.Channels[c];
    if (kept)
      Call(kf_check_indices, kf_array{kept->data(), KF_INT32, 1, Lend(*kept).count},
           channel.tuples);
    column.Array = NewArrayOfShape({{"vtk_type", channel.is_double ? VTK_DOUBLE : VTK_FLOAT},
                                    {"components", channel.components},
                                    {"tuples", kept ? Lend(*kept).count : channel.tuples}});
    walk.Made.Sources.push_back({static_cast<int>(c), kept ? kept->data() : nullptr});
    walk.StandIns.push_back(column.Array);
  } else if (description.contains("survivors_of")) {
    column.Array =
        kept ? KeepTuples(this->GetHeld(description.at("survivors_of")), Lend(*kept)) : nullptr;
    Expect(column.Array, "an array has no survivors");
  } else {
    column.Array = this->GetHeld(description);
  }
  Name(column.Array, description);
  return column;
}

void SceneReader::AddChildren(const Json &node, vtkDataObject *tree, Walk &walk) {
  unsigned place = 0;
  walk.Depth++;
  for (const Json &child : node.at("children")) {
    Expect(++walk.Nodes < scene::MostNodes && walk.Depth <= scene::MostDepth,
           "it claims an absurd number of blocks");
    const auto data = child.contains("node") ? this->GetNode(child.at("node"), walk) : nullptr;
    if (vtkInformation *metaData = SetChild(tree, place++, data, child.contains("name")))
      metaData->Set(vtkCompositeDataSet::NAME(), TextFrom(child.at("name")));
  }
  walk.Depth--;
  if (auto *collection = vtkPartitionedDataSetCollection::SafeDownCast(tree);
      collection && node.contains("assembly")) {
    vtkNew<vtkDataAssembly> assembly;
    Expect(assembly->InitializeFromXML(TextFrom(node.at("assembly")).c_str()),
           "its assembly cannot be read");
    collection->SetDataAssembly(assembly);
  }
}

vtkSmartPointer<vtkDataObject> SceneReader::GetNode(const Json &number, Walk &walk) {
  const Json &node = this->Entry("nodes", number);
  auto data = this->NewLike(number);
  if (!node.contains("mesh")) {
    this->AddChildren(node, data, walk);
    for (const Json &array : node.at("arrays"))
      data->GetFieldData()->AddArray(this->GetColumn(array, nullptr, walk).Array);
    return data;
  }
  if (walk.SkipsLeaves)
    return nullptr;
  const auto mesh = walk.Made.Meshes.emplace_back(this->GetMesh(node.at("mesh"), false));
  Part part;
  part.Structure = mesh->Structure;
  for (const Json &array : node.at("arrays"))
    part.Columns.push_back(this->GetColumn(array, mesh.get(), walk));
  CheckGeometry(part);
  SetRoles(node.at("roles"), part);
  int noChannel = 0;
  Assemble(part, kf_snapshot{}, noChannel, data);
  Expect(data->GetNumberOfElements(vtkDataObject::POINT) == mesh->PointCount &&
             data->GetNumberOfElements(vtkDataObject::CELL) == mesh->CellCount,
         "a mesh does not have the size that it claims");
  return data;
}

vtkSmartPointer<vtkDataObject> SceneReader::Outline(const Json &root) {
  const std::vector<kf_channel> none;
  Walk walk = {none};
  walk.SkipsLeaves = true;
  return this->GetNode(root, walk);
}

Scene SceneReader::Get(const Json &root, const std::vector<kf_channel> &channels) {
  this->Earlier = std::exchange(this->Present, {});
  Walk walk = {channels};
  LentChannels unset;
  const auto data = this->GetNode(root, walk);
  kf_skeleton *skeleton = this->Skeletons.From(data, unset);
  walk.Made.Skeleton.reset(kf_skeleton_retain(skeleton));
  this->Earlier = {};
  Expect(walk.StandIns.size() == static_cast<size_t>(skeleton->channel_count),
         "its arrays do not fit its meshes");
  for (int c = 0; c < skeleton->channel_count; c++) {
    const kf_channel &made = skeleton->channels[c],
                     &stored = channels[walk.Made.Sources[c].Channel];
    Expect(made.is_double == stored.is_double && made.components == stored.components &&
               made.tuples == walk.StandIns[c]->GetNumberOfTuples(),
           "its arrays do not fit its meshes");
  }
  return std::move(walk.Made);
}

} // namespace kineflow
