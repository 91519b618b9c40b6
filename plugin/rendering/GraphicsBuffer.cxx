#include "GraphicsBuffer.h"

#include "OpenGL.h"

#include <vtkOpenGLHelper.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLVertexArrayObject.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>

namespace kineflow {

void AddAfter(vtkShader *shader, const std::string &tag, const std::string &code) {
  vtkShaderProgram::Substitute(shader, tag, tag + "\n" + code + "\n", false);
}

// Where there is a geometry shader, VTK renames the fragment shader's inputs to its outputs.
void AddVarying(const Shaders &shaders, const std::string &type, const std::string &name) {
  const std::string declared = type + " " + name;
  AddAfter(shaders.at(vtkShader::Vertex), "//VTK::Color::Dec", "out " + declared + "VSOutput;");
  AddAfter(shaders.at(vtkShader::Geometry), "//VTK::Color::Dec",
           "in " + declared + "VSOutput[];\nout " + declared + "GSOutput;");
  AddAfter(shaders.at(vtkShader::Geometry), "//VTK::Color::Impl",
           name + "GSOutput = " + name + "VSOutput[i];");
  AddAfter(shaders.at(vtkShader::Fragment), "//VTK::Color::Dec", "in " + declared + "VSOutput;");
}

void GraphicsBuffer::Upload(const float *values, size_t count) {
  this->Buffer->GenerateBuffer(vtkOpenGLBufferObject::ArrayBuffer);
  this->Buffer->Bind();
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(float)), values,
               GL_STATIC_DRAW);
  this->Buffer->Release();
  this->Count = count;
  this->HasTexture = false;
}

void GraphicsBuffer::BindAttribute(vtkOpenGLHelper &helper, const char *name, int components,
                                   int offset, int stride) {
  helper.VAO->Bind();
  if (helper.Program->IsAttributeUsed(name))
    helper.VAO->AddAttributeArray(helper.Program, this->Buffer, name,
                                  offset * static_cast<int>(sizeof(float)), stride * sizeof(float),
                                  VTK_FLOAT, components, false);
}

void GraphicsBuffer::BindSampler(vtkRenderer *renderer, vtkOpenGLHelper &helper, const char *name,
                                 int components) {
  if (!helper.Program->IsUniformUsed(name))
    return;
  if (!this->HasTexture) {
    this->Texture->SetContext(vtkOpenGLRenderWindow::SafeDownCast(renderer->GetRenderWindow()));
    this->Texture->CreateTextureBuffer(static_cast<unsigned>(this->Count / components), components,
                                       VTK_FLOAT, this->Buffer);
  }
  this->HasTexture = this->IsBound = true;
  this->Texture->Activate();
  helper.Program->SetUniformi(name, this->Texture->GetTextureUnit());
}

void GraphicsBuffer::Unbind() {
  if (this->IsBound)
    this->Texture->Deactivate();
  this->IsBound = false;
}

void GraphicsBuffer::Release(vtkWindow *window) {
  auto *context = vtkOpenGLRenderWindow::SafeDownCast(window);
  if (!context || this->Handle() == 0)
    return;
  context->PushContext();
  this->Texture->ReleaseGraphicsResources(window);
  this->Buffer->ReleaseGraphicsResources();
  context->PopContext();
  this->HasTexture = this->IsBound = false;
}

} // namespace kineflow
