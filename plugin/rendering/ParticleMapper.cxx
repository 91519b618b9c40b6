#include "ParticleMapper.h"

#include "DeviceArray.h"
#include "LentArrays.h"
#include "OpenGL.h"
#include "PlaybackFormat.h"

#include <vtkActor.h>
#include <vtkMath.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLCamera.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkScalarsToColors.h>
#include <vtkShaderProgram.h>
#include <vtkUnsignedCharArray.h>

namespace kineflow {
namespace {

const char *const VertexCode = R"(//VTK::System::Dec
in vec3 kfPosition;
in vec4 kfValue;
in float kfAge;
uniform mat4 kfToView, kfProjection;
uniform vec4 kfViewport, kfPlainColor;
uniform float kfRadius, kfFadingRate;
uniform int kfColoring;
flat out vec4 kfSphereVSOutput, kfColorVSOutput;
//VTK::Color::Dec
void main() {
  vec4 centre = kfToView * vec4(kfPosition, 1.0);
  gl_Position = kfProjection * centre;
  vec2 sprite = kfSpriteOf(centre.xyz, kfRadius, kfProjection, kfViewport.w);
  gl_PointSize = sprite.y;
  kfSphereVSOutput = vec4(centre.xyz, sprite.x);
  //Kineflow::FlatDepth
  vec4 color = kfColoring == 0 ? kfPlainColor : kfColoring == 1 ? kfColorAt(kfPlaceOf(kfValue.x)) : kfValue;
  color.a *= kfFadingRate > 0.0 ? clamp(1.0 - kfAge * kfFadingRate, 0.0, 1.0) : 1.0;
  kfColorVSOutput = color;
}
)";

// OpenGL limits a point's size, and may drop one whose centre is out of view. Squares have neither
// fault. With this shader, VTK renames the fragment shader's inputs to its outputs.
const char *const SquareCode = R"(//VTK::System::Dec
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
uniform vec4 kfViewport;
flat in vec4 kfSphereVSOutput[], kfColorVSOutput[];
flat out vec4 kfSphereGSOutput, kfColorGSOutput;
void main() {
  vec2 reach = gl_in[0].gl_PointSize * gl_in[0].gl_Position.w / kfViewport.zw;
  for (int corner = 0; corner < 4; corner++) {
    gl_Position = gl_in[0].gl_Position;
    gl_Position.xy += reach * (2.0 * vec2(corner % 2, corner / 2) - 1.0);
    kfSphereGSOutput = kfSphereVSOutput[0];
    kfColorGSOutput = kfColorVSOutput[0];
    EmitVertex();
  }
}
)";

const char *const FragmentDeclarations = R"(
uniform mat4 kfProjection;
uniform vec4 kfViewport;
flat in vec4 kfSphereVSOutput, kfColorVSOutput;
)";

// The ray comes from the projection itself, so a sheared or tiled view is right too.
const char *const MeetSphere = R"(
  vec4 kfSphere = kfSphereVSOutput, kfColor = kfColorVSOutput;
  vec2 kfScreen = 2.0 * (gl_FragCoord.xy - kfViewport.xy) / kfViewport.zw - 1.0;
  vec2 kfFocal = vec2(kfProjection[0][0], kfProjection[1][1]);
  vec3 kfEye = vec3((kfScreen * kfProjection[3][3] - kfProjection[3].xy) / kfFocal, 0.0);
  vec3 kfRay = normalize(vec3((kfProjection[2].xy - kfScreen * kfProjection[2][3]) / kfFocal, -1.0));
  vec3 kfMiss = (kfEye - kfSphere.xyz - dot(kfEye - kfSphere.xyz, kfRay) * kfRay) / kfSphere.w;
  float kfInside = 1.0 - dot(kfMiss, kfMiss);
  if (kfInside < 0.0) discard;
  vec3 normalVCVSOutput = kfMiss - sqrt(kfInside) * kfRay;
  vec3 coatNormalVCVSOutput = normalVCVSOutput;
  vec4 vertexVC = vec4(kfSphere.xyz + kfSphere.w * normalVCVSOutput, 1.0);
)";

const char *const WriteDepth = R"(
  vec4 kfClip = kfProjection * vertexVC;
  gl_FragDepth = 0.5 * kfClip.z / kfClip.w + 0.5;
)";

// Writing depth makes hidden fragments cost as much as seen ones. Small spheres look the same with
// the depth of their nearest point.
constexpr double SmallRadiusInPixels = 4;
const char *const FlatDepth = R"(
  vec4 front = kfProjection * vec4(centre.xy, centre.z + kfRadius, 1.0);
  gl_Position.z = front.z / front.w * gl_Position.w;
)";

} // namespace

vtkStandardNewMacro(ParticleMapper);

ParticleMapper::ParticleMapper() { this->SetInputData(this->Particles); }

void ParticleMapper::SetParticles(vtkPolyData *particles) {
  const vtkMTimeType version = particles ? particles->GetMTime() : 0;
  if (std::exchange(this->ParticlesVersion, version) == version)
    return;
  this->Particles->Initialize();
  if (!particles)
    return;
  this->Particles->SetPoints(particles->GetPoints());
  this->Particles->GetPointData()->ShallowCopy(particles->GetPointData());
  this->Particles->GetPointData()->SetActiveAttribute(-1, vtkDataSetAttributes::NORMALS);
}

vtkDataArray *ParticleMapper::Ages() {
  return this->FadingAge > 0 ? this->Particles->GetPointData()->GetArray("ParticleAge") : nullptr;
}

void ParticleMapper::ComputeBounds() {
  vtkMath::UninitializeBounds(this->Bounds);
  if (this->Particles->GetNumberOfPoints() == 0)
    return;
  this->Particles->GetPoints()->GetBounds(this->Bounds);
  for (int i = 0; i < 6; i++)
    this->Bounds[i] += i % 2 ? this->Radius : -this->Radius;
}

void ParticleMapper::UploadPositions() {
  vtkPoints *points = this->Particles->GetPoints();
  const double *bounds = points->GetBounds();
  for (size_t axis = 0; axis < 3; axis++)
    this->Origin[axis] = kf_finite_or_f64((bounds[2 * axis] + bounds[2 * axis + 1]) / 2, 0);
  for (int i = 0; i < 6; i++)
    this->Spheres.bounds[i] = static_cast<float>(bounds[i] - this->Origin[i / 2]);
  this->Upload(points->GetData(),
               {KF_WHOLE_VECTOR, {this->Origin[0], this->Origin[1], this->Origin[2]}},
               this->Positions);
}

void ParticleMapper::Upload(vtkDataArray *array, const kf_narrowing &how, GraphicsBuffer &buffer) {
  const size_t count = kf_floats_per_tuple(&how) * array->GetNumberOfTuples();
  buffer.Upload(nullptr, count);
  if (DeviceArray::Draw(array, {buffer.Handle(), array->GetNumberOfTuples(), how}))
    return;
  this->Staging.resize(std::max(count, this->Staging.size()));
  kf_narrow_array(LentArrays().Lend(array), how, this->Staging.data());
  buffer.Upload(this->Staging.data(), count);
}

void ParticleMapper::UploadColors() {
  vtkAbstractArray *array = this->ScalarVisibility && this->ArrayName &&
                                    this->ScalarMode == VTK_SCALAR_MODE_USE_POINT_FIELD_DATA
                                ? this->Particles->GetPointData()->GetAbstractArray(this->ArrayName)
                                : nullptr;
  // A sampler must be bound even if the shader never reaches it.
  vtkScalarsToColors *map = this->GetLookupTable();
  auto *doubles = vtkDoubleArray::SafeDownCast(array);
  const bool isNarrow = doubles && doubles->GetNumberOfComponents() == 1 && !map->UsingLogScale() &&
                        playback::IsNarrow(map->GetRange());
  const double offset = isNarrow ? map->GetRange()[0] : 0;
  this->Table.Build(map, offset);
  this->Colored = Plain;
  this->MayBeClear = false;
  if (!array || array->GetNumberOfTuples() != this->Particles->GetNumberOfPoints())
    return;
  auto *numbers = vtkDataArray::SafeDownCast(array);
  if (numbers && !map->GetIndexedLookup() && this->ColorMode != VTK_COLOR_MODE_DIRECT_SCALARS) {
    this->Colored = ThroughTable;
    this->MayBeClear = this->Table.HasClearColor;
    this->Upload(numbers, {ShownComponent(map, array->GetNumberOfComponents()), {offset}},
                 this->Values);
    return;
  }
  this->Colored = GivenColors;
  const auto bytes = vtk::TakeSmartPointer(map->MapScalars(array, this->ColorMode, -1));
  this->MayBeClear = UploadBytes(bytes, this->Values);
}

void ParticleMapper::UpdateBufferObjects(vtkRenderer *, vtkActor *) {
  const vtkMTimeType data = this->ParticlesVersion, colors = std::max(data, this->GetMTime());
  if (this->Particles->GetNumberOfPoints() == 0)
    return;
  if (std::exchange(this->PositionsVersion, data) != data) {
    this->BuildCount++;
    this->UploadPositions();
  }
  if (std::exchange(this->ColorsVersion, colors) != colors)
    this->UploadColors();
  if (this->Ages() && std::exchange(this->AgesVersion, data) != data)
    this->Upload(this->Ages(), {}, this->AgeValues);
}

bool ParticleMapper::GetNeedToRebuildShaders(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                             vtkActor *actor) {
  return this->Superclass::GetNeedToRebuildShaders(helper, renderer, actor) ||
         (this->IsSmall && this->SmallShaderIsFlat != this->IsFlat);
}

void ParticleMapper::GetShaderTemplate(Shaders shaders, vtkRenderer *renderer, vtkActor *actor) {
  this->BuildCount++;
  this->SmallShaderIsFlat = this->IsSmall ? this->IsFlat : this->SmallShaderIsFlat;
  this->Superclass::GetShaderTemplate(shaders, renderer, actor);
  vtkShader *vertex = shaders[vtkShader::Vertex], *fragment = shaders[vtkShader::Fragment];
  shaders[vtkShader::Geometry]->SetSource(this->IsSmall ? "" : SquareCode);
  vertex->SetSource(VertexCode);
  vtkShaderProgram::Substitute(vertex, "//VTK::Color::Dec",
                               std::string(ColorTable::Code) + kf_sprite_code);
  vtkShaderProgram::Substitute(fragment, "//VTK::PositionVC::Dec", FragmentDeclarations);
  vtkShaderProgram::Substitute(fragment, "//VTK::PositionVC::Impl",
                               std::string(MeetSphere) + (this->IsFlat ? "" : WriteDepth));
  vtkShaderProgram::Substitute(vertex, "//Kineflow::FlatDepth", this->IsFlat ? FlatDepth : "");
  for (const char *tag : {"//VTK::Normal::Dec", "//VTK::Normal::Impl", "//VTK::Depth::Impl",
                          "//VTK::UniformFlow::Impl"})
    vtkShaderProgram::Substitute(fragment, tag, "");
  AddAfter(fragment, "//VTK::Color::Impl", ColorTable::UseColor);
}

void ParticleMapper::SetMapperShaderParameters(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                               vtkActor *actor) {
  this->Superclass::SetMapperShaderParameters(helper, renderer, actor);
  // An attribute that is not needed reads the positions, which are always there.
  this->Positions.BindAttribute(helper, "kfPosition", 3);
  (this->Colored == Plain ? this->Positions : this->Values)
      .BindAttribute(helper, "kfValue", this->Colored == GivenColors ? 4 : 1);
  (this->Ages() ? this->AgeValues : this->Positions).BindAttribute(helper, "kfAge", 1);
  this->Table.Bind(renderer, helper);
  const double *color = actor->GetProperty()->GetDiffuseColor();
  const float plain[4] = {static_cast<float>(color[0]), static_cast<float>(color[1]),
                          static_cast<float>(color[2]), 1};
  helper.Program->SetUniform4f("kfPlainColor", plain);
  helper.Program->SetUniformi("kfColoring", this->Colored);
  helper.Program->SetUniformf("kfRadius", static_cast<float>(this->Radius));
  helper.Program->SetUniformf("kfFadingRate",
                              this->Ages() ? static_cast<float>(1 / this->FadingAge) : 0);
}

void ParticleMapper::SetCameraShaderParameters(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                               vtkActor *actor) {
  this->Superclass::SetCameraShaderParameters(helper, renderer, actor);
  vtkMatrix4x4 *worldToView = nullptr, *projection = nullptr, *worldToScreen = nullptr;
  vtkMatrix3x3 *normals = nullptr;
  static_cast<vtkOpenGLCamera *>(renderer->GetActiveCamera())
      ->GetKeyMatrices(renderer, worldToView, normals, projection, worldToScreen);
  // VTK keeps these transposed.
  vtkNew<vtkMatrix4x4> toView;
  for (int axis = 0; axis < 3; axis++)
    toView->SetElement(axis, 3, this->Origin[axis]);
  vtkMatrix4x4::Multiply4x4(actor->GetMatrix(), toView, toView);
  toView->Transpose();
  vtkMatrix4x4::Multiply4x4(toView, worldToView, toView);
  helper.Program->SetUniformMatrix("kfToView", toView);
  helper.Program->SetUniformMatrix("kfProjection", projection);
  std::copy_n(toView->GetData(), 16, this->Spheres.to_view);
  std::copy_n(projection->GetData(), 16, this->Spheres.projection);
  float viewport[4];
  glGetFloatv(GL_VIEWPORT, viewport);
  helper.Program->SetUniform4f("kfViewport", viewport);
}

bool ParticleMapper::AreSmall(vtkRenderer *renderer, vtkActor *actor) const {
  vtkCamera *camera = renderer->GetActiveCamera();
  vtkMatrix4x4 *toScreen =
      camera->GetCompositeProjectionTransformMatrix(renderer->GetTiledAspectRatio(), -1, 1);
  const double *bounds = actor->GetBounds(), *row = toScreen->Element[3];
  double nearest = row[3];
  for (size_t axis = 0; axis < 3; axis++)
    nearest += std::min(row[axis] * bounds[2 * axis], row[axis] * bounds[2 * axis + 1]);
  int viewport[4];
  glGetIntegerv(GL_VIEWPORT, viewport);
  const double focalLength = vtkMath::Norm(toScreen->Element[1]) * viewport[3] / 2;
  return this->Radius * focalLength < SmallRadiusInPixels * nearest;
}

bool ParticleMapper::DrawThroughSieve(vtkActor *actor) {
  if (actor->IsRenderingTranslucentPolygonalGeometry() || this->MayBeClear)
    return false;
#define KF_FIND(name, result, parameters) gl##name,
  this->Sieve.gl = {KF_SIEVE_FUNCTIONS(KF_FIND)};
  this->Spheres.radius = static_cast<float>(this->Radius);
  this->Spheres.is_flat = this->IsFlat;
  this->Spheres.centres = this->Positions.Handle();
  this->Spheres.count = static_cast<int>(this->Particles->GetNumberOfPoints());
  return kf_draw_through_sieve(&this->Sieve, &this->Spheres);
}

void ParticleMapper::RenderPieceDraw(vtkRenderer *renderer, vtkActor *actor) {
  const auto count = static_cast<GLsizei>(this->Particles->GetNumberOfPoints());
  if (count == 0)
    return;
  this->DrawingVertices = this->DrawingSelection = false;
  this->IsSmall = this->AreSmall(renderer, actor);
  // Depth peeling reads the written depth.
  this->IsFlat = this->IsSmall && !actor->IsRenderingTranslucentPolygonalGeometry();
  // VTK lights only triangles and strips, and keeps a shader for each.
  vtkOpenGLHelper &helper = this->Primitives[this->IsSmall ? PrimitiveTriStrips : PrimitiveTris];
  this->UpdateShaders(helper, renderer, actor);
  glEnable(GL_PROGRAM_POINT_SIZE);
  if (helper.Program && !this->DrawThroughSieve(actor))
    glDrawArrays(GL_POINTS, 0, count);
  glDisable(GL_PROGRAM_POINT_SIZE);
  this->Table.Colors.Unbind();
}

void ParticleMapper::ReleaseGraphicsResources(vtkWindow *window) {
  for (GraphicsBuffer *buffer :
       {&this->Positions, &this->Values, &this->AgeValues, &this->Table.Colors})
    buffer->Release(window);
  if (auto *context = vtkOpenGLRenderWindow::SafeDownCast(window); context && this->Sieve.is_open) {
    context->PushContext();
    kf_sieve_release(&this->Sieve);
    context->PopContext();
  }
  this->PositionsVersion = this->ColorsVersion = this->AgesVersion = 0;
  this->Superclass::ReleaseGraphicsResources(window);
}

} // namespace kineflow
