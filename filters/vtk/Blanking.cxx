#include "Blanking.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkIdList.h>
#include <vtkNew.h>

#include <algorithm>

namespace kineflow {

std::vector<uint8_t> BlankCells(vtkDataSet *dataSet, const uint8_t *ofCells,
                                const uint8_t *ofPoints, int64_t pointCount, int64_t cellCount) {
  const auto isHidden = [](uint8_t flags) { return flags & vtkDataSetAttributes::HIDDENPOINT; };
  if (!ofPoints || std::none_of(ofPoints, ofPoints + pointCount, isHidden))
    return {};
  std::vector<uint8_t> flags(cellCount);
  vtkNew<vtkIdList> points;
  for (vtkIdType cell = 0; cell < cellCount; cell++) {
    dataSet->GetCellPoints(cell, points);
    flags[cell] = ofCells ? ofCells[cell] : 0;
    for (const vtkIdType point : *points)
      if (point >= 0 && point < pointCount && isHidden(ofPoints[point]))
        flags[cell] |= vtkDataSetAttributes::HIDDENCELL;
  }
  return flags;
}

} // namespace kineflow
