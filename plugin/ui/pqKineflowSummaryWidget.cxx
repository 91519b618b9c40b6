#include "pqKineflowSummaryWidget.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QLabel>
#include <QVBoxLayout>

pqKineflowSummaryWidget::pqKineflowSummaryWidget(vtkSMProxy *proxy, vtkSMProperty *,
                                                 QWidget *parent)
    : pqPropertyWidget(proxy, parent), Text(new QLabel(this)) {
  this->Text->setObjectName("Text");
  this->Text->setTextFormat(Qt::PlainText);
  this->Text->setWordWrap(true);
  this->Text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto *layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(this->Text);
  pqCoreUtilities::connect(proxy, vtkCommand::UpdateDataEvent, this, SLOT(refresh()));
  this->refresh();
}

void pqKineflowSummaryWidget::refresh() {
  vtkSMProperty *summary = this->proxy()->GetProperty("Summary");
  this->proxy()->UpdatePropertyInformation(summary);
  this->Text->setText(QString::fromUtf8(vtkSMPropertyHelper(summary).GetAsString()));
}
