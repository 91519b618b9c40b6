#include "vtkKineflowDecimateTetrahedra.h"

#include "DecimationReport.h"
#include "Resources.h"
#include "Team.h"
#include "TeamExecutive.h"
#include "Upstream.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkObjectFactory.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace kineflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

constexpr double ShareOfReading = 0.5; // in the progress of a series

vtkDataObject *Read(const Upstream &input, std::optional<double> time) {
  vtkDataObject *data = input.Pull(time);
  if (team::Largest(!data) > 0)
    throw Failure("The input could not be read.");
  return data;
}

// Of all ranks. The partitions of one mesh count as one.
int BlocksIn(vtkDataObject *data) {
  if (auto *collection = vtkPartitionedDataSetCollection::SafeDownCast(data))
    return static_cast<int>(collection->GetNumberOfPartitionedDataSets());
  auto *tree = vtkMultiBlockDataSet::SafeDownCast(data);
  if (!tree)
    return 1;
  int count = 0;
  for (unsigned block = 0; block < tree->GetNumberOfBlocks(); block++)
    count += BlocksIn(tree->GetBlock(block));
  return count;
}

} // namespace

vtkStandardNewMacro(vtkKineflowDecimateTetrahedra);

vtkKineflowDecimateTetrahedra::vtkKineflowDecimateTetrahedra() {
  const kf_decimate_options defaults = kf_default_decimate_options();
  this->TargetReduction = defaults.target_reduction;
  this->MaximumError = defaults.maximum_error;
  this->BoundaryTolerance = defaults.boundary_tolerance;
  this->FeatureAngle = defaults.feature_angle;
  this->MinimumQuality = defaults.minimum_quality;
  this->FitToInput = defaults.fits_input;
  this->SetNumberOfOutputPorts(2);
}

vtkKineflowDecimateTetrahedra::~vtkKineflowDecimateTetrahedra() = default;

void vtkKineflowDecimateTetrahedra::AddArray(const char *name) {
  this->Arrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkKineflowDecimateTetrahedra::ClearArrays() {
  this->Arrays.clear();
  this->Modified();
}

void vtkKineflowDecimateTetrahedra::AddLabelArray(const char *name) {
  this->LabelArrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkKineflowDecimateTetrahedra::ClearLabelArrays() {
  this->LabelArrays.clear();
  this->Modified();
}

void vtkKineflowDecimateTetrahedra::SetWeightArray(const char *name) {
  this->WeightArray = name && std::string(name) != "None" ? name : "";
  this->Modified();
}

void vtkKineflowDecimateTetrahedra::SetRegion(vtkImplicitFunction *region) {
  this->Region = region;
  this->Modified();
}

vtkMTimeType vtkKineflowDecimateTetrahedra::GetMTime() {
  return std::max(this->Superclass::GetMTime(), this->Region ? this->Region->GetMTime() : 0);
}

int vtkKineflowDecimateTetrahedra::FillInputPortInformation(int, vtkInformation *info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

vtkExecutive *vtkKineflowDecimateTetrahedra::CreateDefaultExecutive() {
  return TeamExecutive::New();
}

int vtkKineflowDecimateTetrahedra::FillOutputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkUnstructuredGrid" : "vtkPolyData");
  return 1;
}

// Ghost cells tell which points a piece shares with others.
int vtkKineflowDecimateTetrahedra::RequestUpdateExtent(vtkInformation *,
                                                       vtkInformationVector **inputs,
                                                       vtkInformationVector *) {
  vtkInformation *input = inputs[0]->GetInformationObject(0);
  this->Piece = input->Get(Pipeline::UPDATE_PIECE_NUMBER());
  this->PieceCount = input->Get(Pipeline::UPDATE_NUMBER_OF_PIECES());
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), this->PieceCount > 1);
  return 1;
}

DecimationSettings vtkKineflowDecimateTetrahedra::Settings(vtkDataObject *data, size_t stepCount) {
  kf_decimate_options options = kf_default_decimate_options();
  options.target_reduction = this->TargetReduction;
  options.maximum_error = this->MaximumError;
  options.boundary_tolerance = this->BoundaryTolerance;
  options.feature_angle = this->FeatureAngle;
  options.minimum_quality = this->MinimumQuality;
  options.fits_input = this->FitToInput;
  options.is_piece = this->PieceCount > 1;
  options.has_foreign_blocks = options.is_piece && BlocksIn(data) > 1;
  options.step_count = static_cast<int>(stepCount);
  options.memory_limit = HostMemory() / 2;
  return {options,
          this->Arrays,
          this->LabelArrays,
          this->KeepMaterialBorders,
          this->WeightArray,
          this->Region,
          this->RegionIsUntouched ? double{KF_UNTOUCHED_WEIGHT} : this->RegionWeight};
}

// Every rank calls it, with null if it has no cells.
void vtkKineflowDecimateTetrahedra::Finish(Decimation *decimation, double progressSoFar) {
  Decimation::ShareRanges(decimation);
  if (decimation)
    decimation->Finish(kf_stage_of(ProgressOf(this), progressSoFar, 1));
  const Tally tally(decimation);
  if (!tally.HasReachedTarget && tally.Obstacles[KF_HOLDS_FIELD] == 0 &&
      this->TargetReduction < 1 && team::Rank() == 0)
    vtkWarningMacro(<< InWords(tally));
}

// Stops if the mesh changes.
void vtkKineflowDecimateTetrahedra::DecimateSeries(const std::vector<double> &times) {
  std::unique_ptr<Decimation> decimation;
  const int count = static_cast<int>(times.size());
  for (int step = 0; step < count; step++) {
    Call(kf_report, ProgressOf(this), ShareOfReading * step / count);
    try {
      vtkDataObject *data = Read(Upstream(this, 0), times[step]);
      const SolidInput input(data);
      if (step == 0 && !input.IsEmpty())
        decimation = std::make_unique<Decimation>(input, this->Settings(data, count));
      const bool changes = decimation ? !decimation->HasMeshOf(input) : !input.IsEmpty();
      if (team::Largest(changes) > 0 || (step == 0 && team::Largest(!input.IsEmpty()) == 0))
        return;
      if (decimation)
        decimation->Show(input);
    } catch (const Failure &failure) {
      throw Failure(NameOfStep(times, step) + ": " + failure.what(), failure.Status);
    }
  }
  this->Finish(decimation.get(), ShareOfReading);
  this->OfSeries = std::move(decimation);
  this->IsStatic = true;
}

void vtkKineflowDecimateTetrahedra::Answer(vtkDataObject *data, vtkInformationVector *outputs) {
  const SolidInput input(data);
  if (team::Largest(!input.IsEmpty()) == 0) {
    if (this->PieceCount > team::Size())
      return;
    throw Failure("The input has no cells with a volume. Decimate works on surfaces.");
  }
  const bool seriesFits = this->OfSeries ? this->OfSeries->HasMeshOf(input) : input.IsEmpty();
  const bool isOfSeries = team::Largest(!this->IsStatic || !seriesFits) == 0;
  std::unique_ptr<Decimation> ofStep;
  if (!isOfSeries && !input.IsEmpty()) {
    ofStep = std::make_unique<Decimation>(input, this->Settings(data, 1));
    ofStep->Show(input);
  }
  if (!isOfSeries)
    this->Finish(ofStep.get(), 0);
  const Decimation *decimation = (isOfSeries ? this->OfSeries : ofStep).get();
  vtkUnstructuredGrid *output = vtkUnstructuredGrid::GetData(outputs, 0);
  if (decimation) {
    decimation->Fill(input, output);
    output->GetFieldData()->PassData(input.DataSets()[0]->GetFieldData());
  }
  output->GetFieldData()->PassData(data->GetFieldData());
  const Tally tally(decimation);
  const std::string errors =
      Report(tally, decimation, input, output,
             this->ComputePointErrors ? vtkPolyData::GetData(outputs, 1) : nullptr);
  this->Summary = InWords(tally);
  if (isOfSeries)
    this->Summary +=
        "\nOne mesh serves all " + std::to_string(Upstream(this, 0).Times().size()) + " steps.";
  else if (!this->SeriesVersion.empty())
    this->Summary += "\nThe mesh changes in time, so each step is decimated on its own.";
  this->Summary += errors;
}

int vtkKineflowDecimateTetrahedra::RequestData(vtkInformation *request, vtkInformationVector **,
                                               vtkInformationVector *outputs) {
  const Upstream input(this, 0);
  const auto version = [&]() -> std::vector<uint64_t> {
    return {reinterpret_cast<uintptr_t>(input.Version().first), input.Version().second,
            this->GetMTime(), static_cast<uint64_t>(this->Piece),
            static_cast<uint64_t>(this->PieceCount)};
  };
  const auto work = [&](std::optional<double> time) {
    this->Summary.clear();
    const std::vector<double> times = input.Times();
    if (team::Largest(this->SeriesVersion != version()) > 0) {
      this->SeriesVersion.clear();
      this->OfSeries.reset();
      this->IsStatic = false;
    }
    if (this->WholeSeries && times.size() > 1 && this->SeriesVersion.empty()) {
      this->DecimateSeries(times);
      this->SeriesVersion = version();
    }
    vtkDataObject *data = Read(input, times.empty() ? time : time.value_or(times[0]));
    if (!this->SeriesVersion.empty())
      this->SeriesVersion = version(); // some readers mark themselves modified as they read
    this->Answer(data, outputs);
  };
  return AnswerRequest(this, request, outputs, work, Ranks::Together);
}
