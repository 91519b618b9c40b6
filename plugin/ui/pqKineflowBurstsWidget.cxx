#include "pqKineflowBurstsWidget.h"

#include "pqKineflowWorkflows.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QHBoxLayout>
#include <QPushButton>

pqKineflowBurstsWidget::pqKineflowBurstsWidget(vtkSMProxy *proxy, vtkSMProperty *property,
                                               QWidget *parent)
    : pqPropertyWidget(proxy, parent),
      Release(new QPushButton(QIcon(":/Kineflow/release.svg"), tr("Release Here Now"), this)),
      Clear(new QPushButton(this)) {
  this->setShowLabel(false);
  this->Release->setObjectName("Release");
  this->Clear->setObjectName("Clear");
  auto *layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(this->Release, 1);
  layout->addWidget(this->Clear);
  connect(this->Release, &QPushButton::clicked,
          [proxy] { pqKineflowWorkflows::releaseNow(proxy); });
  connect(this->Clear, &QPushButton::clicked, [proxy] { pqKineflowWorkflows::clearBursts(proxy); });
  pqCoreUtilities::connect(property, vtkCommand::ModifiedEvent, this, SLOT(refresh()));
  pqCoreUtilities::connect(proxy->GetProperty("Emitter"),
                           vtkCommand::UncheckedPropertyModifiedEvent, this, SLOT(refresh()));
  this->refresh();
}

void pqKineflowBurstsWidget::refresh() {
  const unsigned count = vtkSMPropertyHelper(this->proxy(), "Bursts").GetNumberOfElements() / 12;
  this->Release->setEnabled(pqKineflowWorkflows::canRelease(this->proxy()));
  this->Clear->setText(tr("Clear %1").arg(count));
  this->Clear->setVisible(count > 0);
}
