#ifndef Kineflow_GraphicsBuffer_h
#define Kineflow_GraphicsBuffer_h

#include <vtkNew.h>
#include <vtkOpenGLBufferObject.h>
#include <vtkShader.h>
#include <vtkTextureObject.h>

#include <map>
#include <string>

class vtkOpenGLHelper;
class vtkRenderer;

namespace kineflow {

using Shaders = std::map<vtkShader::Type, vtkShader *>;

// Puts code after a tag of VTK's shader template, and keeps the tag for VTK's own code before it.
void AddAfter(vtkShader *shader, const std::string &tag, const std::string &code);

// Hands a value of this type from the vertex shader to the fragment shader, as NAME + "VSOutput".
void AddVarying(const Shaders &shaders, const std::string &type, const std::string &name);

// Floats on the GPU, which shaders read as vertex attributes or as a samplerBuffer.
class GraphicsBuffer {
public:
  // With no values, only makes room.
  void Upload(const float *values, size_t count);
  unsigned Handle() const { return static_cast<unsigned>(this->Buffer->GetHandle()); }

  // These do nothing if the shader does not use the name. Offsets and strides count floats.
  void BindAttribute(vtkOpenGLHelper &helper, const char *name, int components, int offset = 0,
                     int stride = 0);
  void BindSampler(vtkRenderer *renderer, vtkOpenGLHelper &helper, const char *name,
                   int components);
  void Unbind();

  void Release(vtkWindow *window);

private:
  vtkNew<vtkOpenGLBufferObject> Buffer;
  vtkNew<vtkTextureObject> Texture;
  size_t Count = 0;
  bool HasTexture = false, IsBound = false;
};

} // namespace kineflow

#endif
