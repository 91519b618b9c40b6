#include "vtkKineflowModelReader.h"

#include "ModelShare.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

using namespace kineflow;

vtkStandardNewMacro(vtkKineflowModelReader);

vtkKineflowModelReader::vtkKineflowModelReader() { this->SetNumberOfInputPorts(0); }

vtkKineflowModelReader::~vtkKineflowModelReader() = default;

void vtkKineflowModelReader::SetFileName(const char *name) {
  this->FileName = name ? name : "";
  this->File.reset();
  this->Modified();
}

std::shared_ptr<const ModelShare> vtkKineflowModelReader::GetModelFile() {
  if (!this->File)
    throw Failure(this->FileName + ": " + this->WhyNoFile);
  return this->File;
}

// A failure is reported when data is asked for, and until then the output needs some type.
int vtkKineflowModelReader::RequestDataObject(vtkInformation *, vtkInformationVector **,
                                              vtkInformationVector *outputs) {
  try {
    if (!this->File)
      this->File = std::make_shared<ModelShare>(this->FileName);
  } catch (const std::exception &exception) {
    this->WhyNoFile = MessageOf(exception);
  }
  MatchType(this->File ? this->File->NewOutput().Get() : vtkNew<vtkPolyData>().Get(), outputs);
  return 1;
}

int vtkKineflowModelReader::RequestInformation(vtkInformation *request,
                                               vtkInformationVector **inputs,
                                               vtkInformationVector *outputs) {
  for (int port = 0; port < 2; port++)
    outputs->GetInformationObject(port)->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  return this->Superclass::RequestInformation(request, inputs, outputs);
}

int vtkKineflowModelReader::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                vtkInformationVector *) {
  return 1;
}
