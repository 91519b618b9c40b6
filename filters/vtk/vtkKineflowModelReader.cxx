#include "vtkKineflowModelReader.h"

#include "ModelFile.h"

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

std::shared_ptr<const ModelFile> vtkKineflowModelReader::GetModelFile() {
  if (!this->File)
    throw Failure(this->FileName + ": " + this->WhyNoFile);
  return this->File;
}

// A failure is reported when data is asked for, and until then the output needs some type.
int vtkKineflowModelReader::RequestDataObject(vtkInformation *, vtkInformationVector **,
                                              vtkInformationVector *outputs) {
  try {
    if (!this->File)
      this->File = std::make_shared<ModelFile>(this->FileName);
  } catch (const std::exception &exception) {
    this->WhyNoFile = MessageOf(exception);
  }
  MatchType(this->File ? this->File->NewOutput().Get() : vtkNew<vtkPolyData>().Get(), outputs);
  return 1;
}

int vtkKineflowModelReader::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                vtkInformationVector *) {
  return 1;
}
