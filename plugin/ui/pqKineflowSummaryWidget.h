#ifndef pqKineflowSummaryWidget_h
#define pqKineflowSummaryWidget_h

#include <pqPropertyWidget.h>

// Shows a filter's Summary, which changes whenever the filter runs.
class pqKineflowSummaryWidget : public pqPropertyWidget {
  Q_OBJECT

public:
  pqKineflowSummaryWidget(vtkSMProxy *proxy, vtkSMProperty *property, QWidget *parent = nullptr);

private Q_SLOTS:
  void refresh();

private: // NOLINT(readability-redundant-access-specifiers): ends the slots
  class QLabel *Text;
};

#endif
