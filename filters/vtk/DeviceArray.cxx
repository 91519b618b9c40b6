#include "DeviceArray.h"

#include <vtkCommand.h>

namespace kineflow {
namespace {

constexpr unsigned long DrawEvent = vtkCommand::UserEvent + 0x4b46;

struct Request {
  const kf_vertex_buffer *Buffer;
  bool IsDone;
};

} // namespace

DeviceArray::DeviceArray(vtkDataArray *array, Drawing drawing)
    : Array(array), Drawer(std::move(drawing)), Version(array->GetMTime()),
      Observer(array->AddObserver(DrawEvent, this, &DeviceArray::Answer)) {}

DeviceArray::~DeviceArray() {
  if (this->Array)
    this->Array->RemoveObserver(this->Observer);
}

void DeviceArray::Answer(vtkObject *array, unsigned long, void *data) {
  auto *request = static_cast<Request *>(data);
  kf_error error;
  if (!request->IsDone && array->GetMTime() == this->Version)
    request->IsDone = this->Drawer(request->Buffer, &error) == KF_OK;
}

bool DeviceArray::Draw(vtkDataArray *array, const kf_vertex_buffer &buffer) {
  Request request = {&buffer, false};
  array->InvokeEvent(DrawEvent, &request);
  return request.IsDone;
}

} // namespace kineflow
