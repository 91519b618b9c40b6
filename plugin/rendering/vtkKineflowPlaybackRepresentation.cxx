#include "vtkKineflowPlaybackRepresentation.h"

#include "PlaybackMapper.h"

#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace kineflow;

namespace {

struct Model {
  std::vector<std::shared_ptr<const PlaybackAct>> Acts;
  std::vector<std::pair<vtkPolyData *, vtkMTimeType>> Versions;
  std::optional<vtkBoundingBox> Box;
  double AppliedShare = 0;

  // Keeps what it knows of data that has not changed.
  void Read(vtkDataObject *data) {
    decltype(this->Versions) versions;
    for (vtkPolyData *surface :
         data ? vtkCompositeDataSet::GetDataSets<vtkPolyData>(data) : std::vector<vtkPolyData *>())
      versions.emplace_back(surface, surface->GetMTime());
    if (this->Acts.empty() || versions != this->Versions) {
      this->Versions = versions;
      this->Box.reset();
      this->Acts.clear();
      for (const auto &version : versions)
        this->Acts.push_back(std::make_shared<PlaybackAct>(version.first));
      if (versions.empty())
        this->Acts.push_back(std::make_shared<PlaybackAct>(vtkNew<vtkPolyData>()));
    }
  }

  // One of each piece that has a surface then; or else an empty one.
  std::vector<std::shared_ptr<const PlaybackAct>> ActsAt(double time) const {
    std::vector<std::shared_ptr<const PlaybackAct>> found;
    for (size_t first = 0; first < this->Acts.size();) {
      std::vector<double> starts = {this->Acts[first]->Start()};
      for (size_t i = first + 1; i < this->Acts.size() && this->Acts[i]->Start() > starts.back();
           i++)
        starts.push_back(this->Acts[i]->Start());
      double rounded = time;
      const auto &act =
          this->Acts[first + kf_step_at(starts.data(), static_cast<int>(starts.size()), &rounded)];
      first += starts.size();
      if (act->Surface()->GetNumberOfPoints() > 0 || (found.empty() && first == this->Acts.size()))
        found.push_back(act);
    }
    return found;
  }

  // Finds the share of the displacement that is applied already, too.
  vtkBoundingBox Bounds(Displacement displacement) {
    if (!this->Box) {
      this->AppliedShare = displacement.AppliedShare =
          AppliedShareOf(displacement.Array, this->Acts);
      vtkBoundingBox box;
      for (const auto &act : this->Acts)
        box.AddBox(Deformation(*act, displacement).Bounds());
      this->Box = box;
    }
    return *this->Box;
  }
};

} // namespace

struct vtkKineflowPlaybackRepresentation::State {
  PlaybackSettings Settings;
  Model Produced, Delivered;
};

vtkStandardNewMacro(vtkKineflowPlaybackRepresentation);

vtkKineflowPlaybackRepresentation::vtkKineflowPlaybackRepresentation()
    : vtkKineflowRepresentation(PlaybackMapper::New()), Own(std::make_unique<State>()) {}

vtkKineflowPlaybackRepresentation::~vtkKineflowPlaybackRepresentation() = default;

void vtkKineflowPlaybackRepresentation::SetDisplacementArray(const char *name) {
  this->Own->Settings.Displaced.Array = name ? name : "";
  this->Own->Produced.Box = this->Own->Delivered.Box = std::nullopt;
}

void vtkKineflowPlaybackRepresentation::SetDisplacementScale(double scale) {
  this->Own->Settings.Displaced.Scale = scale;
  this->Own->Produced.Box = this->Own->Delivered.Box = std::nullopt;
}

void vtkKineflowPlaybackRepresentation::SetGraphicsMemory(double megabytes) {
  this->Own->Settings.Budget = megabytes * 1e6;
}

void vtkKineflowPlaybackRepresentation::SetPointArrayToProcess(int role, const char *name) {
  if (role < 2)
    (role == 0 ? this->Own->Settings.Normals : this->Own->Settings.TextureCoordinates) =
        name ? name : "";
}

// A writer asks without a time, so it would get the last frame that was made, and not the one on
// show.
void vtkKineflowPlaybackRepresentation::SetUpdateTime(double time) {
  this->Superclass::SetUpdateTime(time);
  vtkAlgorithm *source = this;
  while (source && !source->IsA("vtkKineflowBSplineInterpolator"))
    source = (source == this || source->IsA("vtkPVPostFilter")) &&
                     source->GetNumberOfInputConnections(0) > 0
                 ? source->GetInputAlgorithm()
                 : nullptr;
  if (source)
    source->GetOutputInformation(0)->Set(vtkStreamingDemandDrivenPipeline::UPDATE_TIME_STEP(),
                                         time);
}

int vtkKineflowPlaybackRepresentation::GetBuildCount() {
  return static_cast<PlaybackMapper *>(this->Mapper)->GetBuildCount();
}

vtkSmartPointer<vtkDataObject> vtkKineflowPlaybackRepresentation::PieceOf(vtkDataObject *input) {
  auto acts = vtkSmartPointer<vtkMultiBlockDataSet>::New();
  const auto copy = vtk::TakeSmartPointer(input->NewInstance());
  copy->ShallowCopy(input);
  // Null blocks keep each rank's acts apart from the others' when they are gathered.
  for (vtkPolyData *surface : vtkCompositeDataSet::GetDataSets<vtkPolyData>(copy, true))
    acts->SetBlock(acts->GetNumberOfBlocks(), surface);
  return acts;
}

vtkBoundingBox vtkKineflowPlaybackRepresentation::BoundsOf(vtkDataObject *data) {
  this->Own->Produced.Read(data);
  return this->Own->Produced.Bounds(this->Own->Settings.Displaced);
}

void vtkKineflowPlaybackRepresentation::PrepareMapper(vtkDataObject *delivered) {
  Model &model = this->Own->Delivered;
  PlaybackSettings &settings = this->Own->Settings;
  model.Read(delivered);
  const vtkBoundingBox bounds = model.Bounds(settings.Displaced);
  settings.Displaced.AppliedShare = model.AppliedShare;
  const double time =
      this->GetUpdateTimeValid() ? this->GetUpdateTime() : model.Acts.front()->Start();
  static_cast<PlaybackMapper *>(this->Mapper)->Show(model.ActsAt(time), settings, bounds, time);
}
