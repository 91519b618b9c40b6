#include "PlaybackMapper.h"

#include <vtkActor.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLCellToVTKCellMap.h>
#include <vtkOpenGLVertexBufferObject.h>
#include <vtkOpenGLVertexBufferObjectGroup.h>
#include <vtkPointData.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkScalarsToColors.h>
#include <vtkShaderProgram.h>

#include <algorithm>

namespace kineflow {

vtkStandardNewMacro(PlaybackMapper);

std::optional<int> PlaybackMapper::ColorAssociation() const {
  if (!this->ScalarVisibility || !this->ArrayName ||
      this->ScalarMode == VTK_SCALAR_MODE_USE_FIELD_DATA)
    return std::nullopt;
  return this->ScalarMode == VTK_SCALAR_MODE_USE_CELL_FIELD_DATA ? vtkDataObject::CELL
                                                                 : vtkDataObject::POINT;
}

void PlaybackMapper::Show(const std::vector<std::shared_ptr<const PlaybackAct>> &acts,
                          const PlaybackSettings &settings, const vtkBoundingBox &bounds,
                          double time) {
  double points = 0;
  for (const auto &act : acts)
    points += static_cast<double>(act->Surface()->GetNumberOfPoints());
  this->OthersShown = acts.size() - 1;
  while (this->Others.size() < this->OthersShown)
    this->Others.push_back(vtkSmartPointer<PlaybackMapper>::New());
  for (size_t i = 0; i < acts.size(); i++) {
    PlaybackMapper *mapper = i == 0 ? this : this->Others[i - 1].Get();
    PlaybackSettings share = settings;
    if (acts.size() > 1)
      share.Budget *= static_cast<double>(acts[i]->Surface()->GetNumberOfPoints()) / points;
    if (i > 0) // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent would copy the input.
      mapper->vtkMapper::ShallowCopy(this);
    mapper->Box = bounds;
    mapper->ShowAct(acts[i], share, time);
  }
}

void PlaybackMapper::Render(vtkRenderer *renderer, vtkActor *actor) {
  this->Superclass::Render(renderer, actor);
  for (size_t i = 0; i < this->OthersShown; i++)
    this->Others[i]->Render(renderer, actor);
}

int PlaybackMapper::GetBuildCount() const {
  int count = this->BuildCount;
  for (const auto &other : this->Others)
    count += other->BuildCount;
  return count;
}

void PlaybackMapper::ShowAct(const std::shared_ptr<const PlaybackAct> &act,
                             const PlaybackSettings &settings, double time) {
  this->Now = act->At(time);
  const std::optional<int> association = this->ColorAssociation();
  const std::string name = association ? this->ArrayName : "";
  const int version = association ? act->VersionAt(*association, name, this->Now.Step) : -1;
  const auto shown = version < 0 ? std::tuple(0, std::string(), -1)
                                 : std::tuple(association.value_or(0), name, version);
  if (act != this->Act || settings.Tied() != this->Settings.Tied()) {
    this->Uploaded.reset();
    this->Deformed = std::make_shared<Deformation>(*act, settings.Displaced);
  } else if (shown == this->ShownVersion) {
    return;
  }
  this->Act = act;
  this->Settings = settings;
  this->ShownVersion = shown;
  vtkNew<vtkPolyData> surface;
  surface->ShallowCopy(act->Surface());
  surface->SetPoints(this->Deformed->Rest());
  if (association && version >= 0)
    surface->GetAttributes(*association)->AddArray(act->Version(*association, name, version));
  if (!settings.Normals.empty())
    surface->GetPointData()->SetActiveNormals(settings.Normals.c_str());
  if (!settings.TextureCoordinates.empty())
    surface->GetPointData()->SetActiveTCoords(settings.TextureCoordinates.c_str());
  // The shaders find a moving face's normal by themselves.
  if (this->Deformed->Moves() || surface->GetPoints() != act->Surface()->GetPoints())
    surface->GetAttributes(vtkDataObject::CELL)
        ->SetActiveAttribute(-1, vtkDataSetAttributes::NORMALS);
  this->SetInputData(surface);
}

void PlaybackMapper::UploadControls(vtkWindow *window, const ControlArray &normals,
                                    const ControlArray &scalars) {
  const size_t pointsSize =
      this->Deformed->Moves() ? 6 * this->CurrentInput->GetNumberOfPoints() : 0;
  const auto keyBytes =
      static_cast<double>(sizeof(float) * (pointsSize + normals.KeySize() + scalars.KeySize()));
  const int keys = this->Act->KeyCount();
  const int slots = static_cast<int>(
      std::max(std::min<double>(this->Settings.Budget / (keyBytes + 1), keys), 2.0));
  this->BuildCount +=
      this->Curves[Points].Reset(window, pointsSize > 0 ? keys : 0, slots, !this->Act->IsStreamed(),
                                 [deformation = this->Deformed, controls = std::vector<float>()](
                                     int key, GraphicsBuffer &buffer) mutable {
                                   deformation->FillControls(key, controls);
                                   buffer.Upload(controls.data(), controls.size());
                                 });
  for (const int curve : {Normals, Scalars}) {
    const ControlArray &array = curve == Normals ? normals : scalars;
    this->BuildCount +=
        this->Curves[curve].Reset(window, array ? keys : 0, slots, !this->Act->IsStreamed(),
                                  [array](int key, GraphicsBuffer &buffer) {
                                    buffer.Upload(array.AtKey(key), array.KeySize());
                                  });
  }
  this->Uploaded = {normals.Values, scalars.Values};
}

void PlaybackMapper::UploadPrimitives(vtkActor *actor) {
  vtkPolyData *surface = this->CurrentInput;
  vtkCellArray *lists[4] = {surface->GetVerts(), surface->GetLines(), surface->GetPolys(),
                            surface->GetStrips()};
  this->CellCellMap->Update(lists, actor->GetProperty()->GetRepresentation(), surface->GetPoints());
  vtkDataArray *lives = this->Act->Lives();
  std::vector<float> rows(4 * this->CellCellMap->GetSize());
  for (size_t primitive = 0; primitive < this->CellCellMap->GetSize(); primitive++) {
    const vtkIdType cell = this->CellCellMap->GetValue(primitive);
    const double row[4] = {static_cast<double>(cell >> 12), static_cast<double>(cell & 4095),
                           lives ? lives->GetComponent(cell, 0) : 0,
                           lives ? lives->GetComponent(cell, 1) : 0};
    std::copy_n(row, 4, &rows[4 * primitive]);
  }
  this->Cells.Upload(rows.data(), rows.size());
}

void PlaybackMapper::BuildBufferObjects(vtkRenderer *renderer, vtkActor *actor) {
  this->BuildCount++;
  const std::optional<int> association = this->ColorAssociation();
  const ControlArray scalars =
      association ? this->Act->Controls(*association, this->ArrayName) : ControlArray();
  const vtkTypeBool visibility = this->ScalarVisibility;
  this->ScalarVisibility = visibility && !scalars;
  this->Superclass::BuildBufferObjects(renderer, actor);
  this->ScalarVisibility = visibility;

  vtkDataArray *firstNormals = this->CurrentInput->GetPointData()->GetNormals();
  const ControlArray normals =
      firstNormals && firstNormals->GetName() && this->VBOs->GetVBO("normalMC")
          ? this->Act->Controls(vtkDataObject::POINT, firstNormals->GetName())
          : ControlArray();
  if (this->Uploaded != std::pair(normals.Values, scalars.Values))
    this->UploadControls(renderer->GetRenderWindow(), normals, scalars);
  PlaybackFeatures &features = this->Features;
  features = {!this->Curves[Points].IsEmpty(), static_cast<bool>(normals),
              this->Act->Lives() != nullptr, scalars.Components};
  if (scalars) {
    features.ShownComponent = ShownComponent(this->GetLookupTable(), scalars.Components);
    features.OnCells = association == vtkDataObject::CELL;
    features.IsDirect = this->ColorMode == VTK_COLOR_MODE_DIRECT_SCALARS && scalars.Components <= 4;
    features.InterpolatesScalars = this->InterpolateScalarsBeforeMapping != 0;
    const bool shiftsTable = !features.IsDirect && !this->GetLookupTable()->UsingLogScale();
    this->Table.Build(this->GetLookupTable(), shiftsTable ? scalars.Offset : 0);
    this->ScalarOffset = static_cast<float>(shiftsTable ? 0 : scalars.Offset);
    features.IsNeverNegative =
        scalars.Offset == 0 &&
        *std::min_element(scalars.Ranges,
                          scalars.Ranges + std::ptrdiff_t{2} * scalars.Components) >= 0;
  }
  if (features.DeletesCells || features.OnCells)
    this->UploadPrimitives(actor);
}

void PlaybackMapper::ReplaceShaderValues(Shaders shaders, vtkRenderer *renderer, vtkActor *actor) {
  this->BuildCount++;
  AddPlaybackCode(shaders, this->Features);
  this->Superclass::ReplaceShaderValues(shaders, renderer, actor);
}

void PlaybackMapper::RenderPieceStart(vtkRenderer *renderer, vtkActor *actor) {
  this->Superclass::RenderPieceStart(renderer, actor);
  for (ControlBuffers &curve : this->Curves)
    this->BuildCount += curve.Require(this->Now.Key);
}

void PlaybackMapper::SetMapperShaderParameters(vtkOpenGLHelper &helper, vtkRenderer *renderer,
                                               vtkActor *actor) {
  this->Superclass::SetMapperShaderParameters(helper, renderer, actor);
  for (int end = 0; end < 2; end++) {
    const std::string suffix = std::to_string(end);
    for (const int curve : {Points, Normals}) {
      const std::string name = curve == Points ? "kfPoint" : "kfNormal", slope = name + "Slope";
      if (this->Curves[curve].IsEmpty())
        continue;
      this->Curves[curve]
          .At(this->Now.Key + end)
          .BindAttribute(helper, (name + suffix).c_str(), 3, 0, 6);
      this->Curves[curve]
          .At(this->Now.Key + end)
          .BindAttribute(helper, (slope + suffix).c_str(), 3, 3, 6);
    }
    if (!this->Curves[Scalars].IsEmpty())
      this->Curves[Scalars]
          .At(this->Now.Key + end)
          .BindSampler(renderer, helper, ("kfScalars" + suffix).c_str(), 1);
  }
  this->Table.Bind(renderer, helper);
  this->Cells.BindSampler(renderer, helper, "kfPrimitives", 4);
  // VTK's matrices expect the shift and scale that it chose for the first step's points.
  vtkOpenGLVertexBufferObject *points = this->VBOs->GetVBO("vertexMC");
  const bool isShifted = points && points->GetCoordShiftAndScaleEnabled();
  float shift[3], scale[3];
  for (int axis = 0; axis < 3; axis++) {
    shift[axis] =
        static_cast<float>(this->Act->Origin()[axis] - (isShifted ? points->GetShift()[axis] : 0));
    scale[axis] = static_cast<float>(isShifted ? points->GetScale()[axis] : 1);
  }
  helper.Program->SetUniform3f("kfShift", shift);
  helper.Program->SetUniform3f("kfScale", scale);
  helper.Program->SetUniform4f("kfWeights", this->Now.Weights);
  helper.Program->SetUniformf("kfOffset", this->ScalarOffset);
  helper.Program->SetUniformf("kfStep", static_cast<float>(this->Now.Step));
}

void PlaybackMapper::RenderPieceFinish(vtkRenderer *renderer, vtkActor *actor) {
  for (int end = 0; end < 2 && !this->Curves[Scalars].IsEmpty(); end++)
    this->Curves[Scalars].At(this->Now.Key + end).Unbind();
  this->Table.Colors.Unbind();
  this->Cells.Unbind();
  this->Superclass::RenderPieceFinish(renderer, actor);
}

void PlaybackMapper::ReleaseGraphicsResources(vtkWindow *window) {
  for (ControlBuffers &curve : this->Curves)
    curve.Release(window);
  this->Table.Colors.Release(window);
  this->Cells.Release(window);
  this->Uploaded.reset();
  for (const auto &other : this->Others)
    other->ReleaseGraphicsResources(window);
  this->Superclass::ReleaseGraphicsResources(window);
}

} // namespace kineflow
