#include "vtkKineflowFTLE.h"

#include "FtleSession.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

using namespace kineflow;

vtkStandardNewMacro(vtkKineflowFTLE);

vtkKineflowFTLE::vtkKineflowFTLE() : Session(std::make_unique<FtleSession>(this)) {}

vtkKineflowFTLE::~vtkKineflowFTLE() = default;

const char *vtkKineflowFTLE::GetSummary() { return this->Session->Summary().c_str(); }

int vtkKineflowFTLE::FillOutputPortInformation(int, vtkInformation *info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

int vtkKineflowFTLE::RequestInformation(vtkInformation *, vtkInformationVector **,
                                        vtkInformationVector *outputs) {
  FtleSettings settings = {this->CommonSettings(), this->IntegrationTime, {}, {}};
  std::copy_n(this->Dimensions, 3, settings.Dimensions);
  std::copy_n(this->Bounds, 6, settings.Bounds);
  this->Session->Plan(settings, outputs->GetInformationObject(0));
  return 1;
}

int vtkKineflowFTLE::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                         vtkInformationVector *) {
  Upstream(this, 0).RequestNothingNew(std::nullopt);
  return 1;
}

int vtkKineflowFTLE::RequestData(vtkInformation *request, vtkInformationVector **,
                                 vtkInformationVector *outputs) {
  return AnswerRequest(
      this, request, outputs,
      [&](std::optional<double> time) {
        this->Session->Compute(time, vtkImageData::GetData(outputs));
      },
      Ranks::Together);
}
