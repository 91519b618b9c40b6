#include "pqKineflowTraceTypeWidget.h"

#include <vtkSMIntVectorProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QComboBox>

namespace {

constexpr int LineCount = 100; // the default count of particles would draw one solid lump

} // namespace

pqKineflowTraceTypeWidget::pqKineflowTraceTypeWidget(vtkSMProxy *proxy, vtkSMProperty *property,
                                                     QWidget *parent)
    : pqIntVectorPropertyWidget(property, proxy, parent) {
  // Unlike a change of the index, this does not come from scripts or from Undo.
  connect(this->findChild<QComboBox *>(), qOverload<int>(&QComboBox::activated), this,
          &pqKineflowTraceTypeWidget::suitEmitter);
}

void pqKineflowTraceTypeWidget::suitEmitter() {
  if (vtkSMPropertyHelper(this->proxy(), "SeedSource").GetAsProxy())
    return;
  const QString type = this->findChild<QComboBox *>()->currentText();
  vtkSMProperty *choice = this->proxy()->GetProperty("Emitter");
  if (type == "Timelines" || type == "Streak Surface")
    vtkSMUncheckedPropertyHelper(choice).Set(choice->FindDomain<vtkSMProxyListDomain>()->FindProxy(
        "kineflow_emitters", "KineflowLineEmitter"));
  auto *count = vtkSMIntVectorProperty::SafeDownCast(
      vtkSMUncheckedPropertyHelper(choice).GetAsProxy()->GetProperty("Count"));
  if (!count)
    return;
  if (type != "Particles" && count->GetUncheckedElement(0) == count->GetDefaultValue(0)) {
    count->SetUncheckedElement(0, LineCount);
    this->HasLoweredCount = true;
  } else if (type == "Particles" && this->HasLoweredCount &&
             count->GetUncheckedElement(0) == LineCount) {
    count->SetUncheckedElement(0, count->GetDefaultValue(0));
  }
}
