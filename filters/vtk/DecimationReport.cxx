#include "DecimationReport.h"

#include "Team.h"
#include "VelocityChoice.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkTypeInt32Array.h>

#include <algorithm>
#include <cstring>
#include <iomanip>
#include <sstream>
#include <utility>

namespace kineflow {
namespace {

struct Figures {
  int Components;
  double Range; // 0 unless it guided the collapses
  kf_field_errors Errors;
};

struct Measured : Figures {
  std::string Name;
};

void AddTexts(vtkFieldData *data, const char *name, const std::vector<std::string> &texts) {
  vtkNew<vtkStringArray> array;
  array->SetName(name);
  for (const std::string &text : texts)
    array->InsertNextValue(text);
  data->AddArray(array);
}

void PlaceSamples(const kf_coarse &coarse, vtkPolyData *output) {
  vtkNew<vtkCellArray> vertices;
  vertices->SetData(Counting(coarse.sample_count + 1), Counting(coarse.sample_count));
  output->SetPoints(NewPoints(coarse.sample_places, coarse.sample_count));
  output->SetVerts(vertices);
  const auto sources = NewArray<vtkTypeInt32Array>(1, coarse.sample_count, "InputPointId");
  std::copy_n(coarse.sample_points, coarse.sample_count, sources->GetPointer(0));
  output->GetPointData()->AddArray(sources);
}

std::vector<Measured> Measure(const Decimation &decimation, vtkDataSetAttributes *input,
                              vtkPointData *output, vtkPolyData *pointErrors) {
  const kf_coarse &coarse = decimation.Coarse();
  std::vector<Measured> measured;
  for (int i = 0; i < input->GetNumberOfArrays(); i++) {
    vtkDataArray *array = input->GetArray(i);
    if (!decimation.IsBlended(input, i) || !array->GetName())
      continue;
    const std::string name = array->GetName();
    const auto each = NewArray<vtkDoubleArray>(1, pointErrors ? coarse.sample_count : 0,
                                               (name + "_Error").c_str());
    LentArrays lent;
    const int field = decimation.FieldOf(array);
    measured.push_back({{array->GetNumberOfComponents(), field < 0 ? 0 : coarse.scales[field].range,
                         kf_measure_errors(&coarse, lent.Lend(array),
                                           lent.Lend(output->GetArray(name.c_str())).data,
                                           pointErrors ? each->GetPointer(0) : nullptr)},
                        name});
    if (pointErrors)
      pointErrors->GetPointData()->AddArray(each);
  }
  return measured;
}

std::vector<Measured> OfAllPieces(const std::vector<Measured> &own) {
  std::vector<char> ownNames;
  for (const Measured &array : own)
    ownNames.insert(ownNames.end(), array.Name.c_str(), array.Name.c_str() + array.Name.size() + 1);
  const std::vector<char> names = team::Concatenate(ownNames);
  const char *name = names.data();
  std::vector<Measured> all;
  for (const Figures &figures : team::Concatenate(std::vector<Figures>(own.begin(), own.end()))) {
    const auto known =
        std::ranges::find_if(all, [&](const Measured &array) { return array.Name == name; });
    if (known == all.end())
      all.push_back({figures, name});
    else
      known->Errors = kf_join_errors(known->Errors, figures.Errors);
    name += std::strlen(name) + 1;
  }
  return all;
}

void ReportArrays(const std::vector<Measured> &measured, vtkFieldData *figures,
                  std::ostream &text) {
  std::vector<std::string> names;
  std::vector<double> rms, worst;
  const Measured *worstArray = nullptr;
  double worstShare = 0;
  for (const Measured &array : measured) {
    names.push_back(array.Name);
    rms.push_back(array.Errors.rms);
    worst.push_back(array.Errors.worst);
    if (array.Range > 0 && array.Errors.worst / array.Range >= worstShare) {
      worstShare = array.Errors.worst / array.Range;
      worstArray = &array;
    }
  }
  AddTexts(figures, "MeasuredArrays", names);
  AddValues(figures, "RMSErrors", rms.data(), static_cast<int>(rms.size()));
  AddValues(figures, "WorstErrors", worst.data(), static_cast<int>(worst.size()));
  AddValues(figures, "WorstRelativeError", &worstShare, 1);
  if (worstArray)
    text << "\nWorst error: " << 100 * worstShare << " % of the range of " << worstArray->Name;
}

void ReportVelocity(const std::vector<Measured> &measured, vtkFieldData *figures,
                    std::ostream &text) {
  const auto likelihood = [](const Measured &array) {
    const bool isVector = array.Components == 2 || array.Components == 3;
    return isVector ? VelocityLikelihood(array.Name, array.Components, true) : -1;
  };
  const auto velocity =
      std::ranges::max_element(measured, [&](const Measured &a, const Measured &b) {
        return likelihood(a) < likelihood(b);
      });
  if (velocity == measured.end() || likelihood(*velocity) < 0)
    return;
  AddValues(figures, "RMSErrorOfMagnitude", &velocity->Errors.rms_of_magnitude, 1);
  AddValues(figures, "RMSErrorOfDirection", &velocity->Errors.rms_degrees, 1);
  text << "\nRMS error of " << velocity->Name << ": " << velocity->Errors.rms_of_magnitude
       << " in magnitude, " << velocity->Errors.rms_degrees << " degrees in direction";
}

double ReductionOf(const Tally &tally) {
  return 1 - static_cast<double>(tally.Tets) / static_cast<double>(tally.InputTets);
}

std::string StopReason(const Tally &tally) {
  if (tally.HasReachedTarget)
    return "The target was reached.";
  const std::pair<kf_obstacle, const char *> causes[] = {
      {KF_HOLDS_FIELD, "MaximumError"},
      {KF_IS_OF_INTEREST, "the region of interest"},
      {KF_HOLDS_BORDER, "the boundary and material borders"},
      {KF_HOLDS_SHAPE, "cell quality and topology"},
      {KF_IS_ON_SEAM, "seams between blocks or pieces, or around NaN"}};
  std::ostringstream text;
  text << "No more edges may collapse. Points are held by";
  const char *separator = " ";
  for (const auto &[obstacle, cause] : causes)
    if (tally.Obstacles[obstacle] > 0)
      text << std::exchange(separator, "; ") << cause << " (" << tally.Obstacles[obstacle] << ")";
  return text.str() + ".";
}

} // namespace

Tally::Tally(const Decimation *own) {
  std::vector<kf_coarse> piece; // only its counts are read
  if (own)
    piece.push_back(own->Coarse());
  for (const kf_coarse &coarse : team::Concatenate(piece)) {
    this->Tets += coarse.tet_count;
    this->InputTets += coarse.input_tet_count;
    this->TangledTets += coarse.tangled_tet_count;
    this->HasReachedTarget &= coarse.has_reached_target;
    for (int obstacle = 0; obstacle < KF_OBSTACLE_COUNT; obstacle++)
      this->Obstacles[obstacle] += coarse.obstacles[obstacle];
  }
}

std::string InWords(const Tally &tally) {
  std::ostringstream text;
  text << "Removed " << std::fixed << std::setprecision(1) << 100 * ReductionOf(tally) << " % of "
       << tally.InputTets << " tetrahedra. " << StopReason(tally);
  return text.str();
}

std::string Report(const Tally &tally, const Decimation *decimation, const SolidInput &input,
                   vtkUnstructuredGrid *output, vtkPolyData *pointErrors) {
  if (decimation && pointErrors)
    PlaceSamples(decimation->Coarse(), pointErrors);
  const auto measured = OfAllPieces(decimation ? Measure(*decimation, input.Attributes(false),
                                                         output->GetPointData(), pointErrors)
                                               : std::vector<Measured>());
  vtkFieldData *figures = output->GetFieldData();
  const double reduction = ReductionOf(tally);
  AddValues(figures, "Reduction", &reduction, 1);
  AddTexts(figures, "StopReason", {StopReason(tally)});
  std::ostringstream text;
  text << std::setprecision(3);
  ReportArrays(measured, figures, text);
  ReportVelocity(measured, figures, text);
  if (tally.TangledTets > 0)
    text << "\n" << tally.TangledTets << " cells are flat or inverted, as in the input.";
  return text.str();
}

} // namespace kineflow
